// Adding, changing and removing things, with the blockmap, the sleepers and the hash kept in step.
// Besides the rules, tools use these between ticks to set a scene.
#pragma once

#include "sim/core/fault_point.h"
#include "sim/world/world.h"

namespace sortie::sim {

// What a new thing's timer starts at. Those of weapons are in mission/kind.h.
inline constexpr int kDebrisDropTicks = 3;
inline constexpr int kBirdFlapTicks = 4;
inline constexpr int kFlockFlapTicks = 5;

// A new thing of this kind, at rest with its top-left pixel at `position`, and not yet in any world.
Thing make_thing(const Stage& stage, int kind, Vector position, int side = kNeutral);

// Gives the thing an id and the next rank, and counts it among the holdings and towards any bonus.
// References to other things do not survive this.
ThingId add_thing(World& world, Thing thing);

// Frees the row. Planes are never removed.
void remove_thing(World& world, ThingId id);

// The only way to a thing that may be changed. The thing must exist.
Thing& wake(World& world, ThingId id);
void wake_all(World& world);
// Wakes every thing whose box overlaps the area.
void wake_area(World& world, const Box& area);

// Enters a thing in World::sleepers. `put_to_sleep` does this.
void add_sleeper(World& world, const Thing& thing);

// Stops moving, searching from and hashing a row until it is woken. Leaves it in World::awake.
void put_to_sleep(World& world, Thing& thing);

// Puts World::awake in creation order, and its free rows to sleep. `misplaced` is working memory.
void sort_awake(World& world, std::vector<std::uint64_t>& misplaced);

// False for what explosions do not hurt, such as shots, and for what has vanished.
bool belongs_in_blockmap(const World& world, const Thing& thing);
// The cell whose chain the thing belongs in, or kNone.
int home_cell(const World& world, const Thing& thing);

Blockmap::Shape shape_of(const World& world, const Thing& thing);

// Keeps World::enemy_guns true. `relink` does this.
void note_gun(World& world, const Thing& thing);

// Notes that the thing is being linked. Returns whether the order of chains matters.
inline bool record_link_order(World& world, Thing& thing) {
  const bool matters = world.stage->switches.blasts_in_turn();
  if (matters) thing.linked = ++world.last_link;
  return matters;
}

// Call after changing a thing's position, picture or side: puts it at the front of its cell's chain.
void relink(World& world, Thing& thing);
// The same, and quicker, when only its position has changed.
inline void relink_moved(World& world, Thing& thing) {
  if (FAULT_POINT(relink, thing)) return;
  const std::uint32_t slot = thing.id.slot();
  if (world.blockmap.cell_of(slot) == kNone) [[unlikely]]
    return relink(world, thing);
  world.blockmap.shift(slot, world.centre_of(thing), record_link_order(world, thing));
}

// Gives a thing a status in which it is no longer alive, nor counted among the holdings or towards a bonus.
void mark_dead(World& world, Thing& thing, Status status);

}  // namespace sortie::sim
