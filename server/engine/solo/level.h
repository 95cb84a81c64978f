// One level of the solo game, as an ordinary match: any mission, with the player's side against the rest.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "pilot/pilot.h"
#include "recording/recording.h"

namespace sortie::solo {

inline constexpr std::string_view kStandardMission = "frontier";
inline constexpr int kPlayer = 0;  // a seat
inline constexpr int kPlayerSide = 1;
inline constexpr int kEnemySide = 2;
inline constexpr int kPlanes = 5;  // for each level

enum class Mode : std::uint8_t {
  Computer,  // against enemy planes
  Single,    // with none
  Novice,    // and with no animals, no stalls, and weapons that never run out
};
constexpr auto names(Mode /*tag*/) { return sim::words("computer", "single", "novice"); }

struct Options {
  Mode mode = Mode::Computer;
  pilot::Skill enemies = pilot::Skill::Novice;
  sim::Ruleset ruleset = sim::Ruleset::Fair;
  std::uint64_t seed = 0;
};

// The player has the first runway of the lowest side, and an enemy each runway of the others. Levels past the
// mission format's last are played as that one. Throws sim::InvalidData.
sim::Setup level_setup(sim::Mission mission, const Options& options, int level);

// Presses the keys of every seat but the player's.
void fly_enemies(const sim::World& world, pilot::Skill skill, recording::TickInputs& tick);

// Not on the last plane's way down, which loses the game.
bool is_won(const sim::World& world);

}  // namespace sortie::solo
