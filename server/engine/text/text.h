// Text that people wrote: keeping it valid UTF-8, showing it safely, and guessing what a typo meant.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sortie::text {

bool is_valid_utf8(std::string_view text);

// Valid UTF-8 is returned as it is; anything else is read as Latin-1.
std::string utf8_or_latin1(std::string_view bytes);

// The longest start of `text` that fits in `max_bytes` and does not end in mid-character.
std::string_view truncate(std::string_view text, std::size_t max_bytes);

// Valid UTF-8 that a terminal or a log can only show, on one line. Control characters (so escape codes and
// line ends too), changes of writing direction and invalid bytes are spelt out: \n, \x1b, \u202e.
std::string printable(std::string_view text);

// Whether printable() would leave `text` as it is.
bool is_printable(std::string_view text);

// `text` for an error message: printable, in double quotes, and cut short with "..." past 80 bytes.
std::string quote(std::string_view text);

// What a name looks like: two that a reader could take for each other have the same skeleton. Case, accents,
// invisible characters and spare spaces do not count, and Cyrillic and Greek twins of Latin letters are those
// letters. It is empty if nothing can be seen. For comparing, not for showing.
std::string skeleton(std::string_view text);

// Only the letters A to Z have a case here, whatever the locale.
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

// "1 tick", "2 ticks".
std::string counted(std::uint64_t count, std::string_view noun);

// The first of the candidates that are fewest slips of the keyboard from `word`, unless none is close.
std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> candidates);

// The end of an error message: ` (did you mean "barrel"?)`, or nothing if no candidate is close.
template <std::ranges::range Words>
std::string did_you_mean(std::string_view word, const Words& candidates) {
  const std::vector<std::string_view> words(std::ranges::begin(candidates), std::ranges::end(candidates));
  const auto nearest = nearest_word(word, words);
  return nearest ? " (did you mean " + quote(*nearest) + "?)" : "";
}

}  // namespace sortie::text
