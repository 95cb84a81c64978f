// The cells of a burst, as a function of its options and its seed, so that everyone draws the same ones.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/world/world.h"

namespace sortie::sim {

enum class Flame : std::uint8_t { Yellow, Orange, Red };
constexpr auto names(Flame /*tag*/) { return words("yellow", "orange", "red"); }

// All of it is in the burst's Explosion event.
struct BurstStart {
  Pixel origin;
  bool faces_left = false;
  std::uint32_t seed = 0;
};

struct BurstCell {
  Pixel centre;
  Flame colour = Flame::Yellow;
  char glyph = 0;  // 0 if the options name none

  bool operator==(const BurstCell&) const = default;
};

struct BurstFrame {
  int start_milliseconds = 0;  // after the start of the tick on which the explosion started
  int end_milliseconds = 0;
  int extent = 0;  // in cells; 0 while the bolt flies
  std::vector<BurstCell> cells;

  bool operator==(const BurstFrame&) const = default;
};

// One frame for each cell of the bolt's flight, then twice the radius.
int burst_frame_count(const BurstOptions& options);

// The world is read only if the burst is occluded.
BurstFrame burst_frame(const World& world, const BurstOptions& options, const BurstStart& start, int frame);

// Where the bolt ends and the burst is centred.
Pixel burst_centre(const BurstOptions& options, const BurstStart& start);

// From its start to the end of its last frame.
int burst_milliseconds(const BurstOptions& options);

// The largest extent of the frames that start before this time; 0 if only the bolt has flown.
int burst_extent_before(const BurstOptions& options, int milliseconds);

// Whether any pixel of the box is in a cell within the extent. An extent of 0 reaches nothing.
bool burst_reaches(const BurstOptions& options, Pixel centre, int extent, const Box& box);

}  // namespace sortie::sim
