// The simulation's word for a number that came in a message, and so may be out of range.
#pragma once

#include <string>

#include "sim/core/fields.h"

namespace sortie::codec {

// A number that has no word, as from a newer server, stands for itself.
template <sim::Enumeration T>
std::string word_for(int number) {
  const bool known = number >= 0 && static_cast<std::size_t>(number) < sim::kCountOf<T>;
  return known ? std::string(sim::name_of(static_cast<T>(number))) : std::to_string(number);
}

}  // namespace sortie::codec
