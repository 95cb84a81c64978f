#include "match/joining.h"

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "text/text.h"

namespace sortie::match {
namespace {

struct Identity {
  std::string key;
  std::string token;  // Of a client with no secret.
};

// A token comes first, since it may claim a seat from before its client had a secret.
Identity identify(Session& session, const v1::Hello& hello) {
  const std::string& id = hello.match_id();
  const bool has_token = hello.role() == v1::ROLE_PLAYER && !hello.token().empty();
  const Member* const holder = has_token ? session.members.find(player_key(hello.token())) : nullptr;
  const bool claims_seat = holder != nullptr && holder->present();
  const bool carries_over =
      (claims_seat || !hello.secret().empty()) && std::ranges::count(session.earlier_ids, id) > 0;
  if (!id.empty() && id != session.round->id() && !carries_over) {
    throw wire::ProtocolError(v1::Error::NOT_FOUND,
                              fmt::format("that match of {} is over", text::quote(session.name)));
  }
  if (claims_seat) return {holder->key, hello.token()};
  if (!hello.secret().empty()) return {player_key(hello.secret())};
  if (has_token) throw wire::ProtocolError(v1::Error::WRONG_TOKEN, "the token is for no seat of this match");
  const std::string token = session.services.make_secret();
  return {player_key(token), token};
}

// A person who has a seat comes back to read the result. Anyone else comes for another round.
bool opens_next_round(const Session& session, const v1::Hello& hello, const Member* member) {
  return session.round->state() == Round::State::Ended && hello.match_id().empty() &&
         session.seating.capacity() > 0 && (member == nullptr || !member->seated() || hello.easy());
}

// sim::kNone if it is to wait for the next round.
int choose_newcomers_seat(const Session& session, const v1::Hello& hello, const Member* member) {
  const Round::State state = session.round->state();
  const bool may_wait = !hello.secret().empty();
  if (state > Round::State::Running && session.seating.capacity() > 0) {
    if (may_wait && !hello.easy()) return sim::kNone;
    throw wire::ProtocolError(v1::Error::TAKEN, "the match has just ended");
  }
  if (member != nullptr && !hello.match_id().empty() && !session.seating.has_room()) return sim::kNone;
  const int seat = session.seating.choose_seat(hello.has_seat() ? std::optional(hello.seat()) : std::nullopt,
                                               /*started=*/state != Round::State::Waiting);
  if (session.round->takes_newcomers()) return seat;
  if (may_wait) return sim::kNone;
  throw wire::ProtocolError(v1::Error::TAKEN,
                            "lives are limited, so nobody can join before the next round, but you can watch");
}

// Throws wire::ProtocolError if there is no such team, or no room on it.
std::optional<int> wanted_team(const Seating& seating, const v1::Hello& hello) {
  if (hello.team().empty() || hello.has_seat()) return std::nullopt;
  return seating.team_of(seating.choose_seat_on(seating.team_named(hello.team())));
}

std::string default_name(const v1::Hello& hello, int seat) {
  if (hello.role() != v1::ROLE_PLAYER) return "spectator";
  const char* const noun = hello.easy() ? "bot" : "player";
  return seat == sim::kNone ? noun : fmt::format("{} {}", noun, seat);
}

}  // namespace

void admit(Session& session, const std::shared_ptr<wire::Link>& link, const v1::Hello& hello,
           const Address& address, wire::Time now) {
  const Identity identity = identify(session, hello);
  const bool has_secret = identity.token.empty();
  const bool plays = hello.role() == v1::ROLE_PLAYER;
  const Member* known = session.members.find(identity.key);
  session.access.check(
      {.id = identity.key.substr(0, kIdDigits),
       .has_secret = has_secret,
       .known = (known != nullptr && !known->removed) || identity.key == session.members.owner(),
       .address = address},
      now);
  const Subscription subscription = read_subscription(hello.subscription());
  if (plays && opens_next_round(session, hello, known)) session.open_next_round(now);
  RulesVersions(hello).check(session.settings.stage->rules_version());

  Member* const found = session.members.find(identity.key);
  const bool returns = found != nullptr && found->seated();
  const int new_seat = plays && !returns ? choose_newcomers_seat(session, hello, found) : sim::kNone;
  const std::optional<int> team = plays && !returns ? wanted_team(session.seating, hello) : std::nullopt;

  // Nothing is refused from here on.
  Member& member = found != nullptr ? *found : session.members.add(identity.key, has_secret);
  const bool flies_elsewhere = !plays && member.present();
  if (!flies_elsewhere) member.easy = hello.easy();
  member.has_secret |= has_secret;  // A claim that was restored by itself does not say.
  member.address = address;
  if (plays && !returns) member.team = team;
  if (new_seat != sim::kNone) session.seating.put_with_team(member, new_seat);
  const bool keeps_name = !member.name.empty() && (!hello.match_id().empty() || hello.name().empty() ||
                                                   flies_elsewhere || member.muted);
  session.members.give_name(member, keeps_name ? member.name : hello.name(),
                            default_name(hello, member.seat));
  session.members.note_connected(member);

  const bool from_earlier_round = !hello.match_id().empty() && hello.match_id() != session.round->id();
  if (from_earlier_round && hello.match_id() == session.last_result_id) member.missed_result = has_secret;
  if (hello.match_id().empty() && hello.easy()) member.missed_result = false;
  const std::uint64_t first_unseen = hello.match_id().empty() ? 0
                                     : member.connections > 1 ? session.chat.count()
                                                              : member.chat_seen;

  Connection& connection =
      session.connections.add(Connection(link, member, hello, subscription, identity.token, now));
  if (from_earlier_round) connection.rewind();
  if (plays) session.make_player(connection, now);
  if (plays && member.seated()) {
    session.services.log(
        fmt::format("{} {} seat {}", member.name, returns ? "is back in" : "takes", member.seat));
  }
  session.members.elect_host(now);
  session.apply_seating(now);
  if (has_secret) session.chat.replay(connection, first_unseen, now);
  if (plays && member.waiting())
    connection.notify("You are watching until a seat is free in the next round.", now);
}

}  // namespace sortie::match
