#include "match/saving.h"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "codec/parse.h"
#include "codec/state.h"
#include "match/request.h"
#include "saved.pb.h"

namespace sortie::match {
namespace {

template <typename Message>
Message parse_saved(const std::string& bytes) {
  Message message;
  if (bytes.empty() || !codec::parse(bytes, message))
    throw std::invalid_argument("what the match saved is damaged");
  return message;
}

Request decode_saved_request(const v1::CreateMatch& message) {
  try {
    std::vector<std::string> warnings;
    return decode_request(message, warnings);
  } catch (const wire::ProtocolError& error) {
    throw std::invalid_argument(error.what());
  }
}

void encode_member(const Member& member, saved::Member& out) {
  out.set_key(member.key);
  out.set_has_secret(member.has_secret);
  out.set_easy(member.easy);
  out.set_name(member.name);
  out.set_address(member.address.text);
  if (member.seated()) out.set_seat(member.seat);
  if (member.team) out.set_team(*member.team);
  out.set_flew(member.flew);
  out.set_muted(member.muted);
  out.set_removed(member.removed);
  out.set_missed_result(member.missed_result);
}

Member& restore_member(Session& session, const saved::Member& in, wire::Time now) {
  if (Member* const known = session.members.find(in.key())) return *known;
  Member& member = session.members.add(in.key(), in.has_secret());
  member.easy = in.easy();
  member.address.text = in.address();
  if (in.has_team()) member.team = static_cast<int>(in.team());
  member.flew = in.flew();
  member.muted = in.muted();
  member.removed = in.removed();
  member.missed_result = in.missed_result();
  member.disconnected_at = member.away_since = now;
  session.members.give_name(member, in.name(), "player");
  return member;
}

// The two parts are written one after the other, so the seats may be those of other settings: `arrange` fits
// them.
void restore_people(Session& session, const saved::State& state, wire::Time now) {
  Seating& seating = session.seating;
  seating.arrange(session.settings);
  const auto exists = [&](std::uint32_t seat) { return std::cmp_less(seat, seating.size()); };
  for (int seat = 0; seat < seating.size(); ++seat) seating.vacate(seat);
  for (const std::uint32_t seat : state.fixed_bots())
    if (exists(seat)) seating.put(Seating::Bot::Fixed, static_cast<int>(seat));
  for (const std::uint32_t seat : state.added_bots())
    if (exists(seat)) seating.put(Seating::Bot::Added, static_cast<int>(seat));
  for (const saved::Member& saved : state.members()) {
    Member& member = restore_member(session, saved, now);
    const std::optional<int> team = member.team;
    if (saved.has_seat() && exists(saved.seat())) seating.put(member, static_cast<int>(saved.seat()));
    if (team) member.team = team;
  }
  seating.arrange(session.settings);

  session.members.set_owner(state.owner());
  session.members.restore_host(state.host());
  for (const v1::Ban& ban : state.bans())
    if (session.access.bans().size() < Access::kMaxBans) session.access.ban(ban);
  session.access.set_locked(state.locked());
}

// `over` says that the saved round is not the one to go on with.
void restore_history(Session& session, const saved::State& state, bool over) {
  const bool counted = over && state.last_result_id() == state.round_id();
  session.round_number = state.round_number() + (counted ? 1 : 0);
  session.standings = counted ? state.last_result().standings() : state.standings();
  session.earlier_ids.assign(state.earlier_ids().begin(), state.earlier_ids().end());
  if (over) session.earlier_ids.push_back(state.round_id());
  while (session.earlier_ids.size() > Session::kMaxEarlierIds) session.earlier_ids.pop_front();
  session.last_result_id = state.last_result_id();
  session.last_result = state.last_result();
}

// They are written as each seat changes hands, and so may be newer than the state.
void restore_claims(Session& session, const Claims& claims, const recording::Lineup& lineup, wire::Time now) {
  Seating& seating = session.seating;
  for (int seat = 0; seat < seating.size() && seat < std::ssize(claims); ++seat) {
    if (seating[seat].bot == Seating::Bot::Fixed) continue;
    if (claims[seat].empty() || claims[seat] == kAddedBotClaim) {
      seating.put(claims[seat].empty() ? Seating::Bot::None : Seating::Bot::Added, seat);
      continue;
    }
    saved::Member claimant;
    claimant.set_key(claims[seat]);
    if (seat < std::ssize(lineup.names))
      claimant.set_name(sanitize(lineup.names[seat], wire::kMaxPlayerNameBytes));
    seating.put(restore_member(session, claimant, now), seat);
  }
}

}  // namespace

std::string encode_playlist(const Playlist& playlist) {
  const Settings& base = playlist.base();
  saved::Playlist out;
  codec::encode(base.stage->setup, *out.mutable_setup());
  encode({.pacing = base.pacing,
          .tick_rate = base.tick_rate,
          .bots = base.bots,
          .fill = base.fill,
          .skill = base.skill},
         *out.mutable_settings());
  encode(base.request, *out.mutable_request());
  out.set_uploaded(base.request.uploaded);
  for (std::uint32_t round = 0; round < base.request.playlist.size(); ++round)
    if (const auto& mission = base.request.playlist[round].mission)
      codec::encode(sim::make_setup(*mission, sim::Ruleset::Fair, 1, 0), (*out.mutable_missions())[round]);
  return out.SerializeAsString();
}

Settings decode_playlist(const std::string& bytes, const Timeouts& timeouts) {
  const auto in = parse_saved<saved::Playlist>(bytes);
  Settings base{.stage = codec::decode_stage(in.setup()), .timeouts = timeouts};
  base = change_settings(base, decode_saved_request(in.settings()));
  base.request = decode_saved_request(in.request());
  base.request.uploaded = in.uploaded();
  for (const auto& [round, setup] : in.missions()) {
    if (round >= base.request.playlist.size()) throw std::invalid_argument("a saved mission is of no round");
    base.request.playlist[round].mission =
        std::make_shared<const sim::Mission>(codec::decode_stage(setup)->mission());
  }
  check_playlist(base);
  return base;
}

std::string encode_state(const Session& session) {
  saved::State out;
  out.set_round_id(session.round->id());
  out.set_round_number(session.round_number);
  out.set_seed(session.settings.stage->setup.seed);
  out.set_started(session.round->state() != Round::State::Waiting);
  out.mutable_earlier_ids()->Add(session.earlier_ids.begin(), session.earlier_ids.end());
  for (const Member& member : session.members)
    if (member.has_secret || member.seated()) encode_member(member, *out.add_members());
  for (int seat = 0; seat < session.seating.size(); ++seat) {
    if (session.seating[seat].bot == Seating::Bot::Fixed) out.add_fixed_bots(seat);
    if (session.seating[seat].bot == Seating::Bot::Added) out.add_added_bots(seat);
  }
  out.set_owner(session.members.owner());
  out.set_host(session.members.host());
  out.mutable_bans()->Add(session.access.bans().begin(), session.access.bans().end());
  out.set_locked(session.access.locked());
  out.set_paused(session.clock.paused());
  out.set_paused_by_admin(session.paused_by_admin);
  *out.mutable_standings() = session.standings;
  out.set_last_result_id(session.last_result_id);
  *out.mutable_last_result() = session.last_result;
  return out.SerializeAsString();
}

void restore_lobby(Session& session, const std::string& state, wire::Time now) {
  const auto in = parse_saved<saved::State>(state);
  restore_history(session, in, /*over=*/in.started());
  const bool same_round = session.round_number == in.round_number();
  session.settings =
      session.playlist.settings_of(session.round_number, same_round ? in.seed() : session.random_seed());
  restore_people(session, in, now);
  session.round.emplace(session.round_context(),
                        in.started() ? session.services.make_secret() : in.round_id());
}

void restore_round(Session& session, Settings settings, Unfinished unfinished, wire::Time now) {
  session.settings = std::move(settings);
  if (unfinished.saved) {
    const auto in = parse_saved<saved::State>(unfinished.saved->state);
    const bool same_round = in.round_id() == unfinished.id;
    restore_history(session, in, /*over=*/!same_round);
    restore_people(session, in, now);
    session.clock.set_paused(same_round && in.paused(), now);
    session.paused_by_admin = in.paused_by_admin();
    if (session.last_result_id == unfinished.id) {  // Its end is to be played again.
      session.last_result_id.clear();
      for (Member& member : session.members) member.missed_result = false;
    }
  }
  restore_claims(session, unfinished.claims, unfinished.lineup, now);
  session.seating.fill();
  session.round.emplace(session.round_context(), std::move(unfinished.id), std::move(unfinished.world),
                        std::move(unfinished.lineup), std::move(unfinished.writer));
}

}  // namespace sortie::match
