// Picks the thing that is nearest to a pilot, the same in any order.
#pragma once

#include <tuple>

#include "pilot/allowance.h"
#include "pilot/context.h"

namespace sortie::pilot {

// Keeps the nearest of the things that it is shown. Ties go by place, never by id or by order.
class Nearest {
 public:
  explicit Nearest(const PilotContext& me) : me_(me) {}

  void consider(const sim::Thing& thing) {
    const sim::Pixel there = me_.centre_of(thing);
    const int distance = sim::magnitude(there.x - me_.at.x) + sim::magnitude(there.y - me_.at.y);
    if (thing_ != nullptr && distance > std::get<0>(rank_)) return;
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

// For all of a decision's searches of one sort, in cells and things.
inline constexpr int kSearchSteps = 2048;

// Looks outwards, twice as far each time, so that the cost is that of the distance to the answer. If the
// allowance runs out, this is the nearest so far.
const sim::Thing* nearest_thing(const PilotContext& me, Allowance& allowance, auto&& wanted) {
  constexpr int kCell = sim::Blockmap::kCellSize;
  constexpr std::size_t kSmallTable = 128;  // rows, which are quicker to read than the cells of a map
  const auto is_under_sky = [&](const sim::Thing& thing) {
    const int cell = me.world.blockmap.cell_of(thing.id.slot());
    return cell != sim::kNone && cell < me.world.blockmap.cell(0, me.stage.mission().sky / kCell + 1);
  };
  Nearest nearest(me);
  if (me.world.things.size() <= kSmallTable) {
    if (!allowance.spend(std::ssize(me.world.things))) return nullptr;
    for (const sim::Thing& thing : me.world.things)
      if (wanted(thing) && is_under_sky(thing)) nearest.consider(thing);
    return nearest.thing();
  }
  const auto search = [&](int left, int right) {
    return allowance.search(me.world, {left, 0, right, me.stage.mission().sky}, [&](const sim::Thing& thing) {
      if (wanted(thing)) nearest.consider(thing);
    });
  };
  const int x = me.at.x;
  bool affordable = search(x - kCell, x + kCell);
  for (int reach = kCell; affordable && reach < me.stage.width && !nearest.within(reach); reach *= 2)
    affordable = search(x - 2 * reach, x - reach - kCell) && search(x + reach + kCell, x + 2 * reach);
  return nearest.thing();
}

}  // namespace sortie::pilot
