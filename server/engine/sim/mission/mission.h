// A mission: everything about a match that is data. It is complete in itself, and refers to its own
// sprites, kinds and explosions by name.
#pragma once

#include <string>
#include <vector>

#include "sim/core/fields.h"
#include "sim/mission/explosion_type.h"
#include "sim/mission/game.h"
#include "sim/mission/kind.h"
#include "sim/mission/map_size.h"
#include "sim/mission/objectives.h"
#include "sim/mission/side.h"
#include "sim/mission/sprite.h"
#include "sim/mission/switches.h"

namespace sortie::sim {

inline constexpr int kRunwayColumns = 21;
// A crater leaves no column lower than this, even one that was.
inline constexpr int kBedrock = 20;

// The columns that a flock keeps to or a pilot defends, ends included.
inline constexpr FieldInfo kTerritoryEdge = between(-1'000'000, 1'000'000);

struct Runway {
  int x = 0;
  bool faces_left = false;
  int side = 1;
  int territory_left = 0;
  int territory_right = 0;

  bool operator==(const Runway&) const = default;
  static constexpr void fields(auto&& field) {
    field("x", &Runway::x, between(0, kMaxWidth));
    field("faces_left", &Runway::faces_left, kAnyValue);
    field("side", &Runway::side, between(1, kMaxSides));
    field("territory_left", &Runway::territory_left, kTerritoryEdge);
    field("territory_right", &Runway::territory_right, kTerritoryEdge);
  }
};

// A target, balloon, ox, flock or prop that is there from the start.
struct Placement {
  std::string kind;
  int x = 0;     // the sprite's left edge
  int lift = 0;  // a prop's height above the ground
  int side = kNeutral;
  Transform transform = Transform::None;  // a prop faces left when mirrored
  int territory_left = 0;
  int territory_right = 0;
  bool alert = false;    // a prop that is not dormant
  std::string group;     // by which triggers know it
  bool reserve = false;  // It is not there until a trigger spawns its group.

  bool operator==(const Placement&) const = default;
  static constexpr void fields(auto&& field) {
    field("kind", &Placement::kind, kAnyValue);
    field("x", &Placement::x, between(-kMaxWidth, kMaxWidth));
    field("lift", &Placement::lift, between(0, kMaxAltitude));
    field("side", &Placement::side, between(kNeutral, kMaxSides));
    field("transform", &Placement::transform, kAnyValue);
    field("territory_left", &Placement::territory_left, kTerritoryEdge);
    field("territory_right", &Placement::territory_right, kTerritoryEdge);
    field("alert", &Placement::alert, kAnyValue);
    field("group", &Placement::group, since(2));
    field("reserve", &Placement::reserve, since(2));
  }
};

// Whether the rules keep track of the thing, so that they can find it and put it back.
inline bool is_member(const Placement& thing, const Kind& kind) {
  return !thing.group.empty() || (kind.category == Category::Prop && kind.pickup == Pickup::Carry);
}

// A line that blocks sight, and stops what flies or walks into it.
struct Wall {
  int x1 = 0;
  int y1 = 0;
  int x2 = 0;
  int y2 = 0;
  bool breakable = false;  // by a blast's tracers

  bool operator==(const Wall&) const = default;
  static constexpr void fields(auto&& field) {
    field("x1", &Wall::x1, between(0, kMaxWidth));
    field("y1", &Wall::y1, between(0, kMaxAltitude));
    field("x2", &Wall::x2, between(0, kMaxWidth));
    field("y2", &Wall::y2, between(0, kMaxAltitude));
    field("breakable", &Wall::breakable, kAnyValue);
  }
};

enum class Surface : std::uint8_t { Water, Mud };
constexpr auto names(Surface /*tag*/) { return words("water", "mud"); }

// Columns of ground, ends included, that splash.
struct Pool {
  int left = 0;
  int right = 0;
  Surface surface = Surface::Water;

  bool operator==(const Pool&) const = default;
  static constexpr void fields(auto&& field) {
    field("left", &Pool::left, between(0, kMaxWidth));
    field("right", &Pool::right, between(0, kMaxWidth));
    field("surface", &Pool::surface, kAnyValue);
  }
};

struct Mission {
  std::string name;
  std::string description;
  Game game;
  Limits limits;
  std::vector<SwitchSetting> switches;

  // The height of each column. Their number is the map's width.
  std::vector<int> ground;
  // Planes stall at this altitude, and shots are lost.
  int sky = 200;
  // The blockmap covers the map up to this altitude. Blasts find nothing higher.
  int height = 512;
  // How far a cascade's puff drifts in its life, in pixels.
  int wind_x = 0;
  int wind_y = 0;
  std::vector<Pool> pools;
  std::vector<Wall> walls;
  // Each side's runways are taken in the order listed.
  std::vector<Runway> runways;
  // In creation order.
  std::vector<Placement> things;

  std::vector<Sprite> sprites;
  // Among them must be "plane", "shot", "bomb", "missile", "flare" and "bird", each of that category.
  std::vector<Kind> kinds;
  std::vector<ExplosionType> explosions;

  std::string briefing;  // tells the pilots what to do
  std::vector<Side> sides;
  std::vector<Zone> zones;
  std::vector<Counter> counters;
  std::vector<Trigger> triggers;

  bool operator==(const Mission&) const = default;
  static constexpr void fields(auto&& field) {
    field("name", &Mission::name, kAnyValue);
    field("description", &Mission::description, kAnyValue);
    field("game", &Mission::game, kAnyValue);
    field("limits", &Mission::limits, kAnyValue);
    field("switches", &Mission::switches, kAnyValue);
    field("ground", &Mission::ground, between(0, kMaxAltitude));
    field("sky", &Mission::sky, between(64, kMaxAltitude));
    field("height", &Mission::height, between(1, kMaxAltitude));
    field("wind_x", &Mission::wind_x, between(-1024, 1024));
    field("wind_y", &Mission::wind_y, between(-1024, 1024));
    field("pools", &Mission::pools, kAnyValue);
    field("walls", &Mission::walls, kAnyValue);
    field("runways", &Mission::runways, kAnyValue);
    field("things", &Mission::things, kAnyValue);
    field("sprites", &Mission::sprites, kAnyValue);
    field("kinds", &Mission::kinds, kAnyValue);
    field("explosions", &Mission::explosions, kAnyValue);
    field("briefing", &Mission::briefing, since(2));
    field("sides", &Mission::sides, since(2));
    field("zones", &Mission::zones, since(2));
    field("counters", &Mission::counters, since(2));
    field("triggers", &Mission::triggers, since(2));
  }
};

}  // namespace sortie::sim
