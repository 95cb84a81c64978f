#include "match/lobby.h"

#include <algorithm>

namespace sortie::match {

wire::Time Lobby::start_time(const Round& round, const Seating& seating, const Timeouts& timeouts,
                             wire::Time now) {
  if (round.state() == Round::State::Waiting) {
    if (!seating.can_start()) return wire::kNever;
    return starts_.take(now) ? now : starts_.ready_at();
  }
  if (round.state() != Round::State::Resuming) return wire::kNever;
  if (seating.count(v1::OCCUPANT_PLAYER) > 0)
    resume_deadline_ = std::min(resume_deadline_, now + timeouts.regroup);
  return seating.count(v1::OCCUPANT_AWAY) > 0 && !round.world().over() ? std::max(resume_deadline_, now)
                                                                       : now;
}

}  // namespace sortie::match
