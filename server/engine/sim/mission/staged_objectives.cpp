#include "sim/mission/staged_objectives.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "sim/mission/stage.h"

namespace sortie::sim {
namespace {

void stage_members(const Stage& stage, Objectives& objectives) {
  const std::vector<Placement>& things = stage.mission().things;
  std::map<std::string_view, int> groups;
  for (int index = 0; index < std::ssize(things); ++index) {
    const Placement& thing = things[index];
    StagedMember member{.placement = index, .kind = stage.find_kind(thing.kind), .side = thing.side};
    if (!is_member(thing, stage.kinds[member.kind])) continue;
    if (!thing.group.empty()) {
      const auto [entry, is_new] = groups.emplace(thing.group, static_cast<int>(groups.size()));
      if (is_new) objectives.groups.push_back({.name = thing.group});
      member.group = entry->second;
      objectives.groups[member.group].members.push_back(static_cast<int>(objectives.members.size()));
    }
    objectives.members.push_back(member);
  }
}

void stage_counters(const Stage& stage, Objectives& objectives) {
  for (const Counter& given : stage.mission().counters) {
    StagedCounter counter{given};
    if (counter.scope == Scope::Side && stage.game().mode == Mode::FreeForAll) counter.scope = Scope::Seat;
    counter.first_tally = objectives.tallies;
    counter.tallies = counter.scope == Scope::Match  ? 1
                      : counter.scope == Scope::Seat ? stage.seats()
                                                     : static_cast<int>(stage.side_seats.size());
    objectives.tallies += counter.tallies;
    objectives.counters.push_back(std::move(counter));
  }
}

void stage_watch(const Stage& stage, Objectives& objectives, StagedTrigger& trigger) {
  if (trigger.on == Condition::Hold)
    objectives.held_zones.insert(objectives.held_zones.end(), trigger.zones.begin(), trigger.zones.end());
  if (trigger.on != Condition::Enter && trigger.on != Condition::Clear) return;
  trigger.watches_planes =
      trigger.group_index == kNone &&
      (trigger.kind_index == kNone || stage.kinds[trigger.kind_index].category == Category::Plane);
  for (int index = 0; index < std::ssize(objectives.members) && !trigger.watches_planes; ++index) {
    const StagedMember& member = objectives.members[index];
    if ((trigger.group_index == kNone || trigger.group_index == member.group) &&
        (trigger.kind_index == kNone || trigger.kind_index == member.kind) &&
        (trigger.side == kNeutral || trigger.side == member.side)) {
      trigger.members.push_back(index);
    }
  }
}

void stage_triggers(const Stage& stage, Objectives& objectives) {
  const Mission& mission = stage.mission();
  const NameIndex groups(objectives.groups);
  const NameIndex counters(mission.counters);
  for (const Trigger& given : mission.triggers) {
    StagedTrigger trigger{given};
    if (trigger.name.empty()) trigger.name = name_of(trigger.on);
    for (int zone = 0; zone < std::ssize(mission.zones); ++zone)
      if (mission.zones[zone].name == given.zone) trigger.zones.push_back(zone);
    trigger.group_index = groups.find(given.group);
    trigger.kind_index = stage.find_kind(given.kind);
    trigger.carried_group = groups.find(given.carrying);
    trigger.counter_index = counters.find(given.counter);
    stage_watch(stage, objectives, trigger);
    for (const Action& action : given.then) {
      trigger.actions.push_back({action, counters.find(action.counter), groups.find(action.group)});
      if (given.on == Condition::Count && ends_the_game(action.verb))
        objectives.counters[trigger.counter_index].target = given.value;
    }
    objectives.triggers.push_back(std::move(trigger));
  }
  std::vector<int>& held = objectives.held_zones;
  std::ranges::sort(held);
  held.erase(std::ranges::unique(held).begin(), held.end());
}

}  // namespace

Objectives make_objectives(const Stage& stage) {
  Objectives objectives;
  stage_members(stage, objectives);
  stage_counters(stage, objectives);
  stage_triggers(stage, objectives);
  objectives.has_pickups =
      std::ranges::any_of(stage.kinds, [](const Kind& kind) { return kind.pickup != Pickup::None; });
  objectives.in_use = objectives.has_pickups || !objectives.triggers.empty();
  return objectives;
}

}  // namespace sortie::sim
