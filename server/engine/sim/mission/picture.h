// One frame of a sprite under one transform, as a bit mask for pixel-exact contacts.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/core/geometry.h"
#include "sim/mission/sprite.h"

namespace sortie::sim {

// The frame as it is shown under the transform.
Frame transformed(const Frame& frame, Transform transform);

struct Picture {
  int sprite = 0;
  int frame = 0;
  Transform transform = Transform::None;
  int width = 0;
  int height = 0;
  int solid_pixels = 0;
  int words_per_row = 0;
  // From its top-left pixel: the box around its solid pixels, and the way to its centre.
  Box solid_box;
  Vector half_size;
  // Rows from the top. Column c of a row is bit c % 64 of its word c / 64.
  std::vector<std::uint64_t> mask;

  // False outside the picture.
  [[nodiscard]] bool solid(int column, int row) const {
    return column >= 0 && column < width && row >= 0 && row < height &&
           (mask[row * words_per_row + column / 64] >> (column % 64) & 1) != 0;
  }

  // The pixels that it covers with its top-left pixel at `corner`.
  [[nodiscard]] Box box_at(Pixel corner) const {
    return {corner.x, corner.y - height + 1, corner.x + width - 1, corner.y};
  }
};

Picture make_picture(const Sprite& sprite, int sprite_index, int frame, Transform transform);

// The topmost, then leftmost, pixel that is solid in both pictures when their top-left pixels are as given.
std::optional<Pixel> first_common_pixel(const Picture& a, Pixel a_corner, const Picture& b, Pixel b_corner);

}  // namespace sortie::sim
