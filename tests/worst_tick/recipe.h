// A legal mission, and its seats and rules, as a few dozen numbers that a search can change one at a time.
#pragma once

#include <string_view>
#include <vector>

#include "sim/mission/setup.h"

namespace sortie::worst_tick {

// The mission places many things of one kind. What is 0 or 1 is off or on.
struct Recipe {
  int things = 500;
  int category = 0;    // prop, target, balloon, ox or flock
  int columns = 2000;  // that they are spread over, as are the walls
  int rows = 1;
  int side = 16;   // of their sprite
  int hollow = 0;  // It is only an outline, so that a test of two masks finds little.
  int solid = 1;
  int speed = 0;
  int mass = 0;
  int health = 100;
  int fuse = 0;
  int points = 0;
  int drops = 0;   // 1: it drops itself. 2: its weapon drops one
  int pickup = 0;  // planes collect it

  int weapon = 0;  // none, shot or rocket
  int weapon_side = 1;
  int weapon_life = 10;
  int weapon_speed = 10;
  int range = 160;

  int style = 1;       // of the one explosion
  int explosions = 1;  // of each thing
  int exploding = 0;   // What else has it: 1 is their weapon, 2 the planes' shots, 4 debris.
  int reach = 32;
  int power = 100;
  int extras = 0;   // a blast's tracers and noise; a burst is occluded; a cascade's puffs blast
  int lasting = 1;  // ticks
  int nodes = 16;
  int rewriting = 0;
  int lit = 0;  // things that a trigger sets off on the second tick

  int walls = 0;
  int wall_length = 1;
  int wall_height = 8;
  int ground = 0;  // level, level but for a far peak, or rough
  int runway_spacing = 30;
  int plane_side = 16;
  int airborne = 1;
  int triggers = 0;
  int condition = 1;
  int verb = 0;
  int gated = 0;
  int classic = 0;
  int raised_limits = 0;  // beyond what a server allows by default

  bool operator==(const Recipe&) const = default;
};

struct Knob {
  std::string_view name;
  int Recipe::* member;
  std::vector<int> settings;
};

// In the order of the members.
const std::vector<Knob>& knobs();

// It has 64 seats. Throws sim::InvalidData if the recipe is past a limit.
sim::Setup make_setup(const Recipe& recipe);

}  // namespace sortie::worst_tick
