// Everything that decides a match besides its inputs and its schedule.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/core/rules_version.h"
#include "sim/mission/mission.h"

namespace sortie::sim {

// Where a seat's plane lives, and whom it flies for. Reordering a setup's berths renumbers its seats.
struct Berth {
  int runway = 0;  // gives the facing and the territory
  int x = 0;
  int side = 1;
  int team = 0;  // seats of one team are allies
  // Its runway serves other seats too, so it passes through planes until it has flown clear.
  bool shared = false;

  bool operator==(const Berth&) const = default;
  static constexpr void fields(auto&& field) {
    field("runway", &Berth::runway, between(0, kMaxWidth));
    field("x", &Berth::x, between(0, kMaxWidth));
    field("side", &Berth::side, between(1, kMaxSides));
    field("team", &Berth::team, between(0, kMaxSides));
    field("shared", &Berth::shared, kAnyValue);
  }
};

struct Setup {
  Mission mission;
  Ruleset ruleset = Ruleset::Fair;
  std::uint64_t seed = 0;
  std::vector<Berth> berths;  // one for each seat
  // The version that it is played by. make_setup and make_stage raise it to the oldest that can express the
  // rest, so that older programs can play whatever they know the words for.
  std::uint32_t rules_version = kFirstRulesVersion;

  bool operator==(const Setup&) const = default;
  static constexpr void fields(auto&& field) {
    field("mission", &Setup::mission, kAnyValue);
    field("ruleset", &Setup::ruleset, kAnyValue);
    field("seed", &Setup::seed, kAnyValue);
    field("berths", &Setup::berths, kAnyValue);
    field("rules_version", &Setup::rules_version, kAnyValue);
  }
};

// Deals 1 to kMaxSeats seats out to the sides and their runways, as the mission's mode asks.
// Throws InvalidData.
Setup make_setup(Mission mission, Ruleset ruleset, int seats, std::uint64_t seed);

// The ruleset's preset with the mission's settings on top.
Switches switches_of(const Setup& setup);

// "fair", "classic", or "custom" if the mission departs from the preset.
std::string_view rules_name(const Setup& setup);

}  // namespace sortie::sim
