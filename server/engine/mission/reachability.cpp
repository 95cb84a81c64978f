#include "mission/reachability.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "mission/named.h"
#include "sim/mission/name_index.h"
#include "sim/mission/sides_in_play.h"
#include "sim/mission/stage.h"

namespace sortie::mission {
namespace {

using Obstacle = std::optional<std::string>;

// Stands for all the placements that triggers cannot tell apart.
struct Sort {
  const sim::Kind* kind;
  std::string_view group;
  int side;
  bool reserve;

  friend auto operator<=>(const Sort&, const Sort&) = default;
};

// How far the triggers that can fire are able to move a counter.
struct Travel {
  std::int64_t up = 0;
  std::int64_t down = 0;
};

class Reachability {
 public:
  explicit Reachability(const sim::Mission& mission)
      : mission_(mission), sides_(sim::sides_in_play(mission)), can_fire_(mission.triggers.size()) {
    const sim::NameIndex kinds(mission.kinds);
    for (const sim::Placement& thing : mission.things)
      sorts_.insert({&mission.kinds[kinds.find(thing.kind)], thing.group, thing.side, thing.reserve});
    for (const sim::Kind& kind : mission.kinds) dropped_.insert(kind.drops);
    for (const sim::Zone& zone : mission.zones)
      if (can_be_reached(zone)) open_zones_.emplace(zone.name, zone.side);
    while (is_small_enough() && admit_more_triggers()) {
    }
  }

  [[nodiscard]] std::vector<sim::Fault> faults() const {
    std::vector<sim::Fault> found;
    if (!is_small_enough()) return found;
    for (std::size_t index = 0; index < can_fire_.size(); ++index) {
      if (can_fire_[index]) continue;
      found.push_back(
          {.path = fmt::format("/triggers/{}", index),
           .message = "this trigger cannot fire: " + obstacle_to(mission_.triggers[index]).value_or("")});
    }
    if (const Obstacle obstacle = obstacle_to_goal())
      found.push_back({.path = "/game/goal", .message = "the goal cannot be met: " + *obstacle});
    if (mission_.game.score_limit > 0 && !has_points()) {
      found.push_back({.path = "/game/score_limit",
                       .message = "the score limit cannot be reached: nothing is worth points"});
    }
    return found;
  }

 private:
  // Each trigger may be tried against each sort once for every other trigger.
  [[nodiscard]] bool is_small_enough() const {
    constexpr std::size_t kMostPairs = 100'000;
    return (sorts_.size() + mission_.kinds.size()) * can_fire_.size() <= kMostPairs;
  }

  bool admit_more_triggers() {
    bool any = false;
    for (std::size_t index = 0; index < can_fire_.size(); ++index) {
      if (can_fire_[index] || obstacle_to(mission_.triggers[index])) continue;
      can_fire_[index] = any = true;
      for (const sim::Action& action : mission_.triggers[index].then) admit(mission_.triggers[index], action);
    }
    return any;
  }

  void admit(const sim::Trigger& trigger, const sim::Action& action) {
    if (action.verb == sim::Verb::Spawn) spawned_.insert(action.group);
    destroys_ |= action.verb == sim::Verb::Detonate || action.verb == sim::Verb::Remove;
    scores_ |= action.verb == sim::Verb::Score && action.amount > 0;
    if (action.verb != sim::Verb::Count) return;
    const bool once = trigger.on == sim::Condition::Time && trigger.every == 0;
    const std::int64_t firings = once ? 1 : std::int64_t{2} * sim::kMaxCount;
    Travel& travel = travel_[action.counter];
    (action.amount < 0 ? travel.down : travel.up) += firings * std::max(sim::magnitude(action.amount), 1);
  }

  // A stalling plane overshoots the sky a little.
  [[nodiscard]] bool can_be_reached(const sim::Zone& zone) const {
    constexpr int kOvershoot = 32;
    const bool has_flying_props =
        std::ranges::any_of(sorts_, [](const Sort& sort) { return sort.kind->floats; });
    return zone.left < std::ssize(mission_.ground) &&
           (zone.bottom <= mission_.sky + kOvershoot || has_flying_props);
  }

  [[nodiscard]] bool has_seats(int side) const {
    return side == sim::kNeutral || std::ranges::count(sides_, side) > 0;
  }

  [[nodiscard]] bool any_placed(auto&& matches) const {
    return std::ranges::any_of(sorts_, [&](const Sort& sort) {
      return matches(sort) && (!sort.reserve || spawned_.contains(sort.group));
    });
  }

  // Whether a thing that the trigger is about, and whose kind `suits`, can ever be there.
  [[nodiscard]] bool any_subject(const sim::Trigger& trigger, int side, auto&& suits) const {
    const auto is_meant = [&](const sim::Kind& kind) {
      return (trigger.kind.empty() || trigger.kind == kind.name) && suits(kind);
    };
    const bool placed = any_placed([&](const Sort& sort) {
      return (trigger.group.empty() || trigger.group == sort.group) &&
             (side == sim::kNeutral || side == sort.side) && is_meant(*sort.kind);
    });
    return placed ||
           (trigger.group.empty() && std::ranges::any_of(mission_.kinds, [&](const sim::Kind& kind) {
              return (kind.category == sim::Category::Plane || kind.category == sim::Category::Bird ||
                      dropped_.contains(kind.name)) &&
                     is_meant(kind);
            }));
  }

