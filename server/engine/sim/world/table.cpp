#include "sim/world/table.h"

#include <algorithm>
#include <functional>
#include <ranges>

#include "sim/core/assert.h"
#include "sim/core/fault_point.h"
#include "sim/world/hash.h"

namespace sortie::sim {
namespace {

void wake_sleeping_row(World& world, Thing& row) {
  world.resting_hash -= hash_of_thing(row, world.stage->rules_version());
  world.awake.push_back(row.id.slot());
  // A free row is woken only to become the newest thing, and so belongs at the end.
  if (row.exists()) world.awake_in_order = false;
  row.asleep = false;
}

Thing& wake_row(World& world, std::uint32_t slot) {
  Thing& row = world.things[slot];
  if (row.asleep) wake_sleeping_row(world, row);
  return row;
}

// The lowest free slot, so that the order in which rows were freed does not matter.
Thing& take_free_row(World& world) {
  if (world.free_slots.empty()) {
    const auto slot = static_cast<std::uint32_t>(world.things.size());
    SORTIE_ASSERT(slot < ThingId::kSlots, "the table of things is full");
    world.awake.push_back(slot);
    return world.things.emplace_back(Thing{.id = {slot}});
  }
  std::ranges::pop_heap(world.free_slots, std::greater{});
  const std::uint32_t slot = world.free_slots.back();
  world.free_slots.pop_back();
  world.awake_in_order = world.awake_in_order && world.things[slot].asleep;
  return wake_row(world, slot);
}

void count(World& world, const Thing& thing, int change) {
  if (is_holding(thing.category) && thing.side < std::ssize(world.holdings))
    world.holdings[thing.side] += change;
  if (const int counter = world.kind_of(thing).bonus_counter; counter != kNone)
    world.bonus_counters[counter] += change;
}

int first_timer(const Kind& kind) {
  switch (kind.category) {
    case Category::Bomb:
      return kDropTicks;
    case Category::Shot:
    case Category::Missile:
    case Category::Rocket:
    case Category::Flare:
      return kind.life;
    case Category::Debris:
      return kDebrisDropTicks;
    case Category::Bird:
      return kBirdFlapTicks;
    case Category::Flock:
      return kFlockFlapTicks;
    case Category::Prop:
      return kind.frame_ticks;
    default:
      return 0;
  }
}

Status first_status(Category category) {
  if (category == Category::Plane) return Status::Flying;
  return category == Category::Prop ? Status::Dormant : Status::Active;
}

}  // namespace

Thing make_thing(const Stage& stage, int kind, Vector position, int side) {
  const StagedKind& staged = stage.kinds[kind];
  return {.kind = kind,
          .category = staged.category,
          .status = first_status(staged.category),
          .side = side,
          .x = position.x,
          .y = position.y,
          .picture = staged.picture(0),
          .timer = first_timer(staged),
          .health = staged.health};
}

ThingId add_thing(World& world, Thing thing) {
  Thing& row = take_free_row(world);
  thing.id = row.id;
  thing.rank = world.next_rank++;
  thing.asleep = false;
  row = thing;
  if (in_blockmap(row.category)) {
    relink(world, row);
    count(world, row, is_alive(row) ? 1 : 0);
  }
  return row.id;
}

// Kept out of the flattened moves, which saves 1% of a tick; see move_each.
[[gnu::noinline]] void remove_thing(World& world, ThingId id) {
  Thing& row = wake(world, id);
  SORTIE_ASSERT(row.category != Category::Plane, "a plane is removed");
  if (in_blockmap(row.category)) {
    count(world, row, is_alive(row) ? -1 : 0);
    if (row.status == Status::Carried) world.seats[row.seat].cargo = {};
    world.blockmap.unlink(id.slot());
    world.sleepers.remove(id.slot());
  }
  row = {.id = id.next_generation()};
  world.awake_in_order = false;
  world.free_slots.push_back(id.slot());
  std::ranges::push_heap(world.free_slots, std::greater{});
}

Thing& wake(World& world, ThingId id) {
  SORTIE_ASSERT(world.find(id), "an id is stale");
  return wake_row(world, id.slot());
}

void wake_all(World& world) {
  for (const Thing& thing : world.things)
    if (thing.exists()) wake(world, thing.id);
}

void wake_area(World& world, const Box& area) {
  world.blockmap.for_each_under(area.grown(world.stage->largest_extent), [&](std::uint32_t slot) {
    if (world.box_of(world.things[slot]).overlaps(area)) wake_row(world, slot);
  });
}

void add_sleeper(World& world, const Thing& thing) {
  const std::uint32_t slot = thing.id.slot();
  world.sleepers.add(slot, world.solid_box_of(thing), pixel_of(world.centre_of(thing)),
                     world.blockmap.cell_of(slot));
}

void put_to_sleep(World& world, Thing& thing) {
  thing.asleep = true;
  if (thing.exists() && !world.sleepers.has(thing.id.slot())) add_sleeper(world, thing);
  if (FAULT_POINT(hash_sleeper, thing)) return;
  world.resting_hash += hash_of_thing(thing, world.stage->rules_version());
}

// Most of the list is in order from a tick ago. The rest is sorted by itself, and merged in from the back.
void sort_awake(World& world, std::vector<std::uint64_t>& misplaced) {
  std::vector<std::uint32_t>& awake = world.awake;
  Thing* const things = world.things.data();
  auto kept = awake.begin();
  std::uint32_t highest = 0;
  misplaced.clear();
  for (const std::uint32_t slot : awake) {
    if (Thing& row = things[slot]; !row.exists()) [[unlikely]] {
      put_to_sleep(world, row);
    } else if (row.rank >= highest) [[likely]] {
      highest = row.rank;
      *kept++ = slot;
    } else {
      misplaced.push_back(std::uint64_t{row.rank} << 32 | slot);
    }
  }
  if (misplaced.size() > 1) std::ranges::sort(misplaced);
  auto place = kept + std::ssize(misplaced);
  const auto size = place - awake.begin();
  for (const std::uint64_t next : std::views::reverse(misplaced)) {
    while (kept != awake.begin() && things[kept[-1]].rank > next >> 32) *--place = *--kept;
    *--place = static_cast<std::uint32_t>(next);
  }
  awake.erase(awake.begin() + size, awake.end());
  world.awake_in_order = true;
}

int home_cell(const World& world, const Thing& thing) {
  return belongs_in_blockmap(world, thing) ? world.blockmap.cell_at(pixel_of(world.centre_of(thing))) : kNone;
}

bool belongs_in_blockmap(const World& world, const Thing& thing) {
  const bool vanished = thing.status == Status::Spent && world.kind_of(thing).first_wreck_picture == kNone;
  return thing.exists() && in_blockmap(thing.category) && thing.status != Status::Out &&
         thing.status != Status::Carried && !vanished;
}

Blockmap::Shape shape_of(const World& world, const Thing& thing) {
  return {world.centre_of(thing), world.radius_of(thing)};
}

void note_gun(World& world, const Thing& thing) {
  if (thing.category != Category::Target || world.kind_of(thing).weapon_kind == kNone) return;
  for (int seat = 0; seat < std::ssize(world.enemy_guns); ++seat)
    if (world.plane_of(seat).side != thing.side) world.enemy_guns[seat].add(thing.x.whole());
}

void relink(World& world, Thing& thing) {
  note_gun(world, thing);
  const std::uint32_t slot = thing.id.slot();
  if (belongs_in_blockmap(world, thing))
    world.blockmap.link(slot, shape_of(world, thing), record_link_order(world, thing));
  else
    world.blockmap.unlink(slot);
}

void mark_dead(World& world, Thing& thing, Status status) {
  count(world, thing, is_alive(thing) ? -1 : 0);
  thing.status = status;
  if (!belongs_in_blockmap(world, thing)) world.blockmap.unlink(thing.id.slot());
}

}  // namespace sortie::sim
