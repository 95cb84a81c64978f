// Checks a mission's sides, zones, groups, counters and triggers.
#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "sim/mission/checks.h"

namespace sortie::sim::checks {
namespace {

struct GroupName {
  std::string name;
};

// All that a trigger may refer to.
struct Referents {
  const Catalogue& known;
  const Definitions<GroupName>& groups;
  Definitions<Zone> zones{known.mission.zones};
  Definitions<Counter> counters{known.mission.counters};
};

std::vector<GroupName> groups_of(const Mission& mission) {
  std::set<std::string_view> seen;
  std::vector<GroupName> groups;
  for (const Placement& thing : mission.things)
    if (!thing.group.empty() && seen.insert(thing.group).second) groups.push_back({thing.group});
  return groups;
}

Finding needs(bool needed, const std::string& value, std::string_view key, std::string_view word) {
  return fault_if(needed && value.empty(), key,
                  "\"" + std::string(word) + "\" needs a \"" + std::string(key) + "\"");
}

template <typename Named>
Finding check_if_named(std::string_view key, const Definitions<Named>& defined, const std::string& name,
                       std::string_view what) {
  return name.empty() ? std::nullopt : within(key, check_reference(defined, name, what));
}

Finding check_side(const Catalogue& known, const Side& side) {
  const bool is_first = &*std::ranges::find(known.mission.sides, side.side, &Side::side) == &side;
  return first_of(
      [&] { return fault_if(!is_first, "side", "side " + std::to_string(side.side) + " is given twice"); },
      [&] { return within("plane", check_kind_reference(known, side.plane, {Category::Plane})); });
}

Finding check_zone(const Zone& zone) {
  return first_of([&] { return check_name(zone.name); },
                  [&] { return fault_if(zone.left > zone.right, "left", "it is past \"right\""); },
                  [&] { return fault_if(zone.bottom > zone.top, "bottom", "it is above \"top\""); });
}

Finding check_members(const Catalogue& known) {
  int members = 0;
  return first_fault_among(known.mission.things, [&](const Placement& thing) -> Finding {
    const Kind& kind = *known.kinds[thing.kind];
    if (!thing.reserve && !is_member(thing, kind)) return std::nullopt;
    return first_of(
        [&] { return needs(thing.reserve, thing.group, "group", "reserve"); },
        [&] { return too_many("group", thing.group.size(), kMaxNameLength); },
        [&] { return fault_if(kind.category == Category::Flock, "group", "a flock cannot be in a group"); },
        [&] {
          return fault_if(
              ++members > kMaxMembers, "group",
              "at most " + std::to_string(kMaxMembers) + " things may be in groups or be carried");
        });
  });
}

Finding check_action(const Referents& names, const Action& action) {
  const std::string_view verb = name_of(action.verb);
  return first_of([&] { return needs(action.verb == Verb::Count, action.counter, "counter", verb); },
                  [&] { return needs(action.verb == Verb::Message, action.text, "text", verb); },
                  [&] { return too_many("text", action.text.size(), kMaxMessageLength); },
                  [&] {
                    return fault_if(action.verb == Verb::Refit && action.amount < 0, "amount",
                                    "a refit can only add");
                  },
                  [&] { return check_if_named("counter", names.counters, action.counter, "counter"); },
                  [&] { return check_if_named("group", names.groups, action.group, "group"); });
}

Finding check_trigger(const Referents& names, const Trigger& trigger) {
  const std::string_view on = name_of(trigger.on);
  const bool in_zone = trigger.on == Condition::Enter || trigger.on == Condition::Hold;
  return first_of([&] { return too_many("name", trigger.name.size(), kMaxNameLength); },
                  [&] { return needs(in_zone, trigger.zone, "zone", on); },
                  [&] { return needs(trigger.on == Condition::Clear, trigger.group, "group", on); },
                  [&] { return needs(trigger.on == Condition::Count, trigger.counter, "counter", on); },
                  [&] { return check_if_named("zone", names.zones, trigger.zone, "zone"); },
                  [&] { return check_if_named("group", names.groups, trigger.group, "group"); },
                  [&] { return check_if_named("carrying", names.groups, trigger.carrying, "group"); },
                  [&] { return check_if_named("kind", names.known.kinds, trigger.kind, "kind"); },
                  [&] { return check_if_named("counter", names.counters, trigger.counter, "counter"); },
                  [&] { return too_many("then", trigger.then.size(), kMaxActions); },
                  [&] {
                    return within("then", first_fault_among(trigger.then, [&](const Action& action) {
                                    return check_action(names, action);
                                  }));
                  });
}

Finding check_numbers(const Mission& mission) {
  return first_of([&] { return too_many("briefing", mission.briefing.size(), kMaxBriefingLength); },
                  [&] { return too_many("sides", mission.sides.size(), kMaxSides); },
                  [&] { return too_many("zones", mission.zones.size(), kMaxZones); },
                  [&] { return too_many("counters", mission.counters.size(), kMaxCounters); },
                  [&] { return too_many("triggers", mission.triggers.size(), kMaxTriggers); });
}

}  // namespace

Finding check_objectives(const Catalogue& known) {
  const Mission& mission = known.mission;
  if (Finding fault = check_numbers(mission)) return fault;
  if (Finding fault = within("things", check_members(known))) return fault;
  const std::vector<GroupName> group_names = groups_of(mission);
  const Definitions<GroupName> groups{group_names};
  const Referents names{known, groups};
  return first_of(
      [&] {
        return within("sides", first_fault_among(mission.sides,
                                                 [&](const Side& side) { return check_side(known, side); }));
      },
      [&] { return within("zones", first_fault_among(mission.zones, check_zone)); },
      [&] { return within("counters", check_names(names.counters)); },
      [&] {
        return within("triggers", first_fault_among(mission.triggers, [&](const Trigger& trigger) {
                        return check_trigger(names, trigger);
                      }));
      });
}

}  // namespace sortie::sim::checks
