// A setup made ready to play: checked, with names resolved to indices and sprites turned into masks.
// It never changes, so all the worlds of a match share one.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "sim/core/shared_list.h"
#include "sim/mission/loadout.h"
#include "sim/mission/name_index.h"
#include "sim/mission/picture.h"
#include "sim/mission/setup.h"
#include "sim/mission/staged_objectives.h"
#include "sim/mission/wall_index.h"

namespace sortie::sim {

// Pixels a tick, set by the level.
struct Speeds {
  int min = 0;  // a plane slower than this sinks into a stall
  int max = 0;
  int muzzle = 0;
};

// A kind with its references as indices, or kNone, and its category's `launch_speed` and `life` filled in.
// Aligned so that its size is a power of two, and it is found with one shift.
struct alignas(64) StagedKind : Kind {
  int first_picture = kNone;
  int first_wreck_picture = kNone;
  int dropped_kind = kNone;
  int weapon_kind = kNone;
  int bonus_counter = kNone;  // its place in State::bonus_counters
  std::vector<int> explosion_types;

  // Indices into Stage::pictures. `offset` counts from the kind's own `frame` or `wreck_frame`.
  [[nodiscard]] int picture(int offset, Transform transform = Transform::None) const {
    return first_picture + offset * static_cast<int>(kCountOf<Transform>) + static_cast<int>(transform);
  }
  [[nodiscard]] int wreck_picture(int offset, Transform transform = Transform::None) const {
    return picture(offset, transform) - first_picture + first_wreck_picture;
  }
};

// Whether a prop has anything to do once it is no longer dormant.
inline bool can_act(const StagedKind& kind) {
  return kind.speed > Fixed{} || kind.weapon_kind != kNone || kind.sidestep_x != Fixed{} ||
         kind.sidestep_y != Fixed{};
}

struct StagedExplosion : ExplosionType {
  int debris_kind = kNone;
  int cascade_blast = kNone;
};

// The kinds that the rules themselves create.
struct StandardKinds {
  int plane = kNone;
  int shot = kNone;
  int bomb = kNone;
  int missile = kNone;
  int flare = kNone;
  int bird = kNone;
};

struct Stage {
  Setup setup;
  Switches switches{Ruleset::Fair};
  Speeds speeds;
  int width = 0;
  Fixed right_edge;  // no position is further right
  bool has_walls = false;
  int highest_ground = 0;    // no column ever rises above this
  int lives = 0;             // the most of any seat whose lives are limited, or 0
  bool has_gravity = false;  // Some kind has gravity of its own.

  // Both in the mission's order.
  std::vector<StagedKind> kinds;
  std::vector<StagedExplosion> explosions;
  NameIndex kind_names;
  NameIndex explosion_names;
  StandardKinds standard;
  // Every frame of every sprite, under every transform.
  SharedList<Picture> pictures;

  // Over the kinds that are kept in the blockmap: the largest radius, and a bound on how far any of their
  // pixels is from their centre.
  Fixed largest_radius;
  int largest_extent = 0;
  int bonus_counters = 0;

  WallIndex walls;
  Objectives objectives;
  std::vector<Loadout> loadouts;    // by seat
  std::vector<SeatSet> teammates;   // by seat, itself included
  std::vector<SeatSet> side_seats;  // by side
  std::vector<int> first_holdings;  // by side: the targets and balloons that it starts with

  [[nodiscard]] const Mission& mission() const { return setup.mission; }
  [[nodiscard]] const Game& game() const { return setup.mission.game; }
  [[nodiscard]] std::uint32_t rules_version() const { return setup.rules_version; }
  [[nodiscard]] int seats() const { return static_cast<int>(setup.berths.size()); }
  [[nodiscard]] SeatSet all_seats() const { return SeatSet::first(seats()); }
  [[nodiscard]] bool targets_fire() const { return game().level > 0; }
  [[nodiscard]] bool on(Switch which) const { return switches.on(which); }
  [[nodiscard]] SeatSet seats_of(int side) const {
    return side < std::ssize(side_seats) ? side_seats[side] : SeatSet{};
  }
  [[nodiscard]] const Runway& runway_of(int seat) const {
    return mission().runways[setup.berths[seat].runway];
  }

  // An index, or kNone.
  [[nodiscard]] int find_kind(std::string_view name) const { return kind_names.find(name); }
  [[nodiscard]] int find_explosion(std::string_view name) const { return explosion_names.find(name); }
};

// Throws InvalidData.
std::shared_ptr<const Stage> make_stage(Setup setup);

// What make_stage would give for the same setup with another seed. It checks and works out nothing again, and
// shares the pictures.
std::shared_ptr<const Stage> with_seed(const Stage& stage, std::uint64_t seed);

// Whether things of this category are kept in the blockmap, where explosions find them.
constexpr bool in_blockmap(Category category) {
  return category == Category::Plane || category == Category::Target || category == Category::Balloon ||
         category == Category::Ox || category == Category::Prop;
}

}  // namespace sortie::sim
