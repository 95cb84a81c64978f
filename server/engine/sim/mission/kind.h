// A kind of thing: its row of the kill table, its looks, and what happens when it is hurt.
#pragma once

#include <string>
#include <vector>

#include "sim/core/fields.h"
#include "sim/core/fixed.h"
#include "sim/core/ids.h"
#include "sim/mission/side.h"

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

// What a plane's touch does to a prop.
enum class Pickup : std::uint8_t { None, Collect, Carry };
constexpr auto names(Pickup /*tag*/) { return words("none", "collect", "carry"); }

// Whose planes may take it, by the prop's side.
enum class Takers : std::uint8_t { Anyone, Own, Enemies };
constexpr auto names(Takers /*tag*/) { return words("anyone", "own", "enemies"); }

// The timers of the standard weapons, in ticks.
inline constexpr int kDropTicks = 5;  // between a bomb's steps of gravity
inline constexpr int kShotLife = 10;
inline constexpr int kBurnTicks = 50;  // of a missile or a rocket
inline constexpr int kFlareClimbTicks = 20;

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

  Pickup pickup = Pickup::None;
  Takers takers = Takers::Anyone;
  int return_delay = 0;  // ticks after which a dropped thing is back where it was placed; 0 is never

  // The kinds of a plane's weapons.
  std::string gun = "shot";
  std::string bomb = "bomb";
  std::string missile = "missile";
  std::string flare = "flare";

  // Of a weapon. The defaults leave each as it is for its category.
  int launch_speed = 0;  // pixels a tick
  int life = 0;          // ticks: of a shot, of a missile's or rocket's motor, or of a flare's climb
  Fixed gravity;         // what it loses of its upward speed in each tick but its first
  int count = kNone;     // how many a plane carries
  int delay = kNone;     // ticks between uses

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
    field("pickup", &Kind::pickup, since(2));
    field("takers", &Kind::takers, since(2));
    field("return_delay", &Kind::return_delay, since(2, between(0, kMaxDelayTicks)));
    field("gun", &Kind::gun, since(2));
    field("bomb", &Kind::bomb, since(2));
    field("missile", &Kind::missile, since(2));
    field("flare", &Kind::flare, since(2));
    field("launch_speed", &Kind::launch_speed, since(2, between(0, 60)));
    field("life", &Kind::life, since(2, between(0, 600)));
    field("gravity", &Kind::gravity, since(2, between(0, 4)));
    field("count", &Kind::count, since(2, between(kNone, kMaxStore)));
    field("delay", &Kind::delay, since(2, between(kNone, kMaxDelayTicks)));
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

constexpr bool is_weapon(Category category) {
  return category == Category::Shot || category == Category::Bomb || category == Category::Missile ||
         category == Category::Flare || category == Category::Rocket;
}

// Targets and balloons are their side's holdings, which the goal `targets` is about.
constexpr bool is_holding(Category category) {
  return category == Category::Target || category == Category::Balloon;
}

}  // namespace sortie::sim
