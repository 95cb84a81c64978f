// Rebuilds a world from its state, which is not trusted.
#include <algorithm>
#include <functional>
#include <vector>

#include "sim/check_state.h"
#include "sim/core/broad_phase.h"
#include "sim/core/fault_point.h"
#include "sim/things/sleep.h"
#include "sim/world/hash.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

// Whether the rules could have put it to sleep: it has just made a move that changed nothing, and searches
// can find it.
bool could_be_asleep(const World& world, const Thing& thing) {
  const StagedKind& kind = world.kind_of(thing);
  const int shown = thing.status == Status::Wreck ? kind.wreck_picture(0, thing.transform)
                                                  : kind.picture(thing.frame, thing.transform);
  return thing.status != Status::Spent && thing.picture == shown && is_at_rest(world, thing) &&
         home_cell(world, thing) != kNone;
}

bool any_overlap(const std::vector<Body>& bodies) {
  bool found = false;
  OverlapSearch().search(bodies, {}, [&](std::uint32_t /*a*/, std::uint32_t /*b*/) {
    found = true;
    return false;
  });
  return found;
}

// Sleep is outside the hash, and waking a thing changes nothing, so whatever is in doubt is woken. The search
// for contacts never compares two sleepers, and guns are not woken for a plane that jumps back onto the map.
void wake_doubtful_sleepers(World& world) {
  std::vector<Body> sleepers;
  for (const Thing& thing : world.things) {
    if (!thing.exists() || !thing.asleep) continue;
    if (could_be_asleep(world, thing))
      sleepers.push_back({world.solid_box_of(thing), thing.id.slot()});
    else
      wake(world, thing.id);
  }
  const auto is_off_the_map = [&](const Seat& seat) {
    const Fixed x = world.things[seat.plane.slot()].x;
    return x < Fixed{} || x > world.stage->right_edge;
  };
  if (std::ranges::any_of(world.seats, is_off_the_map) || any_overlap(sleepers)) wake_all(world);
}

}  // namespace

World restore(std::shared_ptr<const Stage> stage, State state) {
  World world{std::move(state), std::move(stage)};
  check_state(world);
  FAULT_POINT(restore, world);
  world.blockmap = Blockmap(world.stage->width, world.stage->mission().height);
  world.sleepers = Sleepers(world.stage->width);
  world.enemy_guns.resize(world.seats.size());
  world.resting_hash = resting_hash_of(world);

  std::vector<const Thing*> by_link;
  for (const Thing& thing : world.things) {
    const std::uint32_t slot = thing.id.slot();
    if (!thing.asleep) world.awake.push_back(slot);
    if (thing.exists()) note_gun(world, thing);
    if (belongs_in_blockmap(world, thing))
      by_link.push_back(&thing);
    else if (!thing.exists() && slot != 0)
      world.free_slots.push_back(slot);
  }
  std::ranges::make_heap(world.free_slots, std::greater{});
  std::ranges::sort(by_link, {}, [](const Thing* thing) { return std::pair(thing->linked, thing->id); });
  for (const Thing* thing : by_link) world.blockmap.link(thing->id.slot(), shape_of(world, *thing), true);
  wake_doubtful_sleepers(world);
  for (const Thing* thing : by_link)
    if (thing->asleep) add_sleeper(world, *thing);
  return world;
}

}  // namespace sortie::sim
