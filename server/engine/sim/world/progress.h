// How far a match has got with its objectives: the part of the state that triggers read and change.
#pragma once

#include <vector>

#include "sim/core/ids.h"
#include "sim/mission/objectives.h"

namespace sortie::sim {

// The thing that stands for one StagedMember.
struct Member {
  ThingId thing;  // Its latest, which may be dead or gone; none while it is in reserve.
  int y = 0;      // at which it is placed
  int timer = 0;  // ticks until it returns there, having been dropped; 0 is never

  bool operator==(const Member&) const = default;
  static constexpr void fields(auto&& field) {
    field("thing", &Member::thing, kAnyValue);
    field("y", &Member::y, between(-kMaxWidth, kMaxWidth));
    field("timer", &Member::timer, between(0, kMaxDelayTicks));
  }
};

// One owner's value of a counter.
struct Tally {
  int value = 0;
  // The triggers whose value it had reached when they were last judged, in rising order.
  std::vector<int> reached;
  EventId cause;  // its last change

  bool operator==(const Tally&) const = default;
  static constexpr void fields(auto&& field) {
    field("value", &Tally::value, between(-kMaxCount, kMaxCount));
    field("reached", &Tally::reached, between(0, 1 << 20));
    field("cause", &Tally::cause, kUnhashed);
  }
};

// Who has a zone to itself.
struct Hold {
  SeatSet team;  // Empty while the zone is empty or contested.
  int ticks = 0;

  bool operator==(const Hold&) const = default;
  static constexpr void fields(auto&& field) {
    field("team", &Hold::team, kAnyValue);
    field("ticks", &Hold::ticks, between(0, kMaxCount));
  }
};

struct TriggerState {
  int firings = 0;
  // The subjects that had entered when it was last judged, in rising order. It fires only for newcomers.
  std::vector<ThingId> inside;

  bool operator==(const TriggerState&) const = default;
  static constexpr void fields(auto&& field) {
    field("firings", &TriggerState::firings, between(0, kMaxCount));
    field("inside", &TriggerState::inside, kAnyValue);
  }
};

}  // namespace sortie::sim
