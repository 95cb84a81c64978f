#include "match/history.h"

#include <utility>

#include "sim/step.h"

namespace sortie::match {

History::History(const sim::World& start) : stage_(start.stage) {
  segments_.push_back({.start = start.state()});
}

void History::add(const PastTick& tick, const sim::World& after) {
  Segment& last = segments_.back();
  last.inputs.insert(last.inputs.end(), tick.inputs.begin(), tick.inputs.end());
  last.hashes.push_back(tick.hash);
  last.late.push_back(tick.late);
  if (last.hashes.size() < kSegmentTicks) return;

  Segment next;
  if (segments_.size() * kSegmentTicks > kRememberedTicks) {  // The oldest hands on its memory.
    next = std::move(segments_.front());
    segments_.pop_front();
    next.inputs.clear();
    next.hashes.clear();
    next.late.clear();
  }
  next.start = after.state();
  segments_.push_back(std::move(next));
}

PastTick History::at(sim::Tick tick) const {
  const Segment& segment = segment_of(tick);
  const std::size_t index = tick - segment.start.tick;
  const std::size_t seats = segment.start.seats.size();
  return {std::span(segment.inputs).subspan(index * seats, seats), segment.hashes[index],
          segment.late[index]};
}

sim::World History::world_before(sim::Tick tick) const {
  sim::World world = sim::restore(stage_, segment_of(tick).start);
  sim::Scratch scratch;
  sim::Events events;
  while (world.tick < tick) sim::step(world, at(world.tick).inputs, {}, scratch, events);
  return world;
}

}  // namespace sortie::match
