// Turns the bytes that a terminal sends into keys, in the traditional encoding or the kitty keyboard
// protocol.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sortie::terminal {

// A key is the character that it types or, beyond Unicode, one of these.
namespace key {
inline constexpr char32_t kInterrupt = 3;  // Ctrl-C
inline constexpr char32_t kTab = 9;
inline constexpr char32_t kRedraw = 12;  // Ctrl-L
inline constexpr char32_t kEnter = 13;
inline constexpr char32_t kSuspend = 26;  // Ctrl-Z
inline constexpr char32_t kEscape = 27;
inline constexpr char32_t kBackspace = 127;
inline constexpr char32_t kUp = 0x110000;
inline constexpr char32_t kDown = kUp + 1;
inline constexpr char32_t kRight = kUp + 2;
inline constexpr char32_t kLeft = kUp + 3;
inline constexpr char32_t kHome = kUp + 4;
inline constexpr char32_t kEnd = kUp + 5;
inline constexpr char32_t kPageUp = kUp + 6;
inline constexpr char32_t kPageDown = kUp + 7;
inline constexpr char32_t kFocusLost = kUp + 8;  // No key, but whatever is held will never be released.
inline constexpr char32_t kOther = kUp + 9;

// A character that an American keyboard lacks.
constexpr bool is_foreign(char32_t key) { return key > kBackspace && key < kUp; }
}  // namespace key

enum class KeyState : std::uint8_t {
  Typed,  // pressed or repeated, on a terminal that cannot tell them apart and reports no release
  Press,
  Repeat,
  Release,
};

struct KeyEvent {
  char32_t key = 0;
  KeyState state = KeyState::Typed;
  // The same for a press and its release, whatever Shift did in between. For a letter of another alphabet, it
  // is what an American keyboard has in that place.
  char32_t physical = key;

  bool operator==(const KeyEvent&) const = default;
};

class KeyDecoder {
 public:
  // Keeps an unfinished sequence for the next call.
  std::vector<KeyEvent> decode(std::string_view bytes);
  // Call when nothing has come for a while: an escape that began no sequence was the Escape key.
  std::vector<KeyEvent> flush();

 private:
  // Each returns how many bytes it used, or 0 if it needs more.
  std::size_t decode_one(std::string_view bytes, std::vector<KeyEvent>& events);
  std::size_t decode_sequence(std::string_view bytes, std::vector<KeyEvent>& events);
  void decode_key(char final_byte, std::string_view parameters, std::vector<KeyEvent>& events) const;

  std::string pending_;
  bool reports_releases_ = false;
};

}  // namespace sortie::terminal
