// 16.16 fixed point, the simulation's only fractional number. Arithmetic saturates.
#pragma once

#include <compare>
#include <cstdint>

#include "sim/core/integer.h"

namespace sortie::sim {

struct Fixed {
  static constexpr int kFractionBits = 16;
  static constexpr std::int32_t kOne = 1 << kFractionBits;

  std::int32_t raw = 0;

  static constexpr Fixed of(int whole) { return {saturate(std::int64_t{whole} * kOne)}; }

  // Rounds towards zero.
  static constexpr Fixed ratio(int numerator, int denominator) {
    return {saturate(std::int64_t{numerator} * kOne / denominator)};
  }

  // Rounds towards minus infinity: the whole part of -0.25 is -1.
  [[nodiscard]] constexpr int whole() const { return raw >> kFractionBits; }

  [[nodiscard]] constexpr Fixed floor() const { return {raw & -kOne}; }

  // Another whole part with the same fraction.
  [[nodiscard]] constexpr Fixed with_whole(int value) const { return {of(value).raw | (raw & (kOne - 1))}; }

  friend constexpr Fixed operator+(Fixed a, Fixed b) {
    Fixed sum;
    if (__builtin_add_overflow(a.raw, b.raw, &sum.raw)) [[unlikely]]
      return {saturate(std::int64_t{a.raw} + b.raw)};
    return sum;
  }
  friend constexpr Fixed operator-(Fixed a, Fixed b) {
    Fixed difference;
    if (__builtin_sub_overflow(a.raw, b.raw, &difference.raw)) [[unlikely]]
      return {saturate(std::int64_t{a.raw} - b.raw)};
    return difference;
  }
  friend constexpr Fixed operator-(Fixed a) { return Fixed{} - a; }
  friend constexpr Fixed operator*(Fixed a, int times) { return {saturate(std::int64_t{a.raw} * times)}; }
  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
  friend constexpr auto operator<=>(Fixed, Fixed) = default;
};

}  // namespace sortie::sim
