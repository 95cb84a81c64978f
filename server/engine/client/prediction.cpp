#include "client/prediction.h"

#include <algorithm>
#include <iterator>

#include "pilot/pilot.h"
#include "sim/flight/flight.h"
#include "sim/flight/motion.h"
#include "sim/world/table.h"
#include "wire/controls.h"

namespace sortie::client {
namespace {

// Whether it has crashed is the server's to say; until then it stays in sight.
void keep_above_ground(const sim::World& world, sim::Thing& thing) {
  thing.y = std::max(thing.y, sim::Fixed::of(world.ground_at(thing.x.whole())));
}

void coast_plane(sim::World& world, int seat, sim::Input keys) {
  if (!sim::is_alive(world.plane_of(seat)) && world.plane_of(seat).status != sim::Status::Falling) return;
  sim::Thing& plane = sim::wake(world, world.seats[seat].plane);
  sim::coast(*world.stage, plane, world.seats[seat], keys, world.tick);
  keep_above_ground(world, plane);
  sim::relink(world, plane);
}

}  // namespace

void coast_world(sim::World& world, std::span<const sim::Input> inputs) {
  for (int seat = 0; seat < std::ssize(world.seats); ++seat) coast_plane(world, seat, inputs[seat]);
  for (const std::uint32_t slot : world.awake) {
    sim::Thing& thing = world.things[slot];
    if (!sim::is_alive(thing) || sim::in_blockmap(thing.category)) continue;
    sim::advance(*world.stage, thing);
    keep_above_ground(world, thing);
  }
  ++world.tick;
}

void Prediction::forget_before(sim::Tick tick) {
  while (!pending_.empty() && pending_.front().tick < tick) pending_.pop_front();
}

// As the server will have it: a tick with no input repeats what was held.
sim::Input Prediction::own_keys(sim::Tick tick, sim::Input last) const {
  const auto after = std::ranges::upper_bound(pending_, tick, {}, &Sent::tick);
  if (after == pending_.begin()) return last & wire::kHeldBits;
  const Sent& latest = *std::prev(after);
  return latest.tick == tick ? latest.keys : latest.keys & wire::kHeldBits;
}

std::vector<sim::Input> Prediction::inputs_for(const sim::World& world, int seat,
                                               std::span<const sim::Input> last) const {
  std::vector<sim::Input> inputs(last.begin(), last.end());
  for (sim::Input& keys : inputs) keys &= wire::kHeldBits;
  inputs[seat] = pilot::assist(world, seat, own_keys(world.tick, last[seat]));
  return inputs;
}

void Prediction::roll(sim::World& world, sim::Tick tick, int seat, std::span<const sim::Input> last) const {
  while (world.tick < tick) coast_world(world, inputs_for(world, seat, last));
}

}  // namespace sortie::client
