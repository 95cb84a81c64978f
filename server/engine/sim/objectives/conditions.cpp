#include "sim/objectives/conditions.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "sim/objectives/members.h"
#include "sim/world/objectives.h"

namespace sortie::sim {
namespace {

SeatSet planes_in(const World& world, const Zone& zone) {
  SeatSet inside;
  for (const Seat& seat : world.seats) {
    const Thing& plane = world.things[seat.plane.slot()];
    if (is_alive(plane) && zone.box().overlaps(world.box_of(plane))) inside |= SeatSet::of(plane.seat);
  }
  return inside;
}

// Any plane contests a zone, even one that could not hold it.
void update_holds(World& world) {
  const Stage& stage = *world.stage;
  for (const int index : stage.objectives.held_zones) {
    const Zone& zone = stage.mission().zones[index];
    const SeatSet inside = planes_in(world, zone);
    SeatSet team = inside.empty() ? SeatSet{} : stage.teammates[*inside.begin()];
    if (!(inside - team).empty() || (zone.side != kNeutral && (inside & stage.seats_of(zone.side)).empty()))
      team = {};
    Hold& hold = world.holds[index];
    hold = {team, team.empty() ? 0 : std::min(team == hold.team ? hold.ticks + 1 : 1, kMaxCount)};
  }
}

// Judges one trigger.
class TriggerJudge {
 public:
  TriggerJudge(TickContext& ctx, int index)
      : ctx_(ctx),
        world_(ctx.world),
        stage_(ctx.stage),
        index_(index),
        trigger_(stage_.objectives.triggers[index]) {}

  void judge(bool first_round) const {
    switch (trigger_.on) {
      case Condition::Time:
        return first_round ? judge_time() : void();
      case Condition::Enter:
        return first_round ? judge_entries() : void();
      case Condition::Hold:
        return first_round ? judge_holds() : void();
      case Condition::Destroy:
      case Condition::Collect:
      case Condition::Drop:
        return judge_events();
      case Condition::Clear:
        return judge_clearing();
      case Condition::Count:
        return judge_counts();
    }
  }

 private:
  [[nodiscard]] bool spend(std::size_t work) const {
    ctx_.trigger_work_left -= static_cast<std::int64_t>(work);
    return ctx_.trigger_work_left >= 0;
  }

  [[nodiscard]] bool admits(int side) const { return trigger_.side == kNeutral || trigger_.side == side; }

  [[nodiscard]] SeatSet admitted(SeatSet seats) const {
    return trigger_.side == kNeutral ? seats : seats & stage_.seats_of(trigger_.side);
  }

  [[nodiscard]] bool is_about(ThingId thing, int kind) const {
    return (trigger_.kind_index == kNone || trigger_.kind_index == kind) &&
           (trigger_.group_index == kNone || trigger_.group_index == group_of(ctx_, thing));
  }

  void add(SeatSet actors, ThingId subject = {}, EventId cause = {}, int side = kNeutral) const {
    if (counter_allows(world_, trigger_, actors)) {
      ctx_.scratch.firings.push_back(
          {index_, eligible_seats(world_, trigger_, actors), subject, cause, side});
    }
  }

  void judge_time() const {
    const std::int64_t late = std::int64_t{world_.tick} + 1 - std::max(trigger_.ticks, 1);
    if (late == 0 || (late > 0 && trigger_.every > 0 && late % trigger_.every == 0))
      add(admitted(stage_.all_seats()));
  }

  void judge_entry(const Thing& thing, SeatSet actors, const Thing& subject) const {
    if (!admits(thing.side) || !is_in_zones(world_, trigger_.zones, thing) ||
        !counter_allows(world_, trigger_, actors)) {
      return;
    }
    ctx_.scratch.inside.push_back(subject.id);
    if (!std::ranges::binary_search(world_.triggers[index_].inside, subject.id))
      add(actors, subject.id, subject.category == Category::Plane ? EventId{} : subject.cause, thing.side);
  }

