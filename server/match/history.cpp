#include "match/history.h"

#include <utility>

#include "sim/step.h"

namespace sortie::match {

History::History(const sim::World& start) : stage_(start.stage) {
  stretches_.push_back({.start = start.state()});
}

void History::add(const PastTick& tick, const sim::World& after) {
  Stretch& last = stretches_.back();
  last.inputs.insert(last.inputs.end(), tick.inputs.begin(), tick.inputs.end());
  last.hashes.push_back(tick.hash);
  last.late.push_back(tick.late);
  if (last.hashes.size() < kStretchTicks) return;

  Stretch next;
  if (stretches_.size() * kStretchTicks > kRememberedTicks) {  // The oldest hands on its memory.
    next = std::move(stretches_.front());
    stretches_.pop_front();
    next.inputs.clear();
    next.hashes.clear();
    next.late.clear();
  }
  next.start = after.state();
  stretches_.push_back(std::move(next));
}

PastTick History::at(sim::Tick tick) const {
  const Stretch& stretch = stretch_of(tick);
  const std::size_t index = tick - stretch.start.tick;
  const std::size_t seats = stretch.start.seats.size();
  return {std::span(stretch.inputs).subspan(index * seats, seats), stretch.hashes[index],
          stretch.late[index]};
}

sim::World History::world_before(sim::Tick tick) const {
  sim::World world = sim::restore(stage_, stretch_of(tick).start);
  sim::Scratch scratch;
  sim::Events events;
  while (world.tick < tick) sim::step(world, at(world.tick).inputs, {}, scratch, events);
  return world;
}

}  // namespace sortie::match
