// Integer arithmetic whose rounding the rules depend on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace sortie::sim {

// Rounds towards minus infinity, where `/` rounds towards zero. `divisor` must be positive.
template <typename Integer>
constexpr Integer floor_div(Integer value, Integer divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

// Never negative. `divisor` must be positive.
constexpr int floor_mod(int value, int divisor) {
  const int rest = value % divisor;
  return rest < 0 ? rest + divisor : rest;
}

template <typename Integer>
constexpr Integer magnitude(Integer value) {
  return value < 0 ? -value : value;
}

constexpr int sign(std::int64_t value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

constexpr std::int32_t saturate(std::int64_t value) {
  using Int32Limits = std::numeric_limits<std::int32_t>;
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, Int32Limits::min(), Int32Limits::max()));
}

// Unlike a saturating sum, this one gives the same total in any order.
constexpr std::int32_t wrapping_add(std::int32_t a, std::int32_t b) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

// The length of (dx, dy), rounded down. Each must be below 2^31 in magnitude.
constexpr std::int64_t length(std::int64_t dx, std::int64_t dy) {
  auto rest = static_cast<std::uint64_t>(dx * dx) + static_cast<std::uint64_t>(dy * dy);
  std::uint64_t root = 0;
  for (std::uint64_t bit = std::uint64_t{1} << 62; bit != 0; bit >>= 2) {
    const bool fits = rest >= root + bit;
    rest -= fits ? root + bit : 0;
    root = (root >> 1) + (fits ? bit : 0);
  }
  return static_cast<std::int64_t>(root);
}

}  // namespace sortie::sim
