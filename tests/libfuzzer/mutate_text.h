// Changes a word, a number or a whole item of a text, and leaves its syntax sound.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "mutator.h"

namespace sortie::libfuzzer {

// The word or number that starts there, which may be empty.
std::string_view word_at(std::string_view text, std::size_t start);

// These leave one change in five to libFuzzer, and are empty then.
std::string mutate_json(std::string_view text, Mutator& mutator);
std::string mutate_sop(std::string_view text, Mutator& mutator);

}  // namespace sortie::libfuzzer