  void judge_planes_entries() const {
    for (int seat = 0; seat < stage_.seats(); ++seat) {
      const Thing& plane = world_.plane_of(seat);
      if (!is_alive(plane) || !is_about(plane.id, plane.kind)) continue;
      if (trigger_.carried_group == kNone) {
        judge_entry(plane, SeatSet::of(seat), plane);
      } else if (const Thing* cargo = cargo_of(world_, seat);
                 cargo != nullptr && group_of(ctx_, cargo->id) == trigger_.carried_group) {
        judge_entry(plane, SeatSet::of(seat), *cargo);
      }
    }
  }

  void judge_members_entries() const {
    for (const int member : trigger_.members)
      if (const Thing* thing = living_member(world_, member))
        judge_entry(*thing, stage_.seats_of(thing->side), *thing);
  }

  void judge_entries() const {
    if (!spend((trigger_.watches_planes ? world_.seats.size() : trigger_.members.size()) *
               trigger_.zones.size())) {
      return;
    }
    if (trigger_.watches_planes)
      judge_planes_entries();
    else
      judge_members_entries();
    std::ranges::sort(ctx_.scratch.inside);
    world_.triggers[index_].inside = ctx_.scratch.inside;
    ctx_.scratch.inside.clear();
  }

  void judge_holds() const {
    if (!spend(world_.seats.size() * trigger_.zones.size())) return;
    for (const int zone : trigger_.zones) {
      const int ticks = world_.holds[zone].ticks;
      if (ticks == 0 || ticks % std::max(trigger_.ticks, 1) != 0) continue;
      if (const SeatSet holders = admitted(planes_in(world_, stage_.mission().zones[zone])); !holders.empty())
        add(holders);
    }
  }

  // The victim may have been removed since.
  [[nodiscard]] int side_of(ThingId id) const {
    if (const Thing* thing = world_.find(id)) return thing->side;
    const int member = member_of(ctx_, id);
    return member == kNone ? kNeutral : stage_.objectives.members[member].side;
  }

  void judge_kill(const Event& kill, EventId id) const {
    const int side = side_of(kill.thing);
    const bool plane = stage_.kinds[kill.kind].category == Category::Plane;
    if (admits(side))
      add(kill.blame - (plane ? stage_.teammates[kill.seat] : stage_.seats_of(side)), kill.thing, id);
  }

  [[nodiscard]] bool listens_to(EventType type) const {
    if (trigger_.on == Condition::Destroy) return type == EventType::Kill;
    if (trigger_.on == Condition::Drop) return type == EventType::Release;
    return type == EventType::Collect || type == EventType::Carry;
  }

  void judge_events() const {
    for (const int index : watched_events()) {
      const Event& event = ctx_.events[index];
      if (!listens_to(event.type) || !is_about(event.thing, event.kind)) continue;
      if (event.type == EventType::Kill)
        judge_kill(event, ctx_.events.id(index));
      else if (!admitted(event.blame).empty())
        add(admitted(event.blame), event.thing, ctx_.events.id(index));
    }
  }

  void judge_clearing() const {
    EventId last_loss;
    for (const int index : watched_events()) {
      const Event& event = ctx_.events[index];
      const bool is_loss = event.type != EventType::Carry && event.type != EventType::Release;
      if (is_loss && is_about(event.thing, event.kind) && admits(side_of(event.thing)))
        last_loss = ctx_.events.id(index);
    }
    const auto is_left = [&](int member) { return living_member(world_, member) != nullptr; };
    if (last_loss && spend(trigger_.members.size()) && std::ranges::none_of(trigger_.members, is_left))
      add(stage_.all_seats(), {}, last_loss);
  }

