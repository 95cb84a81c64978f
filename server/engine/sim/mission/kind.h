// A kind of thing: its row of the kill table, its looks, and what happens when it is hurt.
#pragma once

#include <string>
#include <vector>

#include "sim/core/fields.h"
#include "sim/core/fixed.h"
#include "sim/core/ids.h"

namespace sortie::sim {

// A category decides how a thing moves and which row and column of the kill table it takes. The comments
// give the frames that it uses, counted from its kind's `frame`.
enum class Category : std::uint8_t {
  Plane,    // 4 angles; the wreck sprite has the 4 frames of a tailspin
  Shot,     // 1
  Bomb,     // 2: heading right, and up and right
  Missile,  // 4 angles
  Flare,    // 2
  Debris,   // 8; the first is a pilot
  Target,   // 1; the wreck is its ruin
  Balloon,  // 3: drifting left, steady, drifting right
  Ox,       // 1; the wreck is its carcass
  Bird,     // 2
  Flock,    // 2
  Prop,     // `frames`. Doom-style: has health, falls, is thrown, may walk. The wreck, if any, is its corpse
  Rocket,   // 2, as a bomb. Flies straight and explodes at its last free position
};

constexpr auto names(Category /*tag*/) {
  return words("plane", "shot", "bomb", "missile", "flare", "debris", "target", "balloon", "ox", "bird",
               "flock", "prop", "rocket");
}

inline constexpr int kMaxHealth = 1'000'000;
inline constexpr int kMaxPoints = 1'000'000;
inline constexpr int kMaxDelayTicks = 36'000;

struct Kind {
  std::string name;
  Category category = Category::Prop;

  std::string sprite;
  int frame = 0;
  // What it looks like once destroyed. A prop with no wreck vanishes.
  std::string wreck_sprite;
  int wreck_frame = 0;
  // A prop shows `frames` frames in turn, each for `frame_ticks`; with 0 it keeps the one it has.
  int frames = 1;
  int frame_ticks = 0;
  // Nothing hurts a prop while it shows this frame of its `frames`.
  int immune_frame = kNone;

  int health = 100;
  // Half the side of the square that blasts measure to; 0 is half the sprite's longer side.
  Fixed radius;
  // How hard a prop is to throw; 0 is never thrown.
  int mass = 100;
  bool floats = false;    // a prop that does not fall
  bool solid = true;      // a prop that planes, bombs and other props run into
  bool shootable = true;  // false is scenery, which nothing hurts
  bool blast_immune = false;
  int blast_percent = 100;  // the share of a blast's damage that it takes
  bool flammable = true;    // fireballs hurt it

  // What a direct hit by this kind takes from a prop's health; for a rocket, from anything's.
  int damage = 10;
  // What destroying it is worth; for an ox or a bird, what it costs.
  int points = 0;
  bool popup = false;  // its points float up when it is destroyed
  int bonus = 0;       // more points, for the last of the kind
  std::string drops;   // a kind of prop that it leaves behind

  // All of these go off when it is destroyed or, for a weapon, when it hits.
  std::vector<std::string> explosions;
  int fuse = 0;  // ticks between a prop's death and its explosions

  // A prop is dormant until hurt or alerted. When first hurt it steps this far, forwards and up.
  Fixed sidestep_x;
  Fixed sidestep_y;
  Fixed speed;  // pixels a tick: an alert prop's walk, or a rocket's flight

  // Targets, balloons and alert props fire this kind of shot or rocket at planes, every `fire_period`
  // ticks (0 is never). Targets and balloons take their range and zeal from the level; props use `range`.
  std::string weapon;
  int fire_period = 0;
  int range = 160;

  bool operator==(const Kind&) const = default;

  static constexpr void fields(auto&& field) {
    field("name", &Kind::name, kAnyValue);
    field("category", &Kind::category, kAnyValue);
    field("sprite", &Kind::sprite, kAnyValue);
    field("frame", &Kind::frame, between(0, 255));
    field("wreck_sprite", &Kind::wreck_sprite, kAnyValue);
    field("wreck_frame", &Kind::wreck_frame, between(0, 255));
    field("frames", &Kind::frames, between(1, 256));
    field("frame_ticks", &Kind::frame_ticks, between(0, kMaxDelayTicks));
    field("immune_frame", &Kind::immune_frame, between(kNone, 255));
    field("health", &Kind::health, between(1, kMaxHealth));
    field("radius", &Kind::radius, between(0, 512));
    field("mass", &Kind::mass, between(0, 1'000'000));
    field("floats", &Kind::floats, kAnyValue);
    field("solid", &Kind::solid, kAnyValue);
    field("shootable", &Kind::shootable, kAnyValue);
    field("blast_immune", &Kind::blast_immune, kAnyValue);
    field("blast_percent", &Kind::blast_percent, between(0, 1000));
    field("flammable", &Kind::flammable, kAnyValue);
    field("damage", &Kind::damage, between(0, kMaxHealth));
    field("points", &Kind::points, between(0, kMaxPoints));
    field("popup", &Kind::popup, kAnyValue);
    field("bonus", &Kind::bonus, between(0, kMaxPoints));
    field("drops", &Kind::drops, kAnyValue);
    field("explosions", &Kind::explosions, kAnyValue);
    field("fuse", &Kind::fuse, between(0, kMaxDelayTicks));
    field("sidestep_x", &Kind::sidestep_x, between(-8192, 8192));
    field("sidestep_y", &Kind::sidestep_y, between(-8192, 8192));
    field("speed", &Kind::speed, between(0, 30));
    field("weapon", &Kind::weapon, kAnyValue);
    field("fire_period", &Kind::fire_period, between(0, kMaxDelayTicks));
    field("range", &Kind::range, between(1, 1024));
  }
};

inline constexpr int kTailspinFrames = 4;

// How many frames of its sprite a kind uses, from its `frame` on.
constexpr int frame_count(const Kind& kind) {
  switch (kind.category) {
    case Category::Shot:
    case Category::Target:
    case Category::Ox:
      return 1;
    case Category::Balloon:
      return 3;
    case Category::Plane:
    case Category::Missile:
      return 4;
    case Category::Debris:
      return 8;
    case Category::Prop:
      return kind.frames;
    default:
      return 2;
  }
}

constexpr bool needs_wreck(Category category) {
  return category == Category::Plane || category == Category::Target || category == Category::Ox;
}

// Targets and balloons are their side's holdings, which the goal `targets` is about.
constexpr bool is_holding(Category category) {
  return category == Category::Target || category == Category::Balloon;
}

}  // namespace sortie::sim
