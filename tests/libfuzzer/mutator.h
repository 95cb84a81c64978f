// The random choices of one mutation: places, and the numbers, words and bytes to put there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

#include "dictionary.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace sortie::libfuzzer {

class Mutator {
 public:
  Mutator(unsigned seed, const Dictionary& dictionary) : random_(seed), dictionary_(dictionary) {}

  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }
  auto& pick(auto& list) { return list[below(std::size(list))]; }

  // One that is near `old`, small, or at a power of two.
  std::int64_t number(std::int64_t old);
  // Most often a neighbour of `old` in the dictionary: another key of its object, or value of its key.
  const std::string& word(std::string_view old);
  // As libFuzzer itself changes them.
  static std::string bytes(std::string old);

 private:
  std::minstd_rand random_;
  const Dictionary& dictionary_;
};

}  // namespace sortie::libfuzzer
