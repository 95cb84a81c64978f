// Picks the thing that is nearest to a pilot, the same in any order.
#pragma once

#include <tuple>

#include "pilot/context.h"

namespace sortie::pilot {

// Keeps the nearest of the things that it is shown. Ties go by place, never by id or by order.
class Nearest {
 public:
  explicit Nearest(const PilotContext& me) : me_(me) {}

  void consider(const sim::Thing& thing) {
    const sim::Pixel there = me_.centre_of(thing);
    const int distance = sim::magnitude(there.x - me_.at.x) + sim::magnitude(there.y - me_.at.y);
    const Rank rank{distance, there.x, there.y, thing.vx.raw, thing.vy.raw, thing.kind};
    if (thing_ == nullptr || rank < rank_) {
      thing_ = &thing;
      rank_ = rank;
    }
  }

  [[nodiscard]] const sim::Thing* thing() const { return thing_; }
  [[nodiscard]] bool within(int range) const { return thing_ != nullptr && std::get<0>(rank_) <= range; }

 private:
  using Rank = std::tuple<int, int, int, int, int, int>;
  const PilotContext& me_;
  const sim::Thing* thing_ = nullptr;
  Rank rank_;
};

// Looks outwards a column of cells at a time, so that the cost is that of the distance to the answer.
const sim::Thing* nearest_thing(const PilotContext& me, auto&& wanted) {
  constexpr int kCell = sim::Blockmap::kCellSize;
  Nearest nearest(me);
  const auto search = [&](int x) {
    me.world.blockmap.for_each_under({x, 0, x, me.stage.mission().sky}, [&](std::uint32_t slot) {
      if (wanted(me.world.things[slot])) nearest.consider(me.world.things[slot]);
    });
  };
  search(me.at.x);
  for (int reach = kCell; reach < me.stage.width + kCell && !nearest.within(reach - kCell); reach += kCell) {
    search(me.at.x - reach);
    search(me.at.x + reach);
  }
  return nearest.thing();
}

}  // namespace sortie::pilot
