#include "client/roster.h"

#include "sim/core/ids.h"
#include "text/text.h"
#include "wire/framing.h"

namespace sortie::client {

Roster read_roster(const v1::Roster& message) {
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
      .paused = message.paused()};
  if (message.phase() == v1::PHASE_RUNNING) roster.phase = wire::Phase::Running;
  if (message.phase() == v1::PHASE_ENDED) roster.phase = wire::Phase::Ended;
  for (const v1::Place& place : message.places()) {
    const bool known = v1::Occupant_IsValid(place.occupant());  // The two enumerations are numbered alike.
    roster.places.push_back({.occupant = known ? static_cast<Occupant>(place.occupant()) : Occupant::Nobody,
                             .name = text::printable(place.name()),
                             .ready = place.ready(),
                             .late_ticks = place.late_ticks()});
  }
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
