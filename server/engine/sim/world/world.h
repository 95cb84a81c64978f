// The whole simulation at one tick. A world is a value: copying it is a snapshot, and copying over an
// older one reuses its memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "sim/core/column_filter.h"
#include "sim/mission/stage.h"
#include "sim/world/blockmap.h"
#include "sim/world/sleepers.h"
#include "sim/world/state.h"

namespace sortie::sim {

// Read anything. Change things and ground only through world/table.h and world/ground.h, which keep the
// members below true; or change a copy of the State and `restore` it.
struct World : State {
  std::shared_ptr<const Stage> stage;

  Blockmap blockmap;
  Sleepers sleepers;
  std::vector<ColumnFilter> enemy_guns;  // by seat: where other sides' armed targets have stood
  // The slots of the rows that are not asleep. Every row that a tick changes is here as it begins or ends.
  std::vector<std::uint32_t> awake;
  bool awake_in_order = false;  // They are known to be in creation order, with no free row among them.
  std::vector<std::uint32_t> free_slots;  // a heap with the lowest on top
  // The part of the state hash that comes from sleepers, free rows and the ground.
  std::uint64_t resting_hash = 0;

  [[nodiscard]] const State& state() const { return *this; }
  [[nodiscard]] bool over() const { return ending != Ending::None; }
  [[nodiscard]] int thing_count() const { return static_cast<int>(things.size() - free_slots.size()) - 1; }

  // Null once the thing is gone.
  [[nodiscard]] const Thing* find(ThingId id) const {
    const bool found = id.slot() < things.size() && things[id.slot()].id == id && things[id.slot()].exists();
    return found ? &things[id.slot()] : nullptr;
  }
  [[nodiscard]] const Thing& plane_of(int seat) const { return things[seats[seat].plane.slot()]; }

  [[nodiscard]] const StagedKind& kind_of(const Thing& thing) const { return stage->kinds[thing.kind]; }
  [[nodiscard]] const Picture& picture_of(const Thing& thing) const { return stage->pictures[thing.picture]; }
  [[nodiscard]] Box box_of(const Thing& thing) const { return picture_of(thing).box_at(thing.corner()); }

  [[nodiscard]] Box solid_box_of(const Thing& thing) const {
    return picture_of(thing).solid_box.moved(thing.corner());
  }

  // From a thing's position to its centre.
  [[nodiscard]] Vector half_size(const Thing& thing) const { return picture_of(thing).half_size; }
  [[nodiscard]] Vector centre_of(const Thing& thing) const { return thing.position() + half_size(thing); }
  [[nodiscard]] Fixed radius_of(const Thing& thing) const {
    const Fixed given = kind_of(thing).radius;
    return given > Fixed{} ? given : Fixed{std::max(half_size(thing).x.raw, -half_size(thing).y.raw)};
  }

  // A column beyond the map reads as the one at its edge.
  [[nodiscard]] int ground_at(int column) const {
    if (static_cast<unsigned>(column) >= static_cast<unsigned>(stage->width)) [[unlikely]]
      return column < 0 ? ground.front() : ground.back();
    return ground[column];
  }
};

// The world before its first tick.
World make_world(std::shared_ptr<const Stage> stage);

// The world that had this state. It may come from anywhere: one that could not be stepped safely on this
// stage throws InvalidData.
World restore(std::shared_ptr<const Stage> stage, State state);

}  // namespace sortie::sim
