#include "mission/syntax/yocton.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "mission/diagnostic.h"
#include "mission/limits.h"
#include "text/text.h"

namespace sortie::mission {
namespace {

constexpr unsigned kFirstPrintableByte = 0x20;
constexpr unsigned kLastPrintableAscii = 0x7e;

bool is_bare(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-' ||
         c == '+' || c == '.';
}

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

}  // namespace

std::optional<YoctonProperty> YoctonReader::next() {
  skip_blanks();
  if (const bool closed = take("}"); closed || at_end()) {
    leave_block(closed);
    return std::nullopt;
  }

  const int line = line_;
  std::optional<std::string> name = read_string();
  if (!name) fail(line_, fmt::format("expected the name of a property, found {}", what_is_next()));
  YoctonProperty property{.name = std::move(*name), .value = std::nullopt, .line = line};

  if (take("{")) {
    if (depth_ == 0) outermost_block_line_ = line;
    if (++depth_ > kMaxNesting)
      fail(line_, fmt::format("blocks are nested more than {} levels deep", kMaxNesting));
    return property;
  }
  if (!take(":")) {
    fail(line_,
         fmt::format("expected ':' or '{{' after {}, found {}", text::quote(property.name), what_is_next()));
  }
  skip_blanks();
  property.value = read_string();
  if (!property.value)
    fail(line_, fmt::format("expected a value for {}, found {}", text::quote(property.name), what_is_next()));
  return property;
}

void YoctonReader::skip(const YoctonProperty& property) {
  if (property.value) return;
  for (const int outside = depth_ - 1; depth_ > outside;) next();
}

std::string YoctonReader::what_is_next() const {
  if (at_end()) return "the end of the file";
  const auto byte = static_cast<unsigned char>(text_[position_]);
  if (byte == '&') return "'&', which only joins quoted strings";
  if (byte == '/') return "a lone '/' (a comment starts with //)";
  if (byte < kFirstPrintableByte || byte > kLastPrintableAscii) return fmt::format("the byte 0x{:02x}", byte);
  return fmt::format("'{}'", text_[position_]);
}

void YoctonReader::fail(int line, std::string cause) const {
  throw LoadError({std::string(file_), line, std::move(cause)});
}

bool YoctonReader::take(std::string_view token) {
  if (!text_.substr(position_).starts_with(token)) return false;
  position_ += token.size();
  return true;
}

void YoctonReader::skip_blanks() {
  while (!at_end()) {
    if (is_blank(text_[position_])) {
      if (text_[position_++] == '\n') ++line_;
    } else if (take("//")) {
      position_ = std::min(text_.find('\n', position_), text_.size());
    } else if (!take("\xEF\xBB\xBF")) {
      return;
    }
  }
}

void YoctonReader::leave_block(bool closed) {
  if (closed && depth_ == 0) fail(line_, "this '}' closes no block");
  if (!closed && depth_ > 0) {
    fail(line_, fmt::format("the file ends inside the block opened on line {}: a '}}' is missing",
                            outermost_block_line_));
  }
  if (closed) --depth_;
}

// Also skips the blanks after the string, which it must do to see an '&'.
std::optional<std::string> YoctonReader::read_string() {
  std::string out;
  if (!take("\"")) {
    while (!at_end() && is_bare(text_[position_])) out += text_[position_++];
    if (out.empty()) return std::nullopt;
    skip_blanks();
    return out;
  }
  while (true) {
    read_quoted(out);
    skip_blanks();
    const int ampersand_line = line_;
    if (!take("&")) return out;
    skip_blanks();
    if (!take("\""))
      fail(ampersand_line, fmt::format("expected a quoted string after '&', found {}", what_is_next()));
  }
}

void YoctonReader::read_quoted(std::string& out) {
  while (!take("\"")) {
    if (at_end()) fail(line_, "the file ends inside a quoted string");
    const char c = text_[position_++];
    if (c == '\n' || c == '\r') fail(line_, "the line ends inside a quoted string");
    if (const auto byte = static_cast<unsigned char>(c); byte < kFirstPrintableByte)
      fail(line_, fmt::format("the control character 0x{:02x} is inside a quoted string", byte));
    out += c == '\\' ? read_escape() : c;
  }
}

char YoctonReader::read_escape() {
  if (take("n")) return '\n';
  if (take("t")) return '\t';
  if (take("\\")) return '\\';
  if (take("\"")) return '"';
  if (!take("x")) fail(line_, fmt::format(R"(expected n, t, x, \ or " after \, found {})", what_is_next()));
  const std::string_view digits = text_.substr(position_, 2);
  unsigned byte = 0;
  const char* const end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
  if (end - digits.data() != 2 || byte == 0 || byte >= kFirstPrintableByte)
    fail(line_, R"(\x takes two hex digits, from 01 to 1f)");
  position_ += digits.size();
  return static_cast<char>(byte);
}

}  // namespace sortie::mission
