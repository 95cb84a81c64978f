// A mission's objectives with their names resolved to indices, or kNone.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/mission/objectives.h"

namespace sortie::sim {

// A placement that the rules keep track of, since it is in a group or can be carried. It has at most one
// living thing at a time, whose id is at the same index of State::members.
struct StagedMember {
  int placement = 0;  // in Mission::things
  int kind = 0;
  int side = kNeutral;
  int group = kNone;
};

struct Group {
  std::string name;
  std::vector<int> members;
};

// Its `scope` is Seat where the mission says Side and the mode is free-for-all.
struct StagedCounter : Counter {
  int first_tally =
      0;  // In State::tallies, where it has one for the match, for each side from 0, or each seat.
  int tallies = 0;
  std::optional<int> target;  // the value at which a trigger ends the game
};

struct StagedAction : Action {
  int counter_index = kNone;
  int group_index = kNone;
};

struct StagedTrigger : Trigger {
  std::vector<int> zones;       // in Mission::zones
  std::vector<int> members;     // those of its `group`, `kind` and `side`, for Enter and Clear
  bool watches_planes = false;  // for Enter, rather than those members
  int group_index = kNone;
  int kind_index = kNone;
  int carried_group = kNone;
  int counter_index = kNone;
  std::vector<StagedAction> actions;
};

struct Objectives {
  std::vector<StagedMember> members;
  std::vector<Group> groups;
  // Both in the mission's order.
  std::vector<StagedCounter> counters;
  std::vector<StagedTrigger> triggers;
  std::vector<int> held_zones;  // those that a Hold trigger watches
  int tallies = 0;
  bool has_pickups = false;
  bool in_use = false;  // False if a tick has nothing to do about any of this.
};

struct Stage;

// The stage needs its setup, its kinds and its sides.
Objectives make_objectives(const Stage& stage);

}  // namespace sortie::sim
