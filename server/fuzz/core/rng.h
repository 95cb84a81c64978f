// A stream of random numbers that is the same on every machine.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

#include "sim/core/random.h"

namespace sortie::fuzz {

class Rng {
 public:
  Rng(std::uint64_t seed, std::initializer_list<std::int64_t> key) : seed_(sim::random_bits(seed, key)) {}

  std::uint64_t bits() { return sim::random_bits(seed_, {draws_++}); }
  // Both ends are included.
  int between(int low, int high) { return sim::random_between(low, high, seed_, {draws_++}); }
  int below(std::size_t count) { return between(0, static_cast<int>(count) - 1); }
  bool one_in(int odds) { return between(1, odds) == 1; }

  auto pick(const auto& choices) { return choices[below(std::size(choices))]; }
  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  std::uint64_t seed_;
  std::int64_t draws_ = 0;
};

}  // namespace sortie::fuzz
