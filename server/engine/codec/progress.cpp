#include "codec/progress.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "codec/teams.h"
#include "sim/world/objectives.h"
#include "text/text.h"

namespace sortie::codec {
namespace {

// More would not fit on a screen.
constexpr std::size_t kMaxTopics = 6;
constexpr int kMaxSidesShown = 8;

using Topic = std::vector<Phrase>;

Topic counter_topic(const sim::World& world, int index, int seat) {
  const sim::Stage& stage = *world.stage;
  const sim::StagedCounter& counter = stage.objectives.counters[index];
  const int own = sim::count_of(world, index, seat);
  const bool rises = counter.target > counter.start;
  Topic topic{{text::printable(counter.name)}};
  if (counter.scope == sim::Scope::Side) {
    for (int side = 1; side <= kMaxSidesShown; ++side) {
      if (const sim::SeatSet seats = stage.seats_of(side); !seats.empty()) {
        topic.push_back(
            {fmt::format(" {}{}", team_style(side).emblem, sim::count_of(world, index, *seats.begin())),
             side});
      }
    }
  } else {
    topic.push_back({fmt::format(" {}", own)});
  }
  if (rises) topic.push_back({fmt::format(" of {}", *counter.target)});
  if (counter.scope != sim::Scope::Seat || !rises) return topic;

  int leader = seat;
  for (int other = 0; other < stage.seats(); ++other)
    leader = sim::count_of(world, index, other) > sim::count_of(world, index, leader) ? other : leader;
  if (leader != seat) {
    topic.push_back({", "});
    topic.push_back({.text = fmt::format(" {}", sim::count_of(world, index, leader)), .seat = leader});
  }
  return topic;
}

void add_cargoes(const sim::World& world, int seat, std::vector<Topic>& topics) {
  for (int carrier = 0; carrier < world.stage->seats(); ++carrier) {
    if (const sim::Thing* cargo = sim::cargo_of(world, carrier)) {
      const Phrase who =
          carrier == seat ? Phrase{"you have the "} : Phrase{.text = " has the ", .seat = carrier};
      topics.push_back({who, {text::printable(world.kind_of(*cargo).name), cargo->side}});
    }
  }
}

void add_holds(const sim::World& world, std::vector<Topic>& topics) {
  for (int zone = 0; zone < std::ssize(world.holds); ++zone) {
    const sim::SeatSet team = world.holds[zone].team;
    if (team.empty()) continue;
    const std::string holds = " holds the " + text::printable(world.stage->mission().zones[zone].name);
    const int side = side_of_zone(world, zone);
    topics.push_back({has_teams(*world.stage) ? Phrase{team_style(side).name + holds, side}
                                              : Phrase{.text = holds, .seat = *team.begin()}});
  }
}

void add_groups_to_clear(const sim::World& world, std::vector<Topic>& topics) {
  const sim::Objectives& objectives = world.stage->objectives;
  for (int index = 0; index < std::ssize(objectives.triggers) && topics.size() < kMaxTopics; ++index) {
    const sim::StagedTrigger& trigger = objectives.triggers[index];
    if (trigger.on != sim::Condition::Clear || !sim::is_armed(world, index)) continue;
    const auto left = std::ranges::count_if(objectives.groups[trigger.group_index].members, [&](int member) {
      const sim::Thing* thing = sim::living_member(world, member);
      return thing != nullptr && (trigger.side == sim::kNeutral || trigger.side == thing->side);
    });
    if (left > 0)
      topics.push_back({{fmt::format("{}: {} left", text::printable(trigger.group), left), trigger.side}});
  }
}

bool carries_member_of(const sim::World& world, int seat, int group) {
  const sim::Thing* cargo = sim::cargo_of(world, seat);
  return cargo != nullptr &&
         std::ranges::any_of(world.stage->objectives.groups[group].members,
                             [&](int member) { return sim::thing_of_member(world, member) == cargo; });
}

bool is_live_for(const sim::World& world, const sim::StagedTrigger& trigger, int seat) {
  const bool for_planes = trigger.group_index == sim::kNone && trigger.kind_index == sim::kNone;
  return for_planes && (trigger.side == sim::kNeutral || trigger.side == world.plane_of(seat).side) &&
         !sim::eligible_seats(world, trigger, sim::SeatSet::of(seat)).empty() &&
         (trigger.carried_group == sim::kNone || carries_member_of(world, seat, trigger.carried_group));
}

}  // namespace

std::vector<Phrase> progress_line(const sim::World& world, int seat) {
  const std::vector<sim::StagedCounter>& counters = world.stage->objectives.counters;
  std::vector<Topic> topics;
  for (int index = 0; index < std::ssize(counters) && topics.size() < kMaxTopics; ++index)
    if (!counters[index].hidden) topics.push_back(counter_topic(world, index, seat));
  add_cargoes(world, seat, topics);
  add_holds(world, topics);
  add_groups_to_clear(world, topics);
  topics.resize(std::min(topics.size(), kMaxTopics));

  std::vector<Phrase> line;
  for (Topic& topic : topics) {
    if (!line.empty()) line.push_back({" · "});
    std::ranges::move(topic, std::back_inserter(line));
  }
  return line;
}

std::vector<int> live_zones(const sim::World& world, int seat) {
  const std::vector<sim::StagedTrigger>& triggers = world.stage->objectives.triggers;
  std::vector<bool> live(world.stage->mission().zones.size());
  for (int index = 0; index < std::ssize(triggers); ++index) {
    if (sim::is_armed(world, index) && is_live_for(world, triggers[index], seat))
      for (const int zone : triggers[index].zones) live[zone] = true;
  }
  std::vector<int> zones;
  for (int zone = 0; zone < std::ssize(live); ++zone)
    if (live[zone] && world.stage->mission().zones[zone].admits(world.plane_of(seat).side))
      zones.push_back(zone);
  return zones;
}

int side_of_zone(const sim::World& world, int zone) {
  const sim::SeatSet holders = world.holds[zone].team;
  return holders.empty() || !has_teams(*world.stage) ? world.stage->mission().zones[zone].side
                                                     : world.plane_of(*holders.begin()).side;
}

std::vector<const sim::Thing*> marked_things(const sim::World& world) {
  std::vector<const sim::Thing*> things;
  for (int member = 0; member < std::ssize(world.members); ++member) {
    const sim::Thing* thing = sim::living_member(world, member);
    if (thing != nullptr && thing->category == sim::Category::Prop) things.push_back(thing);
  }
  return things;
}

bool progress_changed(const sim::State& before, const sim::World& after) {
  if (!after.stage->objectives.in_use && after.holds.empty()) return false;
  const auto standing = [](const sim::State& state, const sim::Member& member) {
    const std::uint32_t slot = member.thing.slot();
    const sim::Thing& thing = state.things[slot < state.things.size() ? slot : 0];
    return thing.id == member.thing ? std::tuple(thing.id, sim::is_alive(thing), thing.seat)
                                    : std::tuple(member.thing, false, sim::kNone);
  };
  const auto same_member = [&](const sim::Member& was, const sim::Member& is) {
    return standing(before, was) == standing(after, is);
  };
  return before.seats.empty() || before.tallies != after.tallies ||
         !std::ranges::equal(before.members, after.members, same_member) ||
         !std::ranges::equal(before.holds, after.holds, {}, &sim::Hold::team, &sim::Hold::team) ||
         !std::ranges::equal(before.triggers, after.triggers, {}, &sim::TriggerState::firings,
                             &sim::TriggerState::firings);
}

std::string briefing_text(const sim::Mission& mission) {
  return mission.briefing.empty() ? mission.description : mission.briefing;
}

}  // namespace sortie::codec
