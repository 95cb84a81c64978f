// Opening a recording, verifying it, showing any tick of it, and making a clip or a flight from it.
#include "entries/recording.h"

#include <algorithm>
#include <memory>
#include <set>

#include "codec/event.h"
#include "codec/scoreboard.h"
#include "codec/state.h"
#include "codec/teams.h"
#include "entries/local_game.h"
#include "recording/analysis/copy.h"
#include "recording/reader.h"
#include "recording/result.h"
#include "replay/take_over.h"
#include "sim/world/hash.h"
#include "text/text.h"
#include "view/view.h"

namespace sortie::web {
namespace {

std::optional<OpenRecording> opened_recording;

// A file's text may be anything, at any length.
std::string shown_text(std::string_view text) {
  constexpr std::size_t kMostBytes = 256;
  return text::printable(text::truncate(text, kMostBytes));
}

codec::Json teams_json(const sim::Stage& stage) {
  std::set<int> numbers;
  for (const sim::Berth& berth : stage.setup.berths)
    if (codec::has_teams(stage)) numbers.insert(berth.team);
  codec::Json teams = codec::Json::array();
  for (const int number : numbers) {
    const codec::TeamStyle style = codec::team_style(number);
    teams.push_back(
        {{"team", number}, {"name", style.name}, {"colour", style.colour}, {"emblem", style.emblem}});
  }
  return teams;
}

// Who is in each seat, and how the teams stand.
void add_seating(const recording::Playback& playback, Reply& reply) {
  const sim::World& world = playback.world();
  codec::Json names = codec::Json::array();
  for (int seat = 0; seat < world.stage->seats(); ++seat) {
    const bool flown = !playback.names()[seat].empty();
    const std::string name = shown_text((flown ? playback.names() : playback.lineup().names)[seat]);
    names.push_back(name.empty() ? codec::seat_name(seat, {}) : name);
  }
  reply.add("names", names);
  v1::Scoreboard board;
  // A team's score owes nothing to the ledger, which an older recording has only if played from its start.
  if (codec::has_teams(*world.stage))
    board = recording::make_scoreboard(world, playback.lineup(), recording::Ledger(world, playback.lineup()));
  reply.add("teamScores", board.teams());
}

void add_view(const recording::Playback& playback, Reply& reply) {
  v1::View view;
  view::write_view(playback.world(), view);
  reply.add("tick", playback.world().tick);
  reply.add("view", view);
  add_seating(playback, reply);
}

// Either playback may be the first to meet a flaw.
void add_condition(Reply& reply) {
  const recording::Playback& shown = open_recording().playhead.playback();
  const recording::Playback& verified = open_recording().index.playback();
  const recording::Playback& shorter = shown.last_tick() < verified.last_tick() ? shown : verified;
  reply.add("end", shorter.last_tick());
  reply.add("flaw", shorter.flaw() ? shorter.flaw()->message : "");
}

}  // namespace

OpenRecording& open_recording() { return opened_recording.value(); }

SORTIE_ENTRY(read_recording) {
  opened_recording.emplace(recording::from_bytes(std::move(call.bytes), call.args.at("name")));
  const recording::Playback& playback = open_recording().playhead.playback();
  const sim::Stage& stage = *playback.world().stage;
  v1::Setup setup;
  codec::encode(stage.setup, setup);
  reply.add("setup", setup);
  reply.add("match", shown_text(playback.label().match));
  reply.add("rules", sim::rules_name(stage.setup));
  reply.add("goal", codec::goal_text(stage));
  reply.add("teams", teams_json(stage));
  reply.add("cellSize", sim::Blockmap::kCellSize);
  reply.add("finished", playback.finished());
  reply.add("fromSetup", playback.reader().header().from_setup);
  add_view(playback, reply);
  add_condition(reply);
}

SORTIE_ENTRY(verify_recording) {
  replay::EventIndex& index = open_recording().index;
  const bool done = work_until(call, [&] { return index.work(); });
  recording::Playback& playback = index.playback();
  reply.add("done", done);
  reply.add("ticks", playback.world().tick);
  reply.add("hash", codec::hash_text(sim::state_hash(playback.world())));
  reply.add("summary", done ? text::printable(recording::make_scoreboard(playback).summary()) : "");
  add_condition(reply);
}

SORTIE_ENTRY(start_seek) { open_recording().playhead.seek(call.args.at("tick")); }

// Once it is at the start of the run-up, it gives that world.
SORTIE_ENTRY(continue_seek) {
  replay::Playhead& playhead = open_recording().playhead;
  if (work_until(call, [&] { return playhead.work(); })) add_view(playhead.playback(), reply);
}

// At the end there is no frame.
SORTIE_ENTRY(next_frame) {
  replay::Playhead& playhead = open_recording().playhead;
  const recording::Playback& playback = playhead.playback();
  if (v1::FilmFrame frame; playhead.next_frame(frame)) {
    const recording::TickInputs& tick = playback.tick_inputs();
    codec::Json keys = codec::Json::array();
    for (int seat = 0; seat < std::ssize(tick.inputs); ++seat) {
      keys.push_back({{"bits", tick.inputs[seat]},
                      {"late", tick.late.contains(seat)},
                      {"autopilot", tick.autopilot.contains(seat)}});
    }
    reply.add("frame", frame);
    reply.add("inputs", keys);
    add_seating(playback, reply);
  }
  reply.add("ticksPlayed", playback.ticks_played());
  add_condition(reply);
}

SORTIE_ENTRY(cut_clip) {
  recording::Playback playback(open_recording().source);
  const auto sink = std::make_shared<recording::ByteSink>();
  recording::cut_clip(playback, call.args.at("from"), call.args.at("to"),
                      {sink, text::printable(open_recording().source.name)});
  reply.bytes = sink->bytes();
}

// Its `others` names the bots' skill, or else they press their recorded keys.
SORTIE_ENTRY(take_over) {
  const codec::Json& args = call.args;
  const replay::TakeOver choice{args.at("tick"), args.at("seat"), args.at("name"),
                                enumerator_named<pilot::Skill>(args.at("others").get<std::string>())};
  start_local_game(std::make_unique<client::Practice>(replay::take_over(open_recording().source, choice)));
}

}  // namespace sortie::web
