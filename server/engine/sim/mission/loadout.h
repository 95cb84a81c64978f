// What one seat flies and carries, worked out from the game, its side and the kinds of its plane and weapons.
#pragma once

#include "sim/core/ids.h"

namespace sortie::sim {

// A parked plane gains fuel and rounds on every tick, and other weapons after every so many.
inline constexpr int kRackRefillTicks = 20;

struct Weapon {
  int kind = kNone;
  int count = 0;   // when full
  int delay = 0;   // ticks between uses
  int refill = 0;  // what a parked plane gains at a time
};

struct Loadout {
  int plane = kNone;  // its kind
  int lives = 0;      // 0 is unlimited
  int fuel = 0;
  int refuel = 0;  // what a parked plane gains in a tick
  Weapon gun;
  Weapon bomb;
  Weapon missile;
  Weapon flare;
  bool endless = false;
  bool stalls = true;
  bool ground_fire = true;
};

struct Stage;

// The stage needs only its setup and its kinds.
Loadout make_loadout(const Stage& stage, int side);

}  // namespace sortie::sim
