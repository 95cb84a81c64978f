// Sprites as a mission gives them. They are both what is drawn and what collides.
#pragma once

#include <string>
#include <vector>

#include "sim/core/fields.h"

namespace sortie::sim {

inline constexpr int kMaxFrameSide = 512;

inline constexpr char kClearPixel = '.';
inline constexpr char kMainPixel = '*';    // the side's main colour
inline constexpr char kSecondPixel = '-';  // the side's second colour
inline constexpr char kWhitePixel = '#';

struct Frame {
  // From top to bottom, all of one length, one of the four characters above to a pixel.
  std::vector<std::string> rows;

  bool operator==(const Frame&) const = default;
  static constexpr void fields(auto&& field) { field("rows", &Frame::rows, kAnyValue); }
};

struct Sprite {
  std::string name;
  std::vector<Frame> frames;

  bool operator==(const Sprite&) const = default;
  static constexpr void fields(auto&& field) {
    field("name", &Sprite::name, kAnyValue);
    field("frames", &Sprite::frames, kAnyValue);
  }
};

// Quarter turns anticlockwise; the last four are then turned upside down.
enum class Transform : std::uint8_t {
  None,
  Rotate90,
  Rotate180,
  Rotate270,
  Flip,
  FlipRotate90,
  Mirror,
  MirrorRotate90
};

constexpr auto names(Transform /*tag*/) {
  return words("none", "rotate90", "rotate180", "rotate270", "flip", "flip_rotate90", "mirror",
               "mirror_rotate90");
}

}  // namespace sortie::sim
