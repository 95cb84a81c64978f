// Looking things up by name, in any letter case: definitions in a mission, and words in a list.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/mission/mission.h"
#include "text/text.h"

namespace sortie::mission {

// A sprite, kind or explosion, or null. Their own names are always in lower case.
template <typename Definitions>
auto* find_named(Definitions& definitions, std::string_view name) {
  const std::string wanted = text::lower_case(name);
  const auto found = std::ranges::find(definitions, wanted, &Definitions::value_type::name);
  return found == std::ranges::end(definitions) ? nullptr : &*found;
}

template <typename Definitions>
std::vector<std::string_view> names_in(const Definitions& definitions) {
  std::vector<std::string_view> names;
  names.reserve(std::size(definitions));
  for (const auto& definition : definitions) names.emplace_back(definition.name);
  return names;
}

struct FrameSize {
  int width = 0;
  int height = 0;
};

// Of a kind's first frame. Zero if that does not exist, which validation goes on to report.
FrameSize frame_size(const sim::Mission& mission, const sim::Kind& kind);

std::optional<std::size_t> find_word(std::span<const std::string_view> words, std::string_view word);

// `unknown kind "barel" (did you mean "barrel"?)`. If none is close, it lists the words when they are few.
std::string unknown_word(std::string_view noun, std::string_view word,
                         std::span<const std::string_view> words);

}  // namespace sortie::mission
