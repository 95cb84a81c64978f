// The last thousand ticks or so, for replicas that return, start in the past, or have gone wrong.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "sim/world/input.h"
#include "sim/world/world.h"

namespace sortie::match {

struct PastTick {
  std::span<const sim::Input> inputs;
  std::uint64_t hash = 0;
  sim::SeatSet late;
};

class History {
 public:
  static constexpr sim::Tick kSegmentTicks = 256;
  static constexpr sim::Tick kRememberedTicks = 1024;  // At least.

  explicit History(const sim::World& start);

  // `after` is the world that the tick left.
  void add(const PastTick& tick, const sim::World& after);

  [[nodiscard]] sim::Tick oldest() const { return segments_.front().start.tick; }

  // Both need a tick from `oldest` on that has been added.
  [[nodiscard]] PastTick at(sim::Tick tick) const;
  // The world before that tick. Plays at most a segment again.
  [[nodiscard]] sim::World world_before(sim::Tick tick) const;

 private:
  struct Segment {
    sim::State start;
    std::vector<sim::Input> inputs;
    std::vector<std::uint64_t> hashes;
    std::vector<sim::SeatSet> late;
  };

  [[nodiscard]] const Segment& segment_of(sim::Tick tick) const {
    return segments_[(tick - oldest()) / kSegmentTicks];
  }

  std::shared_ptr<const sim::Stage> stage_;
  std::deque<Segment> segments_;
};

}  // namespace sortie::match
