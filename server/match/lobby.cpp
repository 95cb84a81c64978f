#include "match/lobby.h"

#include <algorithm>

namespace sortie::match {
namespace {

struct Votes {
  int voters = 0;  // Easy players have no say,
  int ready = 0;
  bool asked = false;  // though they may ask for a start.
  bool any_person = false;
  bool any_held_over = false;
  wire::Time changes_at = wire::kNever;
};

Votes count_votes(const Seating& seating, wire::Time now) {
  Votes votes;
  for (const Seating::Slot& slot : seating) {
    const Member* const player = slot.player;
    if (player == nullptr) continue;
    if (!player->playing) {
      const wire::Time grace_end = player->away_since + Lobby::kAwayGrace;
      if (!player->is_person() || now >= grace_end) continue;
      votes.changes_at = std::min(votes.changes_at, grace_end);
    }
    votes.voters += player->easy ? 0 : 1;
    votes.ready += !player->easy && slot.ready ? 1 : 0;
    votes.asked |= slot.ready && player->playing;
    votes.any_person |= player->is_person();
    votes.any_held_over |= slot.held_over;
  }
  return votes;
}

// Empty if the round is not to start as things stand.
std::optional<wire::Duration> start_delay(const Votes& votes, bool full) {
  if (full && !votes.any_person && !votes.any_held_over) return wire::Duration{};
  if (!votes.asked || 2 * votes.ready < votes.voters) return std::nullopt;
  if (votes.ready == votes.voters) return votes.any_held_over ? Lobby::kCountdown : wire::Duration{};
  return 2 * votes.ready > votes.voters ? Lobby::kCountdown : Lobby::kLongCountdown;
}

}  // namespace

void Lobby::reopen() {
  ordered_ = false;
  countdown_end_ = wire::kNever;
}

wire::Time Lobby::start_time(const Seating& seating, wire::Time now) {
  const Votes votes = count_votes(seating, now);
  const std::optional<wire::Duration> delay =
      ordered_ ? wire::Duration{}
               : start_delay(votes, seating.count(v1::OCCUPANT_PLAYER) == seating.capacity());
  countdown_end_ = delay ? std::min(countdown_end_, now + *delay) : wire::kNever;
  if (now < countdown_end_) return std::min(countdown_end_, votes.changes_at);
  if (!starts_.take(now)) return starts_.ready_at();
  reopen();
  return now;
}

wire::Time Lobby::resume_time(const Seating& seating, wire::Duration regroup, wire::Time now) {
  if (seating.count(v1::OCCUPANT_PLAYER) > 0) regroup_end_ = std::min(regroup_end_, now + regroup);
  return ordered_ || seating.count(v1::OCCUPANT_AWAY) == 0 ? now : std::max(regroup_end_, now);
}

}  // namespace sortie::match
