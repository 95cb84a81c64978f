#include "match/session.h"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "match/roster.h"
#include "match/saving.h"

namespace sortie::match {

Session::Session(std::string match_name, Settings base, Services outside)
    : name(std::move(match_name)),
      services(std::move(outside)),
      playlist(std::move(base)),
      settings(playlist.settings_of(0, playlist.base().stage->setup.seed)),
      seating(settings),
      round(std::in_place, round_context(), services.make_secret()) {}

std::uint32_t Session::random_seed() const {
  return static_cast<std::uint32_t>(std::hash<std::string>{}(services.make_secret()));
}

void Session::welcome(Connection& connection, wire::Time now) {
  Member& member = connection.member();
  v1::Envelope message;
  if (std::exchange(member.missed_result, false) && round->state() < Round::State::Saving) {
    *message.mutable_finish() = last_result;
    connection.link().send(wire::frames_of(message));
  }
  connection.send_welcome(round->id());
  *message.mutable_roster() = make_roster(*this, now);
  connection.link().send(wire::frames_of(message));
  send_keyframe(connection, /*after_welcome=*/true);
  if (!storage_warning.empty()) connection.notify(storage_warning, now);
}

void Session::send_keyframe(Connection& connection, bool after_welcome) {
  connection.send_keyframe(round->timeline(), after_welcome);
  if (connection.subscription().scores) connection.link().send(round->scores());
  if (round->state() != Round::State::Ended) return;
  v1::Envelope message;
  *message.mutable_finish() = last_result;
  connection.link().send(wire::frames_of(message));
  connection.member().missed_result = false;
}

void Session::disconnect(const Connection& connection, wire::Time now) {
  Member& member = connection.member();
  if (connection.plays) {
    member.playing = false;
    member.away_since = clock.read(now);
    round->note_seating(now);
    if (member.seated() && round->state() <= Round::State::Running)
      services.log(fmt::format("{} has gone from seat {}", member.name, member.seat));
  }
  --member.connections;
  member.disconnected_at = now;
  member.chat_seen = chat.count();
  connections.erase(connection);
  note_change();
}

// The server may not have noticed yet that the old connection is dead.
void Session::make_player(Connection& connection, wire::Time now) {
  Member& member = connection.member();
  if (const Connection* old = connections.player_of(member); old != nullptr && old != &connection) {
    old->link().refuse({v1::Error::REPLACED, member.has_secret
                                                 ? "this player has joined again from elsewhere"
                                                 : "another connection has taken this seat with its token"});
    disconnect(*old, now);
  }
  connection.plays = connection.has_played = member.playing = true;
}

void Session::make_spectator(Member& member) {
  if (Connection* const connection = connections.player_of(member)) connection->plays = false;
  member.playing = false;
  if (member.seated()) seating.vacate(member.seat);
}

void Session::remove(Member& member, const wire::ProtocolError& error, wire::Time now) {
  services.log(fmt::format("{} is dropped: {}", member.name, error.what()));
  while (const Connection* connection = connections.any_of(member)) {
    connection->link().refuse(error);
    disconnect(*connection, now);
  }
  member.removed = true;
  make_spectator(member);
  apply_seating(now);
}

void Session::take_seat(Member& member, Connection* connection, const v1::TakeSeat& place, bool ordered,
                        wire::Time now) {
  if (place.has_watch()) {
    make_spectator(member);
  } else {
    if (place.place_case() == v1::TakeSeat::PLACE_NOT_SET)
      throw wire::ProtocolError(v1::Error::INVALID, "name a seat or a team, or ask to watch");
    const bool on_team =
        place.has_team() && member.seated() && std::cmp_equal(seating.team_of(member.seat), place.team());
    const int seat = on_team            ? member.seat
                     : place.has_team() ? seating.choose_seat_on(place.team())
                                        : seating.check_seat(place.seat());
    if (ordered) {
      seating.move(member, seat);
    } else if (!seating.request_move(member, seat)) {
      connections.announce(
          fmt::format("{} asks to swap seats with {}.", member.name, seating[seat].player->name), now, seat);
    }
    if (connection != nullptr) make_player(*connection, now);
  }
  apply_seating(now);
}

void Session::apply_seating(wire::Time now) {
  if (round->in_play()) seating.fill();
  for (Connection& connection : connections) {
    if (round->state() == Round::State::Waiting && connection.plays && connection.member().waiting() &&
        seating.has_room()) {
      seating.put_with_team(connection.member(), seating.choose_seat(std::nullopt, /*started=*/true));
    }
  }
  round->note_seating(now);
  note_change();
  for (Connection& connection : connections) {
    if (!connection.needs_welcome()) continue;
    if (connection.seat() != sim::kNone) round->forget_inputs(connection.seat());
    if (connection.flow() != Connection::Flow::Behind) welcome(connection, now);
  }
}

void Session::require_lobby(wire::Time now) {
  if (round->state() == Round::State::Ended) open_next_round(now);
  if (round->state() != Round::State::Waiting)
    throw wire::ProtocolError(v1::Error::OUT_OF_TURN, "that can be done only between rounds");
}

void Session::open_next_round(wire::Time now) {
  if (!closing_reason.empty()) throw wire::ProtocolError(v1::Error::CLOSED, closing_reason);
  standings = last_result.standings();
  ++round_number;
  for (int seat = 0; seat < seating.size(); ++seat) {
    const Member* const player = seating[seat].player;
    if (player == nullptr) continue;
    seating.set_ready(seat, false);
    seating.set_held_over(seat, true);
    const bool may_return =
        player->has_secret && clock.read(now) < player->away_since + settings.timeouts.away;
    if (!player->playing && !may_return) seating.vacate(seat);
  }
  members.forget_absent(/*round_over=*/true);
  open_lobby(random_seed(), now);
}

void Session::open_lobby(std::uint64_t seed, wire::Time now) {
  if (earlier_ids.size() == kMaxEarlierIds) earlier_ids.pop_front();
  earlier_ids.push_back(round->id());
  settings = playlist.settings_of(round_number, seed);
  seating.arrange(settings);
  round.emplace(round_context(), services.make_secret());
  lobby.reopen();
  for (Connection& connection : connections) connection.rewind();
  apply_seating(now);
}

void Session::start_round(wire::Time now) {
  for (Member& member : members) member.away_since = clock.read(now);
  seating.fill();
  lobby.reopen();
  budget = TickBudget(services.tick_budget);
  round->start(name, now);
  note_change();
}

// The result is saved before the recording is closed, so that a kill between the two cannot lose it.
void Session::end_round(const std::string& reason, wire::Time now) {
  clock.set_paused(false, now);
  last_result_id = round->id();
  last_result = round->end(reason, standings);
  for (Member& member : members) member.missed_result = member.has_secret && member.seated();
  save();
  round->close_recording(reason, now);
}

void Session::finish_round(const std::string& recording, const std::string& sha256, wire::Time now) {
  round->finish();
  services.release_recording();
  last_result.set_recording(recording);
  last_result.set_sha256(sha256);
  note_change();
  v1::Envelope message;
  *message.mutable_roster() = make_roster(*this, now);
  connections.broadcast(wire::frames_of(message), now);
  *message.mutable_finish() = last_result;
  const wire::Frames result = wire::frames_of(message);
  for (Connection& connection : connections) {
    const bool sent = connection.flow() == Connection::Flow::Following && connection.send(result, now);
    connection.member().missed_result = !sent && connection.member().has_secret;
  }
}

void Session::set_paused(bool paused, wire::Time now) {
  clock.set_paused(paused, now);
  if (round->in_play()) round->restart_clock(now);
  note_change();
}

void Session::save() {
  if (!services.save) return;
  if (!std::exchange(playlist_saved, true)) services.save(SavedPart::Settings, encode_playlist(playlist));
  if (std::string state = encode_state(*this); state != saved_state) {
    saved_state = state;
    services.save(SavedPart::State, std::move(state));
  }
}

}  // namespace sortie::match
