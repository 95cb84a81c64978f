#include "fuzz/finding/simplify.h"

#include <algorithm>
#include <map>
#include <utility>

#include "fuzz/check/relabel.h"

namespace sortie::fuzz {
namespace {

// Events before the scene are in no recording of it.
void forget_causes(sim::State& state, const sim::World& /*start*/) {
  for (sim::Thing& thing : state.things) thing.cause = {};
  for (sim::Explosion& explosion : state.explosions) explosion.cause = {};
  for (sim::Tally& tally : state.tallies) tally.cause = {};
}

void wake_everything(sim::State& state, const sim::World& /*start*/) {
  for (sim::Thing& thing : state.things) thing.asleep = thing.asleep && !thing.exists();
}

void forget_the_past(sim::State& state, const sim::World& start) {
  state.ground = start.ground;
  state.broken_walls.clear();
  state.debris_seed = start.debris_seed;
  state.downings = start.downings;
  for (std::size_t number = 0; number < state.seats.size(); ++number) {
    sim::Seat& seat = state.seats[number];
    if (sim::Thing& plane = state.things[seat.plane.slot()]; !in_play(plane)) {
      plane = start.plane_of(plane.seat);
      plane.status = sim::Status::Out;
      seat = start.seats[number];
    }
  }
}

void reset_stores_and_scores(sim::State& state, const sim::World& start) {
  using sim::Seat;
  for (std::size_t seat = 0; seat < state.seats.size(); ++seat) {
    for (const auto count :
         {&Seat::fuel, &Seat::rounds, &Seat::bombs, &Seat::missiles, &Seat::flares, &Seat::score,
          &Seat::kills, &Seat::deaths, &Seat::shots_fired, &Seat::shots_hit}) {
      state.seats[seat].*count = start.seats[seat].*count;
    }
  }
}

void start_at_tick_zero(sim::State& state, const sim::World& /*start*/) { state.tick = 0; }

std::vector<sim::Thing*> sorted_by(sim::State& state, auto member) {
  std::vector<sim::Thing*> things;
  for (sim::Thing& thing : state.things)
    if (thing.exists()) things.push_back(&thing);
  std::ranges::sort(things, {},
                    [&](const sim::Thing* thing) { return std::pair(thing->*member, thing->id); });
  return things;
}

void number_ids(sim::State& state, const sim::World& /*start*/) {
  std::map<sim::ThingId, sim::ThingId> ids;
  std::uint32_t slot = 0;
  for (const sim::Thing& thing : state.things)
    if (thing.exists()) ids[thing.id] = {++slot};
  state.things.erase(std::remove_if(state.things.begin() + 1, state.things.end(),
                                    [](const sim::Thing& row) { return !row.exists(); }),
                     state.things.end());
  relabel_things(state, [&](sim::ThingId id) { return ids[id]; });
}

void number_ranks(sim::State& state, const sim::World& /*start*/) {
  state.next_rank = 0;
  for (sim::Thing* thing : sorted_by(state, &sim::Thing::rank)) thing->rank = state.next_rank++;
}

template <auto kOrder>
void number_links_by(sim::State& state, const sim::World& /*start*/) {
  state.last_link = 0;
  for (sim::Thing* thing : sorted_by(state, kOrder))
    if (thing->linked != 0) thing->linked = ++state.last_link;
}

}  // namespace

std::vector<Simplification> value_simplifications() {
  return {forget_causes, wake_everything, forget_the_past, reset_stores_and_scores, start_at_tick_zero};
}

std::vector<Simplification> renumberings() {
  return {number_ids, number_ranks, number_links_by<&sim::Thing::linked>, number_links_by<&sim::Thing::rank>};
}

}  // namespace sortie::fuzz
