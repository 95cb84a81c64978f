// Builds a Json from nlohmann's SAX events. The library reports no positions for values, so it is
// fed through an iterator that shows how far it has read.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <limits>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "mission/diagnostic.h"
#include "mission/limits.h"
#include "mission/syntax/json.h"
#include "text/text.h"

namespace sortie::mission {
namespace {

// NOLINTBEGIN(readability-identifier-naming): the standard library names an iterator's types.
struct WatchedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const { return text[position]; }
  WatchedIterator& operator++() {
    *bytes_read = ++position;
    return *this;
  }
  bool operator==(const WatchedIterator& other) const { return position == other.position; }

  std::string_view text;
  std::size_t position;
  std::size_t* bytes_read;
};
// NOLINTEND(readability-identifier-naming)

// nlohmann's explanation, without its own idea of the place or its copy of the text.
std::string syntax_cause(std::string_view message, bool begun) {
  const auto says = [&](std::string_view part) { return message.find(part) != message.npos; };
  if (says("ill-formed UTF-8")) return "this string is not UTF-8: save the file as UTF-8";
  if (says("unexpected '}'; expected string literal") || says("unexpected ']'; expected '['"))
    return "expected another item after the last comma: remove the comma";
  if (says("invalid literal")) return R"(not JSON here: keys and words go in "double quotes")";
  if (says("unexpected end of input"))
    return begun ? "the file ends too soon: is a '}' or ']' missing?" : "there is nothing in this file";
  if (says("number overflow")) return "this number is far too large";

  if (const std::size_t dash = message.find(" - "); dash != message.npos) message.remove_prefix(dash + 3);
  const bool wants_close = message.ends_with("expected '}'") || message.ends_with("expected ']'");
  return fmt::format("{}{}", message.substr(0, message.find("; last read")),
                     wants_close ? " or a comma" : "");
}

class JsonBuilder {
 public:
  JsonBuilder(std::string_view file, std::string_view text) : file_(file), text_(text) {}

  Json build() && {
    nlohmann::json::sax_parse(WatchedIterator{text_, 0, &bytes_read_},
                              WatchedIterator{text_, text_.size(), &bytes_read_}, this,
                              nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
    return std::move(root_);
  }

  // nlohmann's SAX interface.
  bool null() { return finish(start({})); }
  bool boolean(bool value) { return finish(start(Json::boolean(value))); }
  bool number_integer(std::int64_t value) { return finish(start(Json::integer(value))); }
  bool number_unsigned(std::uint64_t value) {
    if (std::in_range<std::int64_t>(value)) return number_integer(static_cast<std::int64_t>(value));
    return other_number(std::to_string(value), static_cast<double>(value));
  }
  bool number_float(double value, const std::string& written) {
    // Scripts write 40.0 for 40. Past 2^53 a double no longer shows that it was whole.
    const bool whole = std::trunc(value) == value && std::abs(value) < std::ldexp(1.0, kExactDoubleBits);
    return whole ? number_integer(static_cast<std::int64_t>(value)) : other_number(written, value);
  }
  bool string(const std::string& value) { return finish(start(Json::string(value))); }
  static bool binary(const nlohmann::json::binary_t& /*only in binary formats*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) { return open(Json::array()); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(const std::string& name) {
    const auto [first, is_new] = open_.back().key_lines.emplace(text::lower_case(name), line());
    if (!is_new)
      fail(fmt::format("duplicate key {} (first given on line {})", text::quote(name), first->second));
    if (open_.back().key_lines.size() > kMaxJsonKeys)
      fail(fmt::format("more than {} keys in one object", kMaxJsonKeys));
    key_ = name;
    return true;
  }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    fail(syntax_cause(error.what(), values_ > 0));
  }

 private:
  static constexpr int kExactDoubleBits = std::numeric_limits<double>::digits;

  struct OpenValue {
    Json value;
    std::map<std::string, int> key_lines;
  };

  // The last byte read is left out: after a number it is one that the lexer only looked at.
  int line() {
    for (; bytes_counted_ + 1 < bytes_read_; ++bytes_counted_)
      if (text_[bytes_counted_] == '\n') ++line_;
    return line_;
  }

  [[noreturn]] void fail(std::string cause) {
    throw LoadError({std::string(file_), line(), std::move(cause)});
  }

  bool other_number(const std::string& written, double nearest) {
    return finish(start(Json::other_number(written, nearest)));
  }

  Json start(Json value) {
    if (++values_ > kMaxJsonValues) fail(fmt::format("more than {} values", kMaxJsonValues));
    value.line = line();
    value.key = std::exchange(key_, {});
    return value;
  }

  bool finish(Json value) {
    if (open_.empty())
      root_ = std::move(value);
    else
      open_.back().value.items.push_back(std::move(value));
    return true;
  }

  bool open(Json value) {
    if (std::cmp_equal(open_.size(), kMaxNesting))
      fail(fmt::format("values are nested more than {} levels deep", kMaxNesting));
    open_.push_back({start(std::move(value)), {}});
    return true;
  }

  bool close() {
    Json value = std::move(open_.back().value);
    open_.pop_back();
    return finish(std::move(value));
  }

  std::string_view file_;
  std::string_view text_;
  std::size_t bytes_read_ = 0;
  std::size_t bytes_counted_ = 0;
  int line_ = 1;
  std::size_t values_ = 0;
  std::string key_;
  std::vector<OpenValue> open_;
  Json root_;
};

}  // namespace

Json parse_json(std::string_view file, std::string_view text) { return JsonBuilder(file, text).build(); }

std::string quote_json(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace sortie::mission