  [[nodiscard]] bool zone_admits(const sim::Trigger& trigger, int side) const {
    return (trigger.side == sim::kNeutral || trigger.side == side) &&
           (open_zones_.contains({trigger.zone, sim::kNeutral}) ||
            open_zones_.contains({trigger.zone, side}));
  }

  [[nodiscard]] Obstacle obstacle_to_entry(const sim::Trigger& trigger) const {
    const sim::Kind* kind = find_named(mission_.kinds, trigger.kind);
    if (trigger.on == sim::Condition::Enter &&
        (!trigger.group.empty() || (kind != nullptr && kind->category != sim::Category::Plane))) {
      const bool any = any_placed([&](const Sort& sort) {
        const bool tracked = trigger.group.empty()
                                 ? !sort.group.empty() || sort.kind->pickup == sim::Pickup::Carry
                                 : sort.group == trigger.group;
        return tracked && (kind == nullptr || kind == sort.kind) && zone_admits(trigger, sort.side);
      });
      return any ? Obstacle() : "no such thing of a group is ever there to enter its zone";
    }
    if (std::ranges::none_of(sides_, [&](int side) { return zone_admits(trigger, side); }))
      return "its zone is off the map, above the sky, or for a side that has no planes";
    const auto is_cargo = [&](const Sort& sort) {
      return sort.group == trigger.carrying && sort.kind->pickup == sim::Pickup::Carry;
    };
    if (trigger.on != sim::Condition::Enter || trigger.carrying.empty() || any_placed(is_cargo))
      return std::nullopt;
    return fmt::format("nothing of the group {} is ever there to be carried", text::quote(trigger.carrying));
  }

  [[nodiscard]] bool can_die(const sim::Kind& kind) const {
    return kind.shootable || destroys_ || !sim::in_blockmap(kind.category) ||
           kind.category == sim::Category::Plane;
  }

  [[nodiscard]] Obstacle obstacle_to_condition(const sim::Trigger& trigger) const {
    using enum sim::Condition;
    const auto is_taken = [&](const sim::Kind& kind) {
      return trigger.on == Drop ? kind.pickup == sim::Pickup::Carry : kind.pickup != sim::Pickup::None;
    };
    const auto can_go = [&](const sim::Kind& kind) {
      return can_die(kind) || (trigger.on == Clear && kind.pickup == sim::Pickup::Collect);
    };
    switch (trigger.on) {
      case Time:
        if (mission_.game.time_limit == 0 || trigger.ticks <= mission_.game.time_limit) return std::nullopt;
        return "the time limit comes first";
      case Enter:
      case Hold:
        return obstacle_to_entry(trigger);
      case Destroy:
      case Clear:
        return any_subject(trigger, trigger.side, can_go) ? Obstacle()
                                                          : "no such thing is ever there to be destroyed";
      case Collect:
      case Drop:
        if (!has_seats(trigger.side)) return "its side has no planes";
        return any_subject(trigger, sim::kNeutral, is_taken)
                   ? Obstacle()
                   : R"(no such thing with that "pickup" is ever there)";
      case Count:
        break;
    }
    return std::nullopt;
  }

  [[nodiscard]] Obstacle obstacle_to(const sim::Trigger& trigger) const {
    if (Obstacle obstacle = obstacle_to_condition(trigger); obstacle || trigger.counter.empty())
      return obstacle;
    const std::int64_t gap =
        std::int64_t{trigger.value} - find_named(mission_.counters, trigger.counter)->start;
    const auto entry = travel_.find(trigger.counter);
    const Travel travel = entry == travel_.end() ? Travel{} : entry->second;
    if (gap <= travel.up && -gap <= travel.down) return std::nullopt;
    return fmt::format("nothing brings the counter {} to {}", text::quote(trigger.counter), trigger.value);
  }

  [[nodiscard]] Obstacle obstacle_to_goal() const {
    if (mission_.game.goal == sim::Goal::Targets) {
      const bool any = std::ranges::any_of(sorts_, [&](const Sort& sort) {
        return sim::is_holding(sort.kind->category) && sort.side != sim::kNeutral && !sort.reserve &&
               can_die(*sort.kind);
      });
      return any ? Obstacle() : "no side has a target or a balloon that can be destroyed";
    }
    const auto is_immortal = [&](int side) {
      const auto given = std::ranges::find(mission_.sides, side, &sim::Side::side);
      return given != mission_.sides.end() && given->lives == 0;
    };
    if (mission_.game.goal == sim::Goal::Survival && std::ranges::all_of(sides_, is_immortal))
      return "every side has unlimited lives";
    return std::nullopt;
  }

  [[nodiscard]] bool has_points() const {
    return scores_ || any_subject({}, sim::kNeutral, [](const sim::Kind& kind) {
             return kind.category != sim::Category::Bird && kind.points + kind.bonus > 0;
           });
  }

  const sim::Mission& mission_;
  std::vector<int> sides_;
  std::set<Sort> sorts_;
  std::set<std::string_view> dropped_;                     // kinds
  std::set<std::pair<std::string_view, int>> open_zones_;  // by name and side

  // The triggers that can fire, and what they can do between them.
  std::vector<bool> can_fire_;
  std::set<std::string_view> spawned_;  // groups
  std::map<std::string_view, Travel> travel_;
  bool destroys_ = false;
  bool scores_ = false;
};

}  // namespace

std::vector<sim::Fault> find_unreachable(const sim::Mission& mission) {
  return Reachability(mission).faults();
}

}  // namespace sortie::mission
