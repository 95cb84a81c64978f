#include "client-cli/terminal/keys/key_decoder.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include <utf8proc.h>

namespace sortie::terminal {
namespace {

constexpr char kEscapeByte = '\x1b';
constexpr std::size_t kLongestSequence = 2048;
constexpr unsigned kReportsEventTypes = 2;  // among the kitty protocol's flags
constexpr unsigned kControlHeld = 4;        // among its modifiers

std::string_view nth_field(std::string_view text, char separator, int index) {
  for (; index > 0; --index) {
    const std::size_t end = text.find(separator);
    text = end == std::string_view::npos ? std::string_view{} : text.substr(end + 1);
  }
  return text.substr(0, text.find(separator));
}

// Parameters are separated by semicolons, and their parts by colons.
unsigned parameter(std::string_view parameters, int index, int part, unsigned otherwise) {
  const std::string_view digits = nth_field(nth_field(parameters, ';', index), ':', part);
  std::from_chars(digits.data(), digits.data() + digits.size(), otherwise);
  return otherwise;
}

char32_t key_of_sequence(char final_byte, unsigned number) {
  // The protocol gives keys that type nothing numbers in Unicode's private use area.
  constexpr unsigned kFirstFunctionKey = 57344;
  constexpr unsigned kLastFunctionKey = 63743;
  constexpr unsigned kFirstKeypadKey = 57399;
  constexpr auto kKeypad = std::to_array<char32_t>(
      {U'0',       U'1',         U'2',           U'3',       U'4',       U'5',        U'6',
       U'7',       U'8',         U'9',           U'.',       U'/',       U'*',        U'-',
       U'+',       key::kEnter,  U'=',           U',',       key::kLeft, key::kRight, key::kUp,
       key::kDown, key::kPageUp, key::kPageDown, key::kHome, key::kEnd});
  if (final_byte == 'u') {
    if (number - kFirstKeypadKey < kKeypad.size()) return kKeypad[number - kFirstKeypadKey];
    const bool types = number < kFirstFunctionKey || (number > kLastFunctionKey && number < key::kUp);
    return types ? number : key::kOther;
  }
  if (final_byte == '~') {
    constexpr std::array kNumbered{key::kOther,  key::kHome,     key::kOther, key::kOther, key::kEnd,
                                   key::kPageUp, key::kPageDown, key::kHome,  key::kEnd};
    return number < kNumbered.size() ? kNumbered[number] : key::kOther;
  }
  const std::size_t index = std::string_view("ABCDHF").find(final_byte);
  return index == std::string_view::npos ? key::kOther : key::kUp + static_cast<char32_t>(index);
}

std::size_t decode_character(std::string_view bytes, std::vector<KeyEvent>& events) {
  const auto* data = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
  if (std::cmp_greater(utf8proc_utf8class[data[0]], bytes.size()) &&
      bytes.find(kEscapeByte) == std::string_view::npos) {
    return 0;
  }
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(data, std::ssize(bytes), &code);
  if (size <= 0) return 1;
  const auto character = static_cast<char32_t>(code);
  events.push_back({character == U'\n' ? key::kEnter : (character == U'\b' ? key::kBackspace : character)});
  return size;
}

}  // namespace

std::vector<KeyEvent> KeyDecoder::decode(std::string_view bytes) {
  pending_ += bytes;
  std::vector<KeyEvent> events;
  std::string_view rest = pending_;
  while (const std::size_t used = rest.empty() ? 0 : decode_one(rest, events)) rest.remove_prefix(used);
  pending_.erase(0, pending_.size() - rest.size());
  return events;
}

std::vector<KeyEvent> KeyDecoder::flush() {
  // The start of a longer sequence is kept: on a slow line its end may yet come, and must not be read as
  // keys.
  if (pending_ != std::string_view(&kEscapeByte, 1)) return {};
  pending_.clear();
  return {{key::kEscape}};
}

std::size_t KeyDecoder::decode_one(std::string_view bytes, std::vector<KeyEvent>& events) {
  if (bytes[0] != kEscapeByte) return decode_character(bytes, events);
  if (bytes.size() == 1) return 0;
  if (bytes[1] == '[' || bytes[1] == 'O') return decode_sequence(bytes, events);
  events.push_back({key::kEscape});
  return 1;
}

std::size_t KeyDecoder::decode_sequence(std::string_view bytes, std::vector<KeyEvent>& events) {
  // The Linux console's F1 to F5 have one more letter.
  if (bytes.starts_with("\x1b[["))
    return bytes.size() == 3 ? 0 : (bytes[3] >= 'A' && bytes[3] <= 'E' ? 4 : 3);
  std::size_t end = 2;
  while (end < bytes.size() && bytes[end] >= ' ' && bytes[end] < '@') ++end;
  if (end == bytes.size()) return end > kLongestSequence ? end : 0;
  const char final_byte = bytes[end];
  if (final_byte < '@' || final_byte > '~')
    return end;  // Broken off, perhaps by Ctrl-C, which must still count.
  const std::string_view parameters = bytes.substr(2, end - 2);
  if (parameters.starts_with('?')) {
    if (final_byte == 'u')
      reports_releases_ = (parameter(parameters.substr(1), 0, 0, 0) & kReportsEventTypes) != 0;
  } else if (final_byte == 'O') {
    events.push_back({key::kFocusLost});
  } else {
    decode_key(final_byte, parameters, events);
  }
  return end + 1;
}

// The parameters are "key:shifted:base-layout;modifiers:state;text:text...", and any may be left out.
void KeyDecoder::decode_key(char final_byte, std::string_view parameters,
                            std::vector<KeyEvent>& events) const {
  const auto state = static_cast<KeyState>(std::clamp(parameter(parameters, 1, 1, 1), 1U, 3U));
  if (state == KeyState::Release && !reports_releases_) return;
  const char32_t own = key_of_sequence(final_byte, parameter(parameters, 0, 0, 1));
  if (own == 0 || parameter(parameters, 2, 1, 0) != 0) {  // From an input method: no release will come.
    if (state == KeyState::Release) return;
    for (int part = 0;; ++part) {
      const char32_t character = parameter(parameters, 2, part, 0);
      if (character == 0) return;
      if (character < key::kUp) events.push_back({character});
    }
  }
  const char32_t physical = key::is_foreign(own) ? parameter(parameters, 0, 2, own) : own;
  const bool control = ((parameter(parameters, 1, 0, 1) - 1) & kControlHeld) != 0;
  const char32_t meant = control && physical >= U'a' && physical <= U'z' ? physical - U'a' + 1
                                                                         : parameter(parameters, 2, 0, own);
  if (meant < key::kOther) events.push_back({meant, reports_releases_ ? state : KeyState::Typed, physical});
}

}  // namespace sortie::terminal
