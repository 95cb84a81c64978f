// Whether a trigger's firing is good or bad for a pilot, found by following its actions to a win, a loss or
// points. Nothing here knows any game: this is how bots play a mission that they have never seen.
#pragma once

#include <bitset>
#include <vector>

#include "pilot/allowance.h"
#include "pilot/context.h"
#include "sim/mission/validate.h"

namespace sortie::pilot {

// Whom a firing is for. Where that is everybody, it is Us.
enum class Actors : std::int8_t { Them = -1, Nobody = 0, Us = 1 };

class Stakes {
 public:
  Stakes(const PilotContext& me, Allowance& allowance)
      : me_(me), triggers_(me.stage.objectives.triggers), allowance_(allowance) {}

  // Above 0 if the pilot wants it to fire for these actors, and below if it wants to prevent that.
  [[nodiscard]] int of(int trigger, Actors actors);

  [[nodiscard]] Actors actors_of_side(int side) const;

 private:
  int of_trigger(int trigger, Actors actors);
  int of_count(const sim::StagedTrigger& by, const sim::StagedAction& count, Actors actors);

  const PilotContext& me_;
  const std::vector<sim::StagedTrigger>& triggers_;
  Allowance& allowance_;
  std::bitset<sim::kMaxTriggers> visited_;
};

}  // namespace sortie::pilot
