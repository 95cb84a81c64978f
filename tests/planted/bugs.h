// The bugs that plant.py writes into a copy of the simulation, and the switch that chooses among them.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/world/schedule.h"

namespace sortie::planted {

enum class Bug : std::uint8_t {
  None,
  // The outcome depends on the order of a list.
  FirstHitTakesTheCredit,
  LastHitSetsTheDamage,
  PushesAreAveraged,
  StruckThingsStrikeNothing,
  OneShotIsFiredATick,
  GunAimsAtTheLastPlane,
  FirstVictimShieldsTheRest,
  DebrisSeedCountsPieces,
  LayoutSeedCountsEvents,
  // It depends on a label.
  OlderThingIsUnharmed,
  LowerIdIsUnharmed,
  LowestSeatTakesTheCredit,
  // An invariant breaks.
  MoverIsNotRelinked,
  SleepersAreNotTouched,
  GunsAreNotWoken,
  VictimIsListedTwice,
  DeathIsReportedTwice,
  SleeperIsNotHashed,
  SnapshotForgetsExplosions,
};

inline Bug chosen_bug = Bug::None;

inline bool is(Bug bug) { return chosen_bug == bug; }

// What the rules of the copy were handed, as they took it up, while `is_spying` is set.
struct Handled {
  sim::ChoicePoint point = sim::ChoicePoint::Moves;
  sim::ThingId thing;
  int explosion = sim::kNone;

  bool operator==(const Handled&) const = default;
};

inline bool is_spying = false;
inline std::vector<Handled> handled;

inline void spy(const Handled& item) {
  if (is_spying) handled.push_back(item);
}

}  // namespace sortie::planted
