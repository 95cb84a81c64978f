#include "pilot/tasks.h"

#include <algorithm>
#include <tuple>

#include "pilot/nearest.h"
#include "pilot/stakes.h"
#include "sim/world/objectives.h"

namespace sortie::pilot {
namespace {

class TaskFinder {
 public:
  explicit TaskFinder(const PilotContext& me)
      : me_(me), objectives_(me.stage.objectives), stakes_(me, allowance_) {}

  std::optional<Task> find() {
    for (int index = 0; index < std::ssize(objectives_.triggers) && allowance_.spend(); ++index)
      if (sim::is_armed(me_.world, index)) read(index, objectives_.triggers[index]);
    return best_;
  }

 private:
  using Type = Task::Type;

  void read(int index, const sim::StagedTrigger& trigger) {
    const bool about_things = trigger.group_index != sim::kNone || trigger.kind_index != sim::kNone;
    switch (trigger.on) {
      case sim::Condition::Enter:
        if (trigger.carried_group != sim::kNone) return read_delivery(index, trigger);
        return about_things ? read_arrival(index, trigger) : read_zone(index, trigger, Type::Reach);
      case sim::Condition::Hold:
        return read_zone(index, trigger, Type::Hold);
      case sim::Condition::Collect:
        return read_collection(index, trigger);
      case sim::Condition::Destroy:
        return read_destruction(index, trigger);
      case sim::Condition::Clear:
        return read_clearance(index, trigger);
      default:
        return;
    }
  }

  [[nodiscard]] bool fires_for(const sim::StagedTrigger& trigger, int seat) const {
    return is_for_side(trigger, me_.world.plane_of(seat)) &&
           !sim::eligible_seats(me_.world, trigger, sim::SeatSet::of(seat)).empty();
  }
  static bool is_for_side(const sim::StagedTrigger& trigger, const sim::Thing& thing) {
    return trigger.side == sim::kNeutral || trigger.side == thing.side;
  }

  void read_zone(int index, const sim::StagedTrigger& trigger, Type type) {
    if (!fires_for(trigger, me_.number) || stakes_.of(index, Actors::Us) <= 0) return;
    if (!allowance_.spend(std::ssize(trigger.zones))) return;
    for (const int zone : trigger.zones)
      if (const sim::Zone& place = me_.stage.mission().zones[zone]; place.admits(me_.plane.side))
        offer({.type = type, .zone = place.box()}, place.box());
  }

  void read_delivery(int index, const sim::StagedTrigger& trigger) {
    const bool wanted = fires_for(trigger, me_.number) && stakes_.of(index, Actors::Us) > 0;
    const bool feared = stakes_.of(index, Actors::Them) < 0;
    for_each_member(trigger.carried_group, [&](const sim::Thing& thing) {
      if (thing.status != sim::Status::Carried) {
        if (wanted && sim::may_take(me_.world, me_.plane, thing)) offer(Type::Fetch, thing);
      } else if (thing.seat == me_.number) {
        read_zone(index, trigger, Type::Deliver);
      } else if (me_.is_ally(thing.seat) ? wanted : feared && fires_for(trigger, thing.seat)) {
        offer(me_.is_ally(thing.seat) ? Type::Escort : Type::Hunt, me_.world.plane_of(thing.seat));
      }
    });
  }

  // What has the least way to go matters most.
  void read_arrival(int index, const sim::StagedTrigger& trigger) {
    const std::array stakes{stakes_.of(index, Actors::Them), stakes_.of(index, Actors::Nobody),
                            stakes_.of(index, Actors::Us)};
    for_each_member(trigger.group_index, [&](const sim::Thing& thing) {
      const int stake = stakes[static_cast<int>(stakes_.actors_of_side(thing.side)) + 1];
      if (stake == 0 || !is_watched(trigger, thing) || !is_for_side(trigger, thing)) return;
      if (!allowance_.spend(std::ssize(trigger.zones))) return;
      for (const int zone : trigger.zones) {
        if (const sim::Zone& place = me_.stage.mission().zones[zone]; place.admits(thing.side)) {
          offer(stake < 0 ? Type::Destroy : Type::Escort, thing,
                distance_to(place.box(), me_.centre_of(thing)));
        }
      }
    });
  }

