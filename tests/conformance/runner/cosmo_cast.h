// The cast of Cosmo's Cosmic Adventure as mission data, and the way between its tiles and our pixels.
#pragma once

#include "sim/core/geometry.h"
#include "suites.h"

namespace sortie::conformance::cosmo {

inline constexpr int kTile = 8;
inline constexpr int kPictures = 4;  // that an actor can show
// Cosmo's y grows downwards. Its row 0 is this many tiles above our ground.
inline constexpr int kTopRow = 512;

// Both name the bottom-left corner.
constexpr sim::Pixel pixel_of_tile(int x, int y) { return {x * kTile, (kTopRow - y) * kTile}; }
constexpr sim::Pixel tile_of_pixel(int x, int y) { return {sim::floor_div(x, kTile), kTopRow - y / kTile}; }

// An actor's picture 0 is this frame of this kind.
struct Role {
  std::string kind;
  int first_frame = 0;
};

struct Cast {
  sim::Mission mission;  // Its plane is the player, and it has an explosion named "fireball".
  std::vector<Role> actors;
};

Cast cast_for(const nlohmann::json& test);

}  // namespace sortie::conformance::cosmo
