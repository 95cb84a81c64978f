// The puffs of a cascade, as a function of its options and its seed, so that everyone draws the same ones.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/core/geometry.h"
#include "sim/mission/mission.h"

namespace sortie::sim {

struct Puff {
  int parent = kNone;  // its index
  int level = 1;
  Pixel offset;                // from the cascade's origin
  int scale_percent = 100;     // 0 to 200, of the options' size
  int frame_milliseconds = 0;  // 10 to 1000
  int rotation = 0;            // degrees, on its first frame
  int spin_percent = 0;        // of the options' spin; negative is clockwise

  bool operator==(const Puff&) const = default;
};

// Level by level, and never more than `max_nodes`. The work is bounded by that too, whatever the rules say.
std::vector<Puff> cascade_layout(const CascadeOptions& options, std::uint32_t seed);

// Ticks after the cascade started.
constexpr int puff_start_tick(const CascadeOptions& options, const Puff& puff) {
  return (puff.level - 1) * options.level_ticks;
}

constexpr int puff_radius(const CascadeOptions& options, const Puff& puff) {
  return std::max(1, options.size * puff.scale_percent / 100);
}

struct PuffPose {
  int frame = 0;
  Pixel offset;  // from the cascade's origin, wind included
  int rotation = 0;
};

// How a puff looks this long after its cascade started; nothing before its first frame or after its last.
std::optional<PuffPose> puff_pose(const CascadeOptions& options, const Puff& puff, Pixel wind,
                                  int milliseconds);

}  // namespace sortie::sim
