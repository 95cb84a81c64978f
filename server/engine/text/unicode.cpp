#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <utf8proc.h>

#include "text/text.h"

namespace sortie::text {
namespace {

constexpr std::size_t kMaxQuotedBytes = 80;

// One character, or one byte that starts none.
struct Character {
  std::string_view bytes;
  std::optional<utf8proc_int32_t> code;
};

Character take_character(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const auto size =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  const Character first = size > 0 ? Character{text.substr(0, size), code} : Character{text.substr(0, 1)};
  text.remove_prefix(first.bytes.size());
  return first;
}

// Unicode's Bidi_Control property.
bool changes_direction(utf8proc_int32_t code) {
  return code == 0x061c || code == 0x200e || code == 0x200f || (code >= 0x202a && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

bool is_shown_as_is(utf8proc_int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_ZL &&
         category != UTF8PROC_CATEGORY_ZP && !changes_direction(code);
}

std::string spell_out(const Character& character) {
  if (character.bytes == "\n") return "\\n";
  if (character.bytes == "\r") return "\\r";
  if (character.bytes == "\t") return "\\t";
  if (character.bytes.size() > 1) return fmt::format("\\u{:04x}", *character.code);
  return fmt::format("\\x{:02x}", static_cast<unsigned char>(character.bytes.front()));
}

}  // namespace

bool is_valid_utf8(std::string_view text) {
  while (!text.empty())
    if (!take_character(text).code) return false;
  return true;
}

std::string utf8_or_latin1(std::string_view bytes) {
  if (is_valid_utf8(bytes)) return std::string(bytes);
  std::string result;
  for (const char byte : bytes) {
    std::array<utf8proc_uint8_t, 4> encoded{};
    const auto size = utf8proc_encode_char(static_cast<unsigned char>(byte), encoded.data());
    result.append(encoded.begin(), encoded.begin() + size);
  }
  return result;
}

std::string_view truncate(std::string_view text, std::size_t max_bytes) {
  std::size_t kept = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t size = take_character(rest).bytes.size();
    if (kept + size > max_bytes) break;
    kept += size;
  }
  return text.substr(0, kept);
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return std::string(text);
  std::string result;
  while (!text.empty()) {
    const Character character = take_character(text);
    if (character.code && is_shown_as_is(*character.code))
      result += character.bytes;
    else
      result += spell_out(character);
  }
  return result;
}

bool is_printable(std::string_view text) { return printable(text) == text; }

std::string quote(std::string_view text) {
  const std::string_view start = truncate(text, kMaxQuotedBytes);
  return fmt::format("\"{}{}\"", printable(start), start.size() < text.size() ? "..." : "");
}

}  // namespace sortie::text
