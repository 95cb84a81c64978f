// Rebuilds a world from its state, which is not trusted.
#include <algorithm>
#include <functional>

#include "sim/core/fault_point.h"
#include "sim/mission/ranges.h"
#include "sim/things/sleep.h"
#include "sim/world/hash.h"
#include "sim/world/objectives.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

void require(bool holds, const char* path, const char* message) {
  if (!holds) throw InvalidData({.path = path, .message = message});
}

bool status_suits(const Thing& thing, const StagedKind& kind) {
  const bool plane = thing.category == Category::Plane;
  switch (thing.status) {
    case Status::Active:
      return !plane && thing.category != Category::Prop;
    case Status::Spent:
      return !plane;
    case Status::Wreck:
      return !plane && kind.first_wreck_picture != kNone;
    case Status::Falling:
      return plane || thing.category == Category::Missile;
    case Status::Startled:
      return thing.category == Category::Bird;
    case Status::Dormant:
    case Status::Alert:
    case Status::Fused:
      return thing.category == Category::Prop;
    case Status::Carried:
      return kind.pickup == Pickup::Carry;
    default:
      return plane;
  }
}

void check_thing(const Stage& stage, const State& state, const Thing& thing) {
  require(thing.kind < std::ssize(stage.kinds) && thing.picture < std::ssize(stage.pictures), "/things",
          "a thing's kind or picture is not in the mission");
  const StagedKind& kind = stage.kinds[thing.kind];
  require(thing.category == kind.category && thing.frame < frame_count(kind) && status_suits(thing, kind),
          "/things", "a thing's category, frame or status does not suit its kind");
  require(thing.seat < stage.seats() && (thing.blame - SeatSet::first(stage.seats())).empty(), "/things",
          "a thing names a seat that the match does not have");
  require(
      thing.category != Category::Plane || (thing.seat != kNone && state.seats[thing.seat].plane == thing.id),
      "/things", "a plane is not its seat's");
  require((thing.category == Category::Plane) == (thing.rank < state.seats.size()), "/things",
          "the planes must have been created first");
  require(
      thing.status != Status::Carried || (thing.seat != kNone && state.seats[thing.seat].cargo == thing.id),
      "/things", "a thing is carried by no plane");
  require(!thing.asleep || ever_sleeps(thing.category), "/things", "a thing is asleep that never sleeps");
}

void check_tables(const Stage& stage, const State& state) {
  const auto seats = static_cast<std::size_t>(stage.seats());
  require(state.seats.size() == seats && state.downings.size() == seats * seats &&
              (state.winners - SeatSet::first(stage.seats())).empty(),
          "/seats", "the number of seats is not the match's");
  require(std::ssize(state.ground) == stage.width, "/ground", "the width is not the mission's");
  require(state.holdings.size() == stage.first_holdings.size() &&
              std::ssize(state.bonus_counters) == stage.bonus_counters,
          "/holdings", "the sides or bonuses are not the mission's");
  require(std::ranges::is_sorted(state.broken_walls), "/broken_walls", "they are not in order");
  require(!state.things.empty() && state.things.size() <= ThingId::kSlots && !state.things[0].exists(),
          "/things", "row 0 must be free, and the table within its limit");
}

void check_progress(const Stage& stage, const State& state) {
  const Objectives& objectives = stage.objectives;
  require(state.members.size() == objectives.members.size() &&
              std::ssize(state.tallies) == objectives.tallies &&
              state.holds.size() == stage.mission().zones.size() &&
              state.triggers.size() == objectives.triggers.size(),
          "/triggers", "the groups, counters, zones or triggers are not the mission's");
  for (const Hold& hold : state.holds) {
    require((hold.team - stage.all_seats()).empty(), "/holds",
            "a zone is held by a seat that the match does not have");
  }
  for (const TriggerState& trigger : state.triggers)
    require(std::ranges::is_sorted(trigger.inside), "/triggers", "the things in a zone are not in order");
  for (const Tally& tally : state.tallies) {
    require(std::ranges::is_sorted(tally.reached) && tally.reached.size() <= objectives.triggers.size(),
            "/tallies", "the triggers that a counter has reached are not in order, or are too many");
  }
}

// Every row of the table has been checked.
void check_references(const World& world) {
  std::vector<ThingId> tracked;
  for (std::size_t index = 0; index < world.members.size(); ++index) {
    if (const Thing* thing = world.find(world.members[index].thing)) {
      require(thing->kind == world.stage->objectives.members[index].kind, "/members",
              "a member of a group is not of its kind");
      tracked.push_back(thing->id);
    }
  }
  std::ranges::sort(tracked);
  require(std::ranges::adjacent_find(tracked) == tracked.end(), "/members", "one thing is two members");
  for (int seat = 0; seat < world.stage->seats(); ++seat) {
    const Thing* cargo = cargo_of(world, seat);
    require(!world.seats[seat].cargo ||
                (cargo != nullptr && cargo->status == Status::Carried && cargo->seat == seat),
            "/seats", "a seat's cargo is not carried by it");
  }
}

void check_state(const Stage& stage, const State& state) {
  if (const auto fault = find_range_fault(state)) throw InvalidData(*fault);
  check_tables(stage, state);
  check_progress(stage, state);
  for (std::size_t slot = 0; slot < state.things.size(); ++slot) {
    require(state.things[slot].id.slot() == slot, "/things", "a thing is not in its id's slot");
    if (state.things[slot].exists()) check_thing(stage, state, state.things[slot]);
  }
  for (int seat = 0; seat < stage.seats(); ++seat) {
    const std::uint32_t slot = state.seats[seat].plane.slot();
    require(slot < state.things.size() && state.things[slot].exists() &&
                state.things[slot].category == Category::Plane && state.things[slot].seat == seat,
            "/seats", "a seat has no plane");
  }
  for (const Explosion& explosion : state.explosions) {
    require(explosion.type < std::ssize(stage.explosions) && explosion.kind < std::ssize(stage.kinds) &&
                (explosion.blame - SeatSet::first(stage.seats())).empty() &&
                std::ranges::is_sorted(explosion.reached),
            "/explosions", "an explosion's type, kind or seats are not the match's");
  }
}

}  // namespace

World restore(std::shared_ptr<const Stage> stage, State state) {
  check_state(*stage, state);
  FAULT_POINT(restore, state);
  World world{std::move(state), std::move(stage)};
  check_references(world);
  world.blockmap = Blockmap(world.stage->width, world.stage->mission().height);
  world.sleepers = Sleepers(world.stage->width);
  world.resting_hash = resting_hash_of(world);

  std::vector<const Thing*> by_link;
  for (const Thing& thing : world.things) {
    const std::uint32_t slot = thing.id.slot();
    if (!thing.asleep) world.awake.push_back(slot);
    if (thing.exists() && thing.asleep) world.sleepers.add(slot, world.solid_box_of(thing));
    if (belongs_in_blockmap(world, thing))
      by_link.push_back(&thing);
    else if (!thing.exists() && slot != 0)
      world.free_slots.push_back(slot);
  }
  std::ranges::make_heap(world.free_slots, std::greater{});
  std::ranges::sort(by_link, {}, [](const Thing* thing) { return std::pair(thing->linked, thing->id); });
  for (const Thing* thing : by_link) world.blockmap.link(thing->id.slot(), shape_of(world, *thing), true);
  // Sleep is outside the hash, so it is not taken on trust.
  for (const Thing* thing : by_link)
    if (thing->asleep && (!is_at_rest(world, *thing) || home_cell(world, *thing) == kNone))
      wake(world, thing->id);
  return world;
}

}  // namespace sortie::sim
