#include "mission/named.h"

#include <utility>

#include <fmt/format.h>

namespace sortie::mission {

FrameSize frame_size(const sim::Mission& mission, const sim::Kind& kind) {
  const sim::Sprite* sprite = find_named(mission.sprites, kind.sprite);
  if (sprite == nullptr || std::cmp_greater_equal(kind.frame, sprite->frames.size())) return {};
  const std::vector<std::string>& rows = sprite->frames[kind.frame].rows;
  return {.width = static_cast<int>(rows.front().size()), .height = static_cast<int>(rows.size())};
}

std::optional<std::size_t> find_word(std::span<const std::string_view> words, std::string_view word) {
  for (std::size_t index = 0; index < words.size(); ++index)
    if (text::equal_ignoring_case(words[index], word)) return index;
  return std::nullopt;
}

std::string unknown_word(std::string_view noun, std::string_view word,
                         std::span<const std::string_view> words) {
  constexpr std::size_t kFewWords = 14;
  std::string advice = text::did_you_mean(word, words);
  if (advice.empty() && words.size() <= kFewWords)
    advice = fmt::format(" (known: {})", fmt::join(words, ", "));
  return fmt::format("unknown {} {}{}", noun, text::quote(word), advice);
}

}  // namespace sortie::mission
