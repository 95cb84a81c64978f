// Sines and cosines of whole degrees, from a table that the compiler works out in integers.
#pragma once

#include <array>
#include <cstdint>

#include "sim/core/fixed.h"

namespace sortie::sim {

inline constexpr int kDegreesInTurn = 360;

namespace detail {

// Taylor's series with 30 bits of fraction, for 0 to 90 degrees.
constexpr Fixed first_quarter_sine(int degrees) {
  constexpr int kBits = 30;
  constexpr std::int64_t kPi = 3'373'259'426;
  const std::int64_t x = kPi * degrees / (kDegreesInTurn / 2);
  const std::int64_t square = x * x >> kBits;
  std::int64_t sum = 0;
  for (std::int64_t term = x, power = 1; term != 0; power += 2) {
    sum += power % 4 == 1 ? term : -term;
    term = (term * square >> kBits) / ((power + 1) * (power + 2));
  }
  constexpr int kDropped = kBits - Fixed::kFractionBits;
  return {static_cast<std::int32_t>((sum + (1 << (kDropped - 1))) >> kDropped)};
}

// The other quarters are reflections of the first, so that mirrored figures come out exactly alike.
inline constexpr auto kSinesOfDegrees = [] {
  constexpr int kHalf = kDegreesInTurn / 2;
  std::array<Fixed, kDegreesInTurn> sines{};
  for (int degrees = 0; degrees < kHalf; ++degrees) {
    sines[degrees] = first_quarter_sine(std::min(degrees, kHalf - degrees));
    sines[degrees + kHalf] = -sines[degrees];
  }
  return sines;
}();

}  // namespace detail

constexpr Fixed sine_of_degrees(int degrees) {
  return detail::kSinesOfDegrees[floor_mod(degrees, kDegreesInTurn)];
}

constexpr Fixed cosine_of_degrees(int degrees) {
  return sine_of_degrees(degrees % kDegreesInTurn + kDegreesInTurn / 4);
}

}  // namespace sortie::sim
