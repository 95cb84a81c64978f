// Points, boxes and Sopwith's sixteen directions. x grows to the right and y upwards, in pixels.
#pragma once

#include <array>
#include <compare>

#include "sim/core/fixed.h"

namespace sortie::sim {

// A position, or a velocity in pixels a tick.
struct Vector {
  Fixed x;
  Fixed y;

  static constexpr Vector of(int whole_x, int whole_y) { return {Fixed::of(whole_x), Fixed::of(whole_y)}; }

  friend constexpr Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr auto operator<=>(Vector, Vector) = default;
};

struct Pixel {
  int x = 0;
  int y = 0;

  friend constexpr auto operator<=>(Pixel, Pixel) = default;
};

constexpr Pixel pixel_of(Vector point) { return {point.x.whole(), point.y.whole()}; }

// A rectangle of pixels or cells, all four edges included.
struct Box {
  int left = 0;
  int bottom = 0;
  int right = 0;
  int top = 0;

  static constexpr Box around(Pixel centre, int reach) {
    return {centre.x - reach, centre.y - reach, centre.x + reach, centre.y + reach};
  }

  [[nodiscard]] constexpr Box grown(int margin) const {
    return {left - margin, bottom - margin, right + margin, top + margin};
  }

  [[nodiscard]] constexpr Box moved(Pixel by) const {
    return {left + by.x, bottom + by.y, right + by.x, top + by.y};
  }

  [[nodiscard]] constexpr bool contains(Pixel pixel) const {
    return left <= pixel.x && pixel.x <= right && bottom <= pixel.y && pixel.y <= top;
  }

  [[nodiscard]] constexpr bool overlaps_columns(const Box& other) const {
    return left <= other.right && other.left <= right;
  }
  [[nodiscard]] constexpr bool overlaps_rows(const Box& other) const {
    return bottom <= other.top && other.bottom <= top;
  }
  [[nodiscard]] constexpr bool overlaps(const Box& other) const {
    return overlaps_columns(other) && overlaps_rows(other);
  }

  friend constexpr auto operator<=>(const Box&, const Box&) = default;
};

// An angle counts sixteenths of a turn anticlockwise. Any integer is an angle.
inline constexpr int kAngles = 16;
inline constexpr int kRight = 0;
inline constexpr int kUp = 4;
inline constexpr int kLeft = 8;
inline constexpr int kDown = 12;

constexpr int wrap_angle(int angle) { return angle & (kAngles - 1); }

// Sines and cosines are in 256ths.
inline constexpr int kUnit = 256;
inline constexpr std::array<int, kAngles> kSines{0, 98,  181,  237,  256,  237,  181,  98,
                                                 0, -98, -181, -237, -256, -237, -181, -98};

constexpr int sine(int angle) { return kSines[wrap_angle(angle)]; }
constexpr int cosine(int angle) { return sine(angle + kUp); }

constexpr Vector polar(int speed, int angle) {
  constexpr int kScale = Fixed::kOne / kUnit;
  return {{speed * cosine(angle) * kScale}, {speed * sine(angle) * kScale}};
}

// The eighth of a turn, 0 to 7, that the signs of a velocity's whole parts point to. At rest is down.
constexpr int octant(Vector velocity) {
  constexpr std::array<std::array<int, 3>, 3> kOctants{{{5, 6, 7}, {4, 6, 0}, {3, 2, 1}}};
  return kOctants[sign(velocity.y.whole()) + 1][sign(velocity.x.whole()) + 1];
}

}  // namespace sortie::sim
