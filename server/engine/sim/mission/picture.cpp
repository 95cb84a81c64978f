#include "sim/mission/picture.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <string_view>

namespace sortie::sim {
namespace {

constexpr int kWordBits = 64;

// The first pixel is the lowest bit.
std::uint64_t solid_bits(std::string_view pixels) {
  std::uint64_t bits = 0;
  for (const char pixel : std::views::reverse(pixels)) bits = 2 * bits + (pixel == kClearPixel ? 0 : 1);
  return bits;
}

// The 64 pixels of a row that start at `column`. Those beyond its right edge are clear.
std::uint64_t pixels_from(const Picture& picture, int row, int column) {
  const std::uint64_t* const row_words = &picture.mask[row * picture.words_per_row];
  const int word = column / kWordBits;
  const int shift = column % kWordBits;
  const bool straddles = shift != 0 && word + 1 < picture.words_per_row;
  return row_words[word] >> shift | (straddles ? row_words[word + 1] << (kWordBits - shift) : 0);
}

}  // namespace

Frame transformed(const Frame& frame, Transform transform) {
  const int turns = static_cast<int>(transform) % 4;
  const int width = static_cast<int>(frame.rows[0].size());
  const int height = static_cast<int>(frame.rows.size());
  const bool sideways = turns % 2 == 1;

  Frame shown{std::vector(sideways ? width : height, std::string(sideways ? height : width, kClearPixel))};
  for (int row = 0; row < height; ++row) {
    // Where the row's first pixel goes, and the way from each to the next.
    const int from_bottom = height - 1 - row;
    const std::array<Pixel, 4> starts{
        {{0, row}, {row, width - 1}, {width - 1, from_bottom}, {from_bottom, 0}}};
    constexpr std::array<Pixel, 4> kSteps{{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}};
    const Pixel step = kSteps[turns];
    Pixel place = starts[turns];
    for (const char pixel : frame.rows[row]) {
      shown.rows[place.y][place.x] = pixel;
      place = {place.x + step.x, place.y + step.y};
    }
  }
  if (transform >= Transform::Flip) std::ranges::reverse(shown.rows);
  return shown;
}

Picture make_picture(const Sprite& sprite, int sprite_index, int frame, Transform transform) {
  const Frame shown = transformed(sprite.frames[frame], transform);
  Picture picture{.sprite = sprite_index,
                  .frame = frame,
                  .transform = transform,
                  .width = static_cast<int>(shown.rows[0].size()),
                  .height = static_cast<int>(shown.rows.size())};
  picture.words_per_row = (picture.width + kWordBits - 1) / kWordBits;
  picture.half_size = {Fixed::ratio(picture.width, 2), Fixed::ratio(-picture.height, 2)};
  picture.mask.resize(picture.words_per_row * shown.rows.size());
  for (int row = 0; row < picture.height; ++row) {
    for (int word = 0; word < picture.words_per_row; ++word) {
      const int first = word * kWordBits;
      const std::uint64_t bits = solid_bits(std::string_view(shown.rows[row]).substr(first, kWordBits));
      if (bits == 0) continue;
      picture.mask[row * picture.words_per_row + word] = bits;
      const int left = first + std::countr_zero(bits);
      const int right = first + kWordBits - 1 - std::countl_zero(bits);
      const Box& box = picture.solid_box;
      picture.solid_box = picture.solid_pixels == 0
                              ? Box{left, -row, right, -row}
                              : Box{std::min(box.left, left), -row, std::max(box.right, right), box.top};
      picture.solid_pixels += std::popcount(bits);
    }
  }
  return picture;
}

std::optional<Pixel> first_common_pixel(const Picture& a, Pixel a_corner, const Picture& b, Pixel b_corner) {
  const Box a_box = a.solid_box.moved(a_corner);
  const Box b_box = b.solid_box.moved(b_corner);
  if (!a_box.overlaps(b_box)) return std::nullopt;
  const int left = std::max(a_box.left, b_box.left);
  const int top = std::min(a_box.top, b_box.top);
  const int rows = top - std::max(a_box.bottom, b_box.bottom) + 1;

  if (a.words_per_row == 1 && b.words_per_row == 1) {
    const std::uint64_t* const a_rows = &a.mask[a_corner.y - top];
    const std::uint64_t* const b_rows = &b.mask[b_corner.y - top];
    for (int row = 0; row < rows; ++row) {
      if (const std::uint64_t common =
              a_rows[row] >> (left - a_corner.x) & b_rows[row] >> (left - b_corner.x)) {
        return Pixel{left + std::countr_zero(common), top - row};
      }
    }
    return std::nullopt;
  }

  const int right = std::min(a_box.right, b_box.right);
  for (int y = top; y > top - rows; --y) {
    for (int x = left; x <= right; x += kWordBits) {
      if (const std::uint64_t common = pixels_from(a, a_corner.y - y, x - a_corner.x) &
                                       pixels_from(b, b_corner.y - y, x - b_corner.x)) {
        return Pixel{x + std::countr_zero(common), y};
      }
    }
  }
  return std::nullopt;
}

}  // namespace sortie::sim
