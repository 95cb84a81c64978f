// Doom's measure of distance: from a point to the nearest side of a square, along the axis on which they are
// further apart. The four sides are measured at once, in the lanes of one vector.
#pragma once

#include <bit>
#include <cstdint>

#include "sim/core/geometry.h"

namespace sortie::sim {

class Square {
 public:
  // A place to measure from, made once for many squares.
  class Origin;

  Square() = default;
  Square(Vector centre, Fixed radius)
      : sides_(towards_sides(centre) - static_cast<std::uint32_t>(radius.raw)) {}

  [[nodiscard]] Fixed radius() const { return {static_cast<std::int32_t>(radii()[0])}; }
  [[nodiscard]] Vector centre() const {
    const Lanes centred = sides_ + radii();
    return {{static_cast<std::int32_t>(centred[0])}, {static_cast<std::int32_t>(centred[1])}};
  }
  void move_to(Vector centre) { sides_ = towards_sides(centre) - radii(); }

 private:
  // Raw values, which wrap.
  using Lanes [[gnu::vector_size(16)]] = std::uint32_t;
  using Pairs [[gnu::vector_size(16)]] = std::uint64_t;
  using Halves [[gnu::vector_size(16)]] = std::int16_t;

  // The difference of two of these is dx, dy, -dx and -dy.
  static Lanes towards_sides(Vector point) {
    const auto both = std::bit_cast<std::uint64_t>(point);
    return std::bit_cast<Lanes>(Pairs{both, both}) ^ Lanes { 0, 0, ~0U, ~0U };
  }

  // Every x86-64 has an instruction for the larger of 16 bits, but not of 32. The fractions become noise.
  static Lanes larger_whole_parts(Lanes a, Lanes b) {
    const auto first = std::bit_cast<Halves>(a);
    const auto second = std::bit_cast<Halves>(b);
    return std::bit_cast<Lanes>(first > second ? first : second);
  }

  [[nodiscard]] Lanes radii() const {
    return ~(sides_ + __builtin_shufflevector(sides_, sides_, 2, 3, 0, 1)) >> 1;
  }

  Lanes sides_{};
};

class Square::Origin {
 public:
  explicit Origin(Vector point) : point_(towards_sides(point)) {}

  // Whole pixels, rounded down, and negative inside the square. It wraps if the square's far side is 32,768
  // pixels away or more.
  [[nodiscard]] int gap_to(const Square& square) const {
    Lanes gaps = square.sides_ - point_;
    gaps = larger_whole_parts(gaps, __builtin_shufflevector(gaps, gaps, 2, 3, 0, 1));
    gaps = larger_whole_parts(gaps, __builtin_shufflevector(gaps, gaps, 1, 0, 3, 2));
    return Fixed{static_cast<std::int32_t>(gaps[0])}.whole();
  }

 private:
  Lanes point_;
};

}  // namespace sortie::sim
