#include "sim/objectives/actions.h"

#include <algorithm>
#include <vector>

#include "sim/objectives/members.h"
#include "sim/scoring/points.h"
#include "sim/world/objectives.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

// Its causes are what met its condition, and what brought its counter to the value that it asks for.
EventId report_firing(TickContext& ctx, const Firing& firing, Event& event) {
  const World& world = ctx.world;
  const StagedTrigger& trigger = ctx.stage.objectives.triggers[firing.trigger];
  const Thing* subject = world.find(firing.subject);
  event = subject != nullptr ? event_about(world, EventType::Trigger, *subject)
                             : Event{.type = EventType::Trigger};
  event.number = firing.trigger;
  event.blame = firing.actors;

  std::vector<EventId>& causes = ctx.scratch.causes;
  causes.assign(1, firing.cause);
  for (const int seat : trigger.counter_index == kNone ? SeatSet{} : firing.actors) {
    if (const EventId count = tally_of(world, trigger.counter_index, seat).cause;
        std::ranges::find(causes, count) == causes.end()) {
      causes.push_back(count);
    }
  }
  return ctx.events.add(event, causes);
}

void count_for(TickContext& ctx, const StagedAction& action, SeatSet seats, int side, EventId cause) {
  const StagedCounter& counter = ctx.stage.objectives.counters[action.counter_index];
  const auto add_for = [&](int owner) {
    ctx.scratch.effects.push_back({.verb = Verb::Count,
                                   .index = action.counter_index,
                                   .owner = owner,
                                   .amount = action.amount == 0 ? 1 : action.amount,
                                   .cause = cause});
  };
  if (counter.scope == Scope::Match) return add_for(0);
  if (counter.scope == Scope::Side && seats.empty() && side != kNeutral && side < counter.tallies)
    return add_for(side);
  while (!seats.empty()) {
    const int owner = owner_of(ctx.stage, counter, *seats.begin());
    add_for(owner);
    seats = seats - seats_of_owner(ctx.stage, counter, owner);
  }
}

// Stores only grow, up to their fill, so refits commute. Filling them all also mends the plane.
void refit(TickContext& ctx, const Action& action, int number, EventId cause) {
  Seat& seat = ctx.world.seats[number];
  Thing& plane = wake(ctx.world, seat.plane);
  if (!is_alive(plane) || seat.gave_up) return;
  const auto add = [&](Store store, int& amount, int full) {
    if (action.store == Store::All || action.store == store)
      amount = action.amount == 0 ? full : std::min(amount + action.amount, full);
  };
  const Loadout& loadout = ctx.stage.loadouts[number];
  add(Store::Fuel, seat.fuel, loadout.fuel);
  add(Store::Rounds, seat.rounds, loadout.gun.count);
  add(Store::Bombs, seat.bombs, loadout.bomb.count);
  add(Store::Missiles, seat.missiles, loadout.missile.count);
  add(Store::Flares, seat.flares, loadout.flare.count);
  if (action.store == Store::All && action.amount == 0) {
    plane.health = ctx.world.kind_of(plane).health;
    plane.status = in_stall(plane) ? Status::Stalled : Status::Flying;
  }
  Event event = event_about(ctx.world, EventType::Refit, plane);
  event.amount = action.amount;
  event.number = static_cast<int>(action.store);
  ctx.events.add(event, cause);
}

void act_on_things(TickContext& ctx, const StagedAction& action, ThingId subject, EventId cause) {
  std::vector<Effect>& effects = ctx.scratch.effects;
  if (action.group_index == kNone) {
    effects.push_back(
        {.verb = action.verb, .index = member_of(ctx, subject), .thing = subject, .cause = cause});
    return;
  }
  const Objectives& objectives = ctx.stage.objectives;
  for (const int member : objectives.groups[action.group_index].members) {
    if (action.side == kNeutral || action.side == objectives.members[member].side) {
      effects.push_back(
          {.verb = action.verb, .index = member, .thing = id_of_member(ctx.world, member), .cause = cause});
    }
  }
}

}  // namespace

void fire(TickContext& ctx, const Firing& firing) {
  const std::vector<StagedAction>& actions = ctx.stage.objectives.triggers[firing.trigger].actions;
  int& firings = ctx.world.triggers[firing.trigger].firings;
  firings = std::min(firings + 1, kMaxCount);
  Event fired;
  const EventId cause = report_firing(ctx, firing, fired);
  for (int index = 0; index < std::ssize(actions); ++index) {
    const StagedAction& action = actions[index];
    const SeatSet seats = action.side == kNeutral ? firing.actors : ctx.stage.seats_of(action.side);
    const int side = action.side == kNeutral ? firing.side : action.side;
    switch (action.verb) {
      case Verb::Score:
        share(ctx, seats, action.amount, Credit::Trigger,
              {.x = fired.x, .y = fired.y, .number = firing.trigger}, cause);
        break;
      case Verb::Count:
        count_for(ctx, action, seats, side, cause);
        break;
      case Verb::Refit:
        for (const int seat : seats) refit(ctx, action, seat, cause);
        break;
      case Verb::Message:
        ctx.events.add(
            {.type = EventType::Message, .amount = index, .number = firing.trigger, .blame = seats}, cause);
        break;
      case Verb::Win:
      case Verb::Lose:
        if (!seats.empty() || side != kNeutral)
          ctx.scratch.effects.push_back({.verb = action.verb, .seats = seats, .cause = cause});
        break;
      default:
        act_on_things(ctx, action, firing.subject, cause);
    }
  }
}

std::int64_t work_to_fire(const Stage& stage, const Firing& firing) {
  constexpr int kWorkOfAnEvent = 8;
  std::int64_t events = 1;
  for (const StagedAction& action : stage.objectives.triggers[firing.trigger].actions) {
    const int seats = (action.side == kNeutral ? firing.actors : stage.seats_of(action.side)).size();
    // Under Sopwith's scoring each share is reported for every seat of its side.
    const bool by_side = action.verb == Verb::Score && stage.on(Switch::PointsToOpponent);
    events += 1 + seats * (by_side ? stage.seats() : 1);
    if (action.group_index != kNone)
      events += std::ssize(stage.objectives.groups[action.group_index].members);
  }
  return events * kWorkOfAnEvent;
}

}  // namespace sortie::sim