  // It is reached from the side on which the counter starts.
  void judge_counts() const {
    const StagedCounter& counter = stage_.objectives.counters[trigger_.counter_index];
    if (!spend(counter.tallies)) return;
    for (int owner = 0; owner < counter.tallies; ++owner) {
      Tally& tally = world_.tallies[counter.first_tally + owner];
      const bool reached =
          trigger_.value < counter.start ? tally.value <= trigger_.value : tally.value >= trigger_.value;
      const SeatSet actors = admitted(seats_of_owner(stage_, counter, owner));
      // A side with no seats has a counter all the same, once something has changed it.
      const bool counts =
          !actors.empty() || (counter.scope == Scope::Side && admits(owner) && tally.value != counter.start);
      const auto place = std::ranges::lower_bound(tally.reached, index_);
      const bool was_reached = place != tally.reached.end() && *place == index_;
      if (was_reached && !reached) tally.reached.erase(place);
      if (was_reached || !reached || !counts) continue;
      tally.reached.insert(place, index_);
      add(actors, {}, tally.cause, counter.scope == Scope::Side ? owner : kNeutral);
    }
  }

  [[nodiscard]] std::span<const int> watched_events() const {
    return spend(ctx_.scratch.watched_events.size()) ? std::span<const int>(ctx_.scratch.watched_events)
                                                     : std::span<const int>();
  }

  TickContext& ctx_;
  World& world_;
  const Stage& stage_;
  int index_;
  const StagedTrigger& trigger_;
};

// Of the firings, which are still in the order of their triggers. One pass serves all of a trigger's.
void forget_entries(TickContext& ctx) {
  const std::vector<Firing>& firings = ctx.scratch.firings;
  std::vector<ThingId>& subjects = ctx.scratch.inside;
  for (auto firing = firings.begin(); firing != firings.end(); subjects.clear()) {
    const int trigger = firing->trigger;
    for (; firing != firings.end() && firing->trigger == trigger; ++firing)
      subjects.push_back(firing->subject);
    if (ctx.stage.objectives.triggers[trigger].on != Condition::Enter) continue;
    std::ranges::sort(subjects);
    std::erase_if(ctx.world.triggers[trigger].inside,
                  [&](ThingId id) { return std::ranges::binary_search(subjects, id); });
  }
}

void list_watched_events(TickContext& ctx, int first_event) {
  using enum EventType;
  ctx.scratch.watched_events.clear();
  for (int index = first_event; index < ctx.events.size(); ++index) {
    if (const EventType type = ctx.events[index].type;
        type == Kill || type == Collect || type == Carry || type == Release || type == Remove) {
      ctx.scratch.watched_events.push_back(index);
    }
  }
}

}  // namespace

// A counter of the match can allow a firing that has no actors.
bool counter_allows(const World& world, const StagedTrigger& trigger, SeatSet actors) {
  if (trigger.counter_index == kNone || trigger.on == Condition::Count) return true;
  const bool shared = world.stage->objectives.counters[trigger.counter_index].scope == Scope::Match;
  return !eligible_seats(world, trigger, shared ? SeatSet::of(0) : actors).empty();
}

void postpone_firings(TickContext& ctx) {
  forget_entries(ctx);
  for (const Firing& firing : ctx.scratch.firings) {
    const StagedTrigger& trigger = ctx.stage.objectives.triggers[firing.trigger];
    if (trigger.on != Condition::Count) continue;
    const StagedCounter& counter = ctx.stage.objectives.counters[trigger.counter_index];
    const int owner =
        counter.scope == Scope::Side ? firing.side : owner_of(ctx.stage, counter, *firing.actors.begin());
    std::erase(ctx.world.tallies[counter.first_tally + owner].reached, firing.trigger);
  }
}

void find_firings(TickContext& ctx, bool first_round, int first_event) {
  ctx.scratch.firings.clear();
  if (first_round) update_holds(ctx.world);
  list_watched_events(ctx, first_event);
  for (int index = 0; index < std::ssize(ctx.world.triggers) && ctx.trigger_work_left >= 0; ++index)
    if (is_armed(ctx.world, index)) TriggerJudge(ctx, index).judge(first_round);
}

}  // namespace sortie::sim
