// The search for overlapping boxes, beside Box2D's broad phase on the same boxes and the same motion.
#include <algorithm>
#include <cmath>
#include <vector>

#include <box2d/b2_broad_phase.h>

#include "counted.h"
#include "sim/core/broad_phase.h"
#include "sim/core/random.h"

namespace sortie::bench {
namespace {

using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

// Boxes of 16 by 16 pixels, one to each 64 by 64, that bounce about at up to 8 pixels a tick.
struct Swarm {
  explicit Swarm(int count) : side(static_cast<int>(std::sqrt(count) * 64)) {
    for (int box = 0; box < count; ++box) {
      boxes.push_back(sim::Box{0, 0, 15, 15}.moved(
          {sim::random_between(0, side, 1, {box}), sim::random_between(0, side, 2, {box})}));
      velocities.push_back({sim::random_between(-8, 8, 3, {box}), sim::random_between(-8, 8, 4, {box})});
    }
  }

  void move() {
    for (std::size_t box = 0; box < boxes.size(); ++box) {
      boxes[box] = boxes[box].moved(velocities[box]);
      velocities[box].x *= boxes[box].left < 0 || boxes[box].left > side ? -1 : 1;
      velocities[box].y *= boxes[box].bottom < 0 || boxes[box].bottom > side ? -1 : 1;
    }
  }

  int side;
  std::vector<sim::Box> boxes;
  std::vector<sim::Pixel> velocities;
};

class OurSearch {
 public:
  explicit OurSearch(const Swarm& /*swarm*/) {}

  void find(const Swarm& swarm, Pairs& pairs) {
    bodies_.clear();
    for (std::uint32_t box = 0; box < swarm.boxes.size(); ++box) bodies_.push_back({swarm.boxes[box], box});
    overlaps_.search(bodies_, {}, [&](std::uint32_t later, std::uint32_t earlier) {
      pairs.emplace_back(earlier, later);
      return true;
    });
  }

 private:
  std::vector<sim::Body> bodies_;
  sim::OverlapSearch overlaps_;
};

// As Box2D's own contact manager does, this keeps each pair while its fattened boxes overlap.
class Box2dSearch {
 public:
  explicit Box2dSearch(const Swarm& swarm) : owners_(swarm.boxes.size()), partners_(swarm.boxes.size()) {
    for (std::uint32_t box = 0; box < swarm.boxes.size(); ++box) {
      owners_[box] = box;
      proxies_.push_back(broad_phase_.CreateProxy(in_metres(swarm.boxes[box]), &owners_[box]));
    }
  }

  void find(const Swarm& swarm, Pairs& pairs) {
    for (std::size_t box = 0; box < proxies_.size(); ++box) {
      const sim::Pixel velocity = swarm.velocities[box];
      broad_phase_.MoveProxy(proxies_[box], in_metres(swarm.boxes[box]), in_metres(velocity.x, velocity.y));
    }
    broad_phase_.UpdatePairs(this);
    for (std::uint32_t box = 0; box < proxies_.size(); ++box) {
      std::erase_if(partners_[box], [&](std::uint32_t other) {
        if (swarm.boxes[box].overlaps(swarm.boxes[other])) pairs.emplace_back(box, other);
        return !broad_phase_.TestOverlap(proxies_[box], proxies_[other]);
      });
    }
  }

  void AddPair(void* a, void* b) {  // NOLINT(readability-identifier-naming): Box2D calls it by this name.
    const auto [first, second] =
        std::minmax(*static_cast<std::uint32_t*>(a), *static_cast<std::uint32_t*>(b));
    if (std::ranges::count(partners_[first], second) == 0) partners_[first].push_back(second);
  }

 private:
  // Box2D is tuned for things of about a metre.
  static b2Vec2 in_metres(int x, int y) { return {static_cast<float>(x) / 16, static_cast<float>(y) / 16}; }
  static b2AABB in_metres(const sim::Box& box) {
    return {in_metres(box.left, box.bottom), in_metres(box.right, box.top)};
  }

  b2BroadPhase broad_phase_;
  std::vector<std::uint32_t> owners_;
  std::vector<int> proxies_;
  std::vector<std::vector<std::uint32_t>> partners_;
};

// Every tick's pairs are checked against the other search's.
template <typename Search, typename Check>
void contacts(benchmark::State& state) {
  Swarm swarm(static_cast<int>(state.range()));
  Search search(swarm);
  Check check(swarm);
  Pairs found;
  Pairs expected;
  search.find(swarm, found);
  while (state.KeepRunning()) {
    state.PauseTiming();
    swarm.move();
    expected.clear();
    check.find(swarm, expected);
    found.clear();
    state.ResumeTiming();
    counted([&] { search.find(swarm, found); });
    state.PauseTiming();
    std::ranges::sort(found);
    std::ranges::sort(expected);
    state.ResumeTiming();
    if (found != expected) state.SkipWithError("the two searches found different pairs");
  }
  state.counters["pairs"] = static_cast<double>(found.size());
}
BENCHMARK(contacts<OurSearch, Box2dSearch>)
    ->Name("contacts/sortie")
    ->Arg(1000)
    ->Arg(10'000)
    ->Iterations(30)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(contacts<Box2dSearch, OurSearch>)
    ->Name("contacts/box2d")
    ->Arg(1000)
    ->Arg(10'000)
    ->Iterations(30)
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace sortie::bench
