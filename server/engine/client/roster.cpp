#include "client/roster.h"

#include <algorithm>
#include <string>
#include <vector>

#include "codec/teams.h"
#include "sim/core/ids.h"
#include "text/text.h"
#include "wire/framing.h"

namespace sortie::client {
namespace {

Place read_place(const v1::Place& place, std::uint32_t seats) {
  const bool known = v1::Occupant_IsValid(place.occupant());  // The two enumerations are numbered alike.
  const bool swapping = place.has_wants_seat() && place.wants_seat() < seats;
  return {.occupant = known ? static_cast<Occupant>(place.occupant()) : Occupant::Nobody,
          .name = text::printable(place.name()),
          .ready = place.ready(),
          .late_ticks = place.late_ticks(),
          .id = text::printable(place.id()),
          .team = static_cast<int>(place.team()),
          .wants_seat = swapping ? std::optional<int>(place.wants_seat()) : std::nullopt};
}

Member read_member(const v1::Member& member, std::uint32_t seats) {
  return {.id = text::printable(member.id()),
          .name = text::printable(member.name()),
          .seat = member.has_seat() && member.seat() < seats ? static_cast<int>(member.seat()) : sim::kNone,
          .waiting = member.waiting(),
          .muted = member.muted(),
          .away = member.away()};
}

}  // namespace

const Member* Roster::find_member(std::string_view id) const {
  const auto found = std::ranges::find(members, id, &Member::id);
  return found == members.end() ? nullptr : &*found;
}

const Team& Roster::team_named(std::string_view name) const {
  std::vector<std::string> names(teams.size());
  std::ranges::transform(teams, names.begin(), &Team::name);
  return teams[codec::find_team(names, name)];
}

Roster read_roster(const v1::Roster& message, wire::Time now) {
  if (!(message.tick_rate() >= wire::kMinTickRate && message.tick_rate() <= wire::kMaxTickRate) ||
      message.places_size() > sim::kMaxSeats) {
    throw wire::ProtocolError(v1::Error::INVALID, "a roster has an impossible tick rate or number of seats");
  }
  Roster roster{
      .match = text::printable(message.match()),
      .mission = text::printable(message.mission()),
      .rules = text::printable(message.rules()),
      .pacing = message.pacing() == v1::PACING_LOCKSTEP ? wire::Pacing::Lockstep : wire::Pacing::Realtime,
      .tick_rate = message.tick_rate(),
      .spectators = static_cast<int>(message.spectators()),
      .paused = message.paused(),
      .host = text::printable(message.host()),
      .goal = text::printable(message.goal()),
      .closed = message.closed(),
      .round = message.round()};
  if (message.has_countdown()) roster.starts_at = now + std::chrono::milliseconds(message.countdown());
  if (message.phase() == v1::PHASE_RUNNING) roster.phase = wire::MatchPhase::Running;
  if (message.phase() == v1::PHASE_ENDED) roster.phase = wire::MatchPhase::Ended;
  for (const v1::Place& place : message.places())
    roster.places.push_back(read_place(place, message.places_size()));
  for (const v1::Member& member : message.members())
    roster.members.push_back(read_member(member, message.places_size()));
  for (const v1::Team& team : message.teams()) {
    roster.teams.push_back(
        {static_cast<int>(team.team()), text::printable(team.name()), text::printable(team.emblem())});
  }
  for (const std::string& round : message.playlist()) roster.playlist.push_back(text::printable(round));
  return roster;
}

recording::Lineup lineup_of(const Roster& roster) {
  recording::Lineup lineup;
  for (const Place& place : roster.places) {
    lineup.names.push_back(place.name);
    lineup.late_ticks.push_back(place.late_ticks);
  }
  return lineup;
}

}  // namespace sortie::client
