#include "mutate_text.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

namespace sortie::libfuzzer {
namespace {

struct Syntax {
  char separator;          // of items
  std::string_view quote;  // around keys and words
};

bool is_in_word(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || letter == '_' || letter == '-' || letter == '.';
}

// The word that `place` is in, or else the next.
std::string_view word_from(std::string_view text, std::size_t place) {
  while (place < text.size() && !is_in_word(text[place])) ++place;
  while (place > 0 && is_in_word(text[place - 1])) --place;
  return word_at(text, place);
}

// From `start` up to the separator or bracket that ends it.
std::string_view item_at(std::string_view text, std::size_t start, Syntax syntax) {
  std::size_t end = start;
  for (int depth = 0; end < text.size() && (depth > 0 || text[end] != syntax.separator); ++end) {
    if (text[end] == '{' || text[end] == '[') ++depth;
    if ((text[end] == '}' || text[end] == ']') && --depth < 0) break;
  }
  return text.substr(start, end - start);
}

// The next that follows one of the `marks`.
std::string_view item_after(std::string_view marks, std::string_view text, std::size_t place, Syntax syntax) {
  return item_at(text, std::min(text.find_first_of(marks, place), text.size() - 1) + 1, syntax);
}

std::string replaced(std::string_view text, std::string_view part, std::string_view with) {
  return std::string(text).replace(part.data() - text.data(), part.size(), with);
}

std::string other_word(std::string_view old, Mutator& mutator) {
  if (old == "true" || old == "false") return old == "true" ? "false" : "true";
  std::int64_t number = 0;
  if (std::from_chars(old.data(), old.data() + old.size(), number).ec != std::errc{})
    return mutator.word(old);
  return std::to_string(mutator.number(number)) + (mutator.one_in(16) ? ".5" : "");
}

std::string any_value(std::string_view key, Syntax syntax, Mutator& mutator) {
  constexpr std::array kPlain{"true", "true", "false", "{}", "[]", "[{}]", "null", "1e99"};
  const std::string value = mutator.one_in(2)   ? std::to_string(mutator.number(1))
                            : mutator.one_in(2) ? fmt::format("{0}{1}{0}", syntax.quote, mutator.word(key))
                                                : mutator.pick(kPlain);
  return mutator.one_in(8) ? "[" + value + "]" : value;
}

std::string mutate_text(std::string_view text, Syntax syntax, Mutator& mutator) {
  if (text.empty() || mutator.one_in(5)) return {};
  const std::size_t place = mutator.below(text.size());
  const std::string_view word = word_from(text, place);
  const std::string_view item = item_after({&syntax.separator, 1}, text, place, syntax);
  const std::string_view with_separator(item.data() - 1, item.size() + 1);
  switch (mutator.below(9)) {
    case 0:
      return replaced(text, with_separator, "");
    case 1:
      return replaced(text, item, fmt::format("{}{}", item, with_separator));
    case 2:
      return replaced(text, word, word_from(text, mutator.below(text.size())));
    case 3:
      return replaced(text, item_after(":", text, place, syntax), any_value(word, syntax, mutator));
    case 4:
    case 5: {
      const std::string_view first = item_after("{", text, place, syntax);
      const std::string& key = mutator.word(word_from(first, 0));
      return replaced(text, first.substr(0, 0),
                      fmt::format("{0}{1}{0}: {2}{3}", syntax.quote, key, any_value(key, syntax, mutator),
                                  syntax.separator));
    }
    default:
      return replaced(text, word, other_word(word, mutator));
  }
}

}  // namespace

std::string_view word_at(std::string_view text, std::size_t start) {
  text.remove_prefix(start);
  return text.substr(0, std::ranges::find_if_not(text, is_in_word) - text.begin());
}

std::string mutate_json(std::string_view text, Mutator& mutator) {
  return mutate_text(text, {.separator = ',', .quote = "\""}, mutator);
}

std::string mutate_sop(std::string_view text, Mutator& mutator) {
  return mutate_text(text, {.separator = '\n', .quote = ""}, mutator);
}

}  // namespace sortie::libfuzzer
