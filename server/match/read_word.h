// Reads the word for a setting, from a request or a recording.
#pragma once

#include <stdexcept>
#include <string_view>

#include <fmt/format.h>

#include "mission/named.h"
#include "sim/core/fields.h"
#include "text/text.h"

namespace sortie::match {

// Throws std::invalid_argument, naming the setting and its choices.
template <sim::Enumeration T>
T read_word(std::string_view setting, std::string_view word) {
  static constexpr auto kWords = names(T{});
  if (const auto index = mission::find_word(kWords, word)) return static_cast<T>(*index);
  throw std::invalid_argument(
      fmt::format("{} must be one of {}, not {}", setting, fmt::join(kWords, ", "), text::quote(word)));
}

}  // namespace sortie::match
