// What a mission gives the pilots of one side: a kind of plane, lives and stores.
#pragma once

#include <cstdint>
#include <string>

#include "sim/core/fields.h"
#include "sim/core/ids.h"

namespace sortie::sim {

// What the standard plane carries.
inline constexpr int kFullFuel = 9000;
inline constexpr int kFullRounds = 200;
inline constexpr int kFullRack = 5;  // of bombs, of missiles and of flares

inline constexpr int kMaxStore = 100'000'000;

enum class Store : std::uint8_t { All, Fuel, Rounds, Bombs, Missiles, Flares };
constexpr auto names(Store /*tag*/) { return words("all", "fuel", "rounds", "bombs", "missiles", "flares"); }

// kNone leaves the lives to the game, and the number of each weapon to its kind.
struct Side {
  int side = 1;
  std::string plane = "plane";
  int lives = kNone;  // 0 is unlimited
  int fuel = kFullFuel;
  int rounds = kNone;
  int bombs = kNone;
  int missiles = kNone;
  int flares = kNone;
  bool endless = false;  // Firing uses nothing up.
  bool stalls = true;
  bool ground_fire = true;  // Other sides' buildings, balloons and props fire at its planes.

  bool operator==(const Side&) const = default;
  static constexpr void fields(auto&& field) {
    field("side", &Side::side, between(1, kMaxSides));
    field("plane", &Side::plane, kAnyValue);
    field("lives", &Side::lives, between(kNone, 1000));
    field("fuel", &Side::fuel, between(1, kMaxStore));
    field("rounds", &Side::rounds, between(kNone, kMaxStore));
    field("bombs", &Side::bombs, between(kNone, kMaxStore));
    field("missiles", &Side::missiles, between(kNone, kMaxStore));
    field("flares", &Side::flares, between(kNone, kMaxStore));
    field("endless", &Side::endless, kAnyValue);
    field("stalls", &Side::stalls, kAnyValue);
    field("ground_fire", &Side::ground_fire, kAnyValue);
  }
};

}  // namespace sortie::sim
