#include "pilot/stakes.h"

#include "sim/world/objectives.h"

namespace sortie::pilot {
namespace {

constexpr int kWinStake = 8;
constexpr int kPointsStake = 1;

}  // namespace

int Stakes::of(int trigger, Actors actors) {
  visited_.reset();
  return of_trigger(trigger, actors);
}

Actors Stakes::actors_of_side(int side) const {
  if (side == me_.plane.side) return Actors::Us;
  return me_.stage.seats_of(side).empty() ? Actors::Nobody : Actors::Them;
}

int Stakes::of_trigger(int trigger, Actors actors) {
  if (!sim::is_armed(me_.world, trigger) || visited_[trigger]) return 0;
  visited_[trigger] = true;
  int stake = 0;
  for (const sim::StagedAction& action : triggers_[trigger].actions) {
    if (!allowance_.spend()) break;
    const Actors named = action.side == me_.plane.side ? Actors::Us : Actors::Them;
    const Actors whose = action.side == sim::kNeutral ? actors : named;
    const int ours = static_cast<int>(whose);
    stake += action.verb == sim::Verb::Win ? ours * kWinStake : 0;
    stake -= action.verb == sim::Verb::Lose ? ours * kWinStake : 0;
    stake += action.verb == sim::Verb::Score ? ours * sim::sign(action.amount) * kPointsStake : 0;
    stake += action.verb == sim::Verb::Count ? of_count(triggers_[trigger], action, whose) : 0;
  }
  return stake;
}

// A count is worth what it leads to: a trigger that waits for the counter to get somewhere, or one that it
// opens, as each gate of a race opens the next.
int Stakes::of_count(const sim::StagedTrigger& by, const sim::StagedAction& count, Actors actors) {
  const sim::StagedCounter& counter = me_.stage.objectives.counters[count.counter_index];
  const Actors owners = counter.scope == sim::Scope::Match ? Actors::Us : actors;
  const int amount = count.amount == 0 ? 1 : count.amount;
  const bool gated = by.on != sim::Condition::Count && by.counter_index == count.counter_index;
  const int from = gated ? by.value : sim::count_of(me_.world, count.counter_index, me_.number);
  int stake = 0;
  for (int index = 0; index < std::ssize(triggers_) && allowance_.spend(); ++index) {
    const sim::StagedTrigger& next = triggers_[index];
    if (next.counter_index != count.counter_index) continue;
    if (next.on != sim::Condition::Count)
      stake += next.value == from + amount ? of_trigger(index, owners) : 0;
    else if (next.side == sim::kNeutral || actors_of_side(next.side) == owners)
      stake += sim::sign(amount) * sim::sign(next.value - counter.start) * of_trigger(index, owners);
  }
  return stake;
}

}  // namespace sortie::pilot
