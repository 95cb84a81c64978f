#include "fuzz/check/relabel.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace sortie::fuzz {

void relabel_things(sim::State& state, const std::function<sim::ThingId(sim::ThingId)>& new_id) {
  for (sim::Thing& thing : state.things)
    for (sim::ThingId* id : {&thing.id, &thing.source, &thing.struck}) *id = new_id(*id);
  std::ranges::sort(state.things, {}, [](const sim::Thing& thing) { return thing.id.slot(); });
  for (sim::Seat& seat : state.seats) seat.plane = new_id(seat.plane);
  for (sim::Explosion& explosion : state.explosions) {
    explosion.thing = new_id(explosion.thing);
    explosion.source = new_id(explosion.source);
    std::ranges::transform(explosion.reached, explosion.reached.begin(), new_id);
    std::ranges::sort(explosion.reached);
  }
}

std::function<sim::ThingId(sim::ThingId)> mirrored_ids(const sim::State& state) {
  std::vector<std::uint32_t> used;
  for (const sim::Thing& thing : state.things)
    if (thing.exists()) used.push_back(thing.id.slot());
  return [used = std::move(used)](sim::ThingId id) {
    const auto place = std::ranges::lower_bound(used, id.slot());
    const bool in_use = place != used.end() && *place == id.slot();
    return in_use ? sim::ThingId{id.value - id.slot() + used.rbegin()[place - used.begin()]} : id;
  };
}

void reverse_seats(sim::State& state) {
  const int last = static_cast<int>(state.seats.size()) - 1;
  const auto reverse = [last](sim::SeatSet& seats) {
    sim::SeatSet reversed;
    for (const int seat : seats) reversed |= sim::SeatSet::of(last - seat);
    seats = reversed;
  };
  std::ranges::reverse(state.seats);
  std::ranges::reverse(state.downings);
  reverse(state.winners);
  for (sim::Thing& thing : state.things) {
    thing.seat = thing.seat == sim::kNone ? sim::kNone : last - thing.seat;
    reverse(thing.blame);
  }
  for (sim::Explosion& explosion : state.explosions) reverse(explosion.blame);
}

}  // namespace sortie::fuzz
