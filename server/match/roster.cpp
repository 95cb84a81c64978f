#include "match/roster.h"

#include <algorithm>
#include <string>
#include <utility>

#include "codec/teams.h"
#include "match/request.h"
#include "mission/parse.h"

namespace sortie::match {
namespace {

constexpr int kMaxListedSpectators = 64;

v1::Phase phase_of(Round::State state) {
  if (state < Round::State::Running) return v1::PHASE_LOBBY;
  return state < Round::State::Ended ? v1::PHASE_RUNNING : v1::PHASE_ENDED;
}

// The seed is there only if it was asked for, since sending it back would ask for it.
void write_settings(const Settings& settings, v1::CreateMatch& out) {
  const sim::Stage& stage = *settings.stage;
  const sim::Game& game = stage.game();
  encode({.choices = {.ruleset = stage.setup.ruleset,
                      .seed = settings.request.choices.seed,
                      .ticks = game.time_limit,
                      .mode = game.mode,
                      .crew = game.crew,
                      .goal = game.goal,
                      .lives = game.lives,
                      .score_limit = game.score_limit,
                      .level = game.level,
                      .friendly_fire = game.friendly_fire,
                      .seeded_start = game.seeded_start,
                      .missiles = game.missiles,
                      .wounded = game.wounded,
                      .protection = game.protection,
                      .switches = stage.mission().switches},
          .seats = stage.seats(),
          .pacing = settings.pacing,
          .tick_rate = settings.tick_rate,
          .bots = settings.bots,
          .fill = settings.fill,
          .skill = settings.skill},
         out);
  if (std::ranges::count(mission::builtin_names(), stage.mission().name) > 0)
    out.set_mission(stage.mission().name);
}

void write_places(const Session& session, v1::Roster& out) {
  const recording::Lineup& lineup = session.round->lineup();
  for (int seat = 0; seat < session.seating.size(); ++seat) {
    const Seating::Slot& slot = session.seating[seat];
    v1::Place& place = *out.add_places();
    place.set_occupant(slot.occupant());
    place.set_name(lineup.names[seat]);
    place.set_ready(slot.ready);
    place.set_late_ticks(lineup.late_ticks[seat]);
    place.set_team(session.seating.team_of(seat));
    if (slot.player != nullptr) place.set_id(slot.player->id());
    if (slot.wants != sim::kNone) place.set_wants_seat(slot.wants);
  }
}

void write_members(const Members& members, v1::Roster& out) {
  int spectators = 0;
  for (const Member& member : members) {
    const bool is_host = member.key == members.host();
    if (is_host) out.set_host(member.id());
    if (member.seated() || is_host || (member.present() && ++spectators <= kMaxListedSpectators))
      *out.add_members() = describe_member(member);
  }
}

}  // namespace

v1::Member describe_member(const Member& member) {
  v1::Member out;
  out.set_id(member.id());
  out.set_name(member.name);
  if (member.seated()) out.set_seat(member.seat);
  out.set_waiting(member.waiting());
  out.set_muted(member.muted);
  out.set_away(member.seated() ? !member.playing : member.connections == 0);
  return out;
}

v1::Roster make_roster(const Session& session, wire::Time now) {
  const Settings& settings = session.settings;
  const sim::Stage& stage = *settings.stage;
  v1::Roster roster;
  roster.set_match(session.name);
  roster.set_match_id(session.round->id());
  roster.set_phase(phase_of(session.round->state()));
  roster.set_pacing(wire::encode(settings.pacing));
  roster.set_tick_rate(settings.tick_rate);
  roster.set_mission(sanitize(stage.mission().name, wire::kMaxMatchNameBytes));
  roster.set_rules(std::string(sim::rules_name(stage.setup)));
  roster.set_mode(std::string(sim::name_of(stage.game().mode)));
  roster.set_seed(stage.setup.seed);
  roster.set_tick(session.round->world().tick);
  roster.set_time_limit(stage.game().time_limit);
  roster.set_fill(settings.fill);
  roster.set_paused(session.clock.paused());
  roster.set_closed(session.access.locked());
  roster.set_spectators(session.connections.spectators());
  roster.set_round(session.round_number);
  for (std::string& entry : session.playlist.describe()) roster.add_playlist(std::move(entry));
  if (const wire::Time end = session.lobby.countdown_end(); end != wire::kNever) {
    const wire::Duration left = std::max(end - session.clock.read(now), wire::Duration{});
    roster.set_countdown(std::chrono::ceil<std::chrono::milliseconds>(left).count());
  }
  write_settings(settings, *roster.mutable_settings());
  roster.set_goal(codec::goal_text(stage));
  codec::add_teams(stage, roster);
  write_places(session, roster);
  write_members(session.members, roster);
  return roster;
}

}  // namespace sortie::match