  void read_collection(int index, const sim::StagedTrigger& trigger) {
    if (!fires_for(trigger, me_.number) || stakes_.of(index, Actors::Us) <= 0) return;
    for_each_subject(trigger, Type::Fetch,
                     [&](const sim::Thing& thing) { return sim::may_take(me_.world, me_.plane, thing); });
  }

  void read_destruction(int index, const sim::StagedTrigger& trigger) {
    const bool eligible = !sim::eligible_seats(me_.world, trigger, sim::SeatSet::of(me_.number)).empty();
    const auto of_side = [&](bool own) {
      return [&, own](const sim::Thing& thing) {
        return is_for_side(trigger, thing) && (thing.side == me_.plane.side) == own &&
               thing.category != sim::Category::Plane;
      };
    };
    if (eligible && stakes_.of(index, Actors::Us) > 0)
      for_each_subject(trigger, Type::Destroy, of_side(false));
    if (stakes_.of(index, Actors::Them) < 0) for_each_subject(trigger, Type::Escort, of_side(true));
  }

  void read_clearance(int index, const sim::StagedTrigger& trigger) {
    const int stake = stakes_.of(index, Actors::Us);
    if (stake == 0) return;
    for_each_member(trigger.group_index, [&](const sim::Thing& thing) {
      if (!is_for_side(trigger, thing)) return;
      const bool collects = me_.world.kind_of(thing).pickup == sim::Pickup::Collect &&
                            sim::may_take(me_.world, me_.plane, thing);
      offer(stake < 0 ? Type::Escort : (collects ? Type::Fetch : Type::Destroy), thing);
    });
  }

  static bool is_watched(const sim::StagedTrigger& trigger, const sim::Thing& thing) {
    return trigger.kind_index == sim::kNone || trigger.kind_index == thing.kind;
  }

  // The living ones. With no group, those of any.
  void for_each_member(int group, auto&& visit) {
    const auto visit_living = [&](int member) {
      if (const sim::Thing* thing = sim::living_member(me_.world, member)) visit(*thing);
    };
    const int count = static_cast<int>(group == sim::kNone ? objectives_.members.size()
                                                           : objectives_.groups[group].members.size());
    for (int at = 0; at < count && allowance_.spend(); ++at)
      visit_living(group == sim::kNone ? at : objectives_.groups[group].members[at]);
  }

  // A kind's things need be in no group, so those are looked for on the map.
  void for_each_subject(const sim::StagedTrigger& trigger, Type type, auto&& wanted) {
    const auto is_subject = [&](const sim::Thing& thing) {
      return sim::is_alive(thing) && is_watched(trigger, thing) && wanted(thing);
    };
    if (trigger.group_index != sim::kNone) {
      for_each_member(trigger.group_index, [&](const sim::Thing& thing) {
        if (is_subject(thing)) offer(type, thing);
      });
    } else if (const sim::Thing* thing = nearest_thing(me_, search_allowance_, is_subject)) {
      offer(type, *thing);
    }
  }

  static int distance_to(const sim::Box& box, sim::Pixel from) {
    return std::max({box.left - from.x, from.x - box.right, 0}) +
           std::max({box.bottom - from.y, from.y - box.top, 0});
  }

  void offer(Type type, const sim::Thing& thing, int way_to_go = 0) {
    if (type == Type::Destroy && !me_.world.kind_of(thing).shootable) return;
    // Twice, or the target would change whenever the pilot flew past it.
    offer({.type = type, .thing = &thing}, me_.world.box_of(thing), 2 * way_to_go);
  }

  // Ties go by place, never by id or by order.
  void offer(const Task& task, const sim::Box& place, int handicap = 0) {
    const Rank rank{task.type, distance_to(place, me_.at) + handicap, place};
    if (!best_ || rank < rank_) {
      best_ = task;
      rank_ = rank;
    }
  }

  using Rank = std::tuple<Type, int, sim::Box>;
  const PilotContext& me_;
  const sim::Objectives& objectives_;
  Allowance allowance_{8192};  // of triggers, actions, members and zones
  Allowance search_allowance_{kSearchSteps};
  Stakes stakes_;
  std::optional<Task> best_;
  Rank rank_;
};

}  // namespace

std::optional<Task> choose_task(const PilotContext& me) {
  return me.stage.objectives.triggers.empty() ? std::nullopt : TaskFinder(me).find();
}

}  // namespace sortie::pilot
