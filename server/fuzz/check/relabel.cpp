#include "fuzz/check/relabel.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace sortie::fuzz {

void relabel_things(sim::State& state, const std::function<sim::ThingId(sim::ThingId)>& new_id) {
  for (sim::Thing& thing : state.things)
    for (sim::ThingId* id : {&thing.id, &thing.source, &thing.struck}) *id = new_id(*id);
  std::ranges::sort(state.things, {}, [](const sim::Thing& thing) { return thing.id.slot(); });
  for (sim::Seat& seat : state.seats)
    for (sim::ThingId* id : {&seat.plane, &seat.cargo}) *id = new_id(*id);
  for (sim::Member& member : state.members) member.thing = new_id(member.thing);
  for (sim::TriggerState& trigger : state.triggers) {
    std::ranges::transform(trigger.inside, trigger.inside.begin(), new_id);
    std::ranges::sort(trigger.inside);
  }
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

void reverse_seats(const sim::Stage& stage, sim::State& state) {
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
  for (sim::Hold& hold : state.holds) reverse(hold.team);
  for (const sim::StagedCounter& counter : stage.objectives.counters)
    if (counter.scope == sim::Scope::Seat)
      std::ranges::reverse(std::span(state.tallies).subspan(counter.first_tally, counter.tallies));
}

}  // namespace sortie::fuzz
