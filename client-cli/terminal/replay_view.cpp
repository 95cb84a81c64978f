#include "client-cli/terminal/replay_view.h"

#include <utility>

#include <fmt/format.h>

#include "client-cli/terminal/draw/hud.h"
#include "codec/teams.h"
#include "recording/result.h"
#include "sortie/v1/world.pb.h"

namespace sortie::terminal {
namespace {

constexpr int kSkipTicks = 100;
// Played unseen before the tick that is jumped to, so that explosions are under way and the feed is filled.
constexpr int kRunUpTicks = 30;
// A jump to a kill stops this much short, so that it is seen to happen.
constexpr int kTicksBeforeKill = 15;
// Bounds the work of a frame, so that keys are answered during a long search or on a slow machine.
constexpr int kMaxTicksPerFrame = 400;

std::vector<client::Team> teams_of(const sim::Setup& setup) {
  std::vector<client::Team> teams;
  for (const sim::Berth& berth : setup.berths) {
    if (std::ranges::count(teams, berth.team, &client::Team::number) > 0) continue;
    const codec::TeamStyle style = codec::team_style(berth.team);
    teams.push_back({berth.team, style.name, std::string(style.emblem)});
  }
  return teams;
}

}  // namespace

ReplayView::ReplayView(recording::Playback& playback, const Preferences& preferences,
                       const ReplayStart& start)
    : playback_(playback),
      bindings_(preferences.bindings),
      view_(preferences),
      speed_(start.speed),
      paused_(start.paused) {
  const sim::Setup& setup = playback.world().stage->setup;
  roster_.mission = setup.mission.name;
  roster_.rules = sim::rules_name(setup);
  roster_.phase = wire::MatchPhase::Running;
  if (codec::has_teams(*playback.world().stage)) roster_.teams = teams_of(setup);
  view_.follow(start.seat);
  jump_to(start.tick);
}

void ReplayView::read_lineup() {
  const recording::Lineup& lineup = playback_.lineup();
  roster_.places.resize(std::min(lineup.names.size(), lineup.late_ticks.size()));
  for (int seat = 0; seat < std::ssize(roster_.places); ++seat) {
    roster_.places[seat] = {.occupant = client::Occupant::Player,
                            .name = lineup.names[seat],
                            .late_ticks = lineup.late_ticks[seat],
                            .late = playback_.tick_inputs().late.contains(seat)};
  }
}

bool ReplayView::step() {
  before_ = playback_.world();
  const bool stepped = playback_.step();
  if (stepped || !shown_final_chat_) {
    for (const recording::Chat& chat : playback_.chat())
      view_.feed().add_chat(chat.name, chat.text, colour::kWhite);
    if (!stepped && playback_.flaw()) view_.feed().add_notice(playback_.flaw()->message);
  }
  shown_final_chat_ = !stepped;
  if (stepped) {
    read_lineup();
    view_.feed().advance(sim::kTickMilliseconds / 1000.0);
    view_.observe(playback_.world(), playback_.events(), playback_.names());
  }
  return stepped;
}

void ReplayView::jump_to(std::int64_t tick) {
  tick = std::clamp<std::int64_t>(tick, playback_.first_tick(), playback_.last_tick());
  playback_.seek(static_cast<sim::Tick>(std::max<std::int64_t>(tick - kRunUpTicks, 0)));
  view_.clear_history();
  before_ = playback_.world();
  read_lineup();
  shown_final_chat_ = false;
  while (playback_.world().tick < tick && step()) {
  }
  fraction_ = 1;
}

void ReplayView::play_for(double seconds) {
  const double rate = playback_.label().tick_rate > 0 ? playback_.label().tick_rate : wire::kDefaultTickRate;
  fraction_ += std::min<double>(seconds * rate * speed_, kMaxTicksPerFrame);
  while (fraction_ > 1) fraction_ = step() ? fraction_ - 1 : 1;
}

void ReplayView::search_for_kill() {
  for (int ticks = 0; ticks < kMaxTicksPerFrame; ++ticks) {
    if (!playback_.step()) {
      jump_to(*std::exchange(searching_from_, std::nullopt));
      view_.feed().add_notice("no more kills");
      return;
    }
    const sim::World& world = playback_.world();
    const auto kill = std::ranges::find_if(
        playback_.events(), [&](const sim::Event& event) { return is_plane_kill(*world.stage, event); });
    if (kill != playback_.events().end() && world.tick > last_kill_found_) {
      last_kill_found_ = world.tick;
      view_.follow(kill->seat);
      const std::int64_t lead_in = paused_ ? 0 : kTicksBeforeKill;
      jump_to(std::max<std::int64_t>(world.tick - lead_in, *std::exchange(searching_from_, std::nullopt)));
      return;
    }
  }
  before_ = playback_.world();
}

void ReplayView::on_key(const KeyEvent& event, wire::Time /*now*/) {
  if (event.state == KeyState::Release) return;
  if (event.key == key::kEscape) view_.close_panel();
  const std::optional<Action> action = bindings_.action_of(event, Activity::Replaying);
  if (!action) return;
  const std::int64_t tick = playback_.world().tick;
  const auto go_to = [&](std::int64_t target) {
    searching_from_.reset();
    last_kill_found_ = 0;
    jump_to(target);
  };
  switch (*action) {
    case Action::Quit:
      done_ = true;
      break;
    case Action::Pause:
      paused_ = !paused_;
      fraction_ = 1;
      break;
    case Action::Faster:
    case Action::Slower:
      speed_ = std::clamp(speed_ * (action == Action::Faster ? 2 : 0.5), kSlowestReplay, kFastestReplay);
      break;
    case Action::Step:
    case Action::StepBack:
      paused_ = true;
      go_to(tick + (action == Action::Step ? 1 : -1));
      break;
    case Action::Skip:
    case Action::SkipBack:
      go_to(tick + (action == Action::Skip ? kSkipTicks : -kSkipTicks));
      break;
    case Action::Start:
    case Action::End:
      go_to(action == Action::Start ? 0 : playback_.last_tick());
      break;
    case Action::NextKill:
      searching_from_ = searching_from_.value_or(tick);
      break;
    default:
      view_.act(*action);
  }
}

Line ReplayView::status() const {
  std::string state = paused_ ? "paused" : fmt::format("{:g}×", speed_);
  if (searching_from_)
    state = "searching";
  else if (at_end())
    state = playback_.finished() ? "end" : "end (unfinished)";
  const sim::Tick tick = playback_.world().tick;
  Line line{{state + "  ", {.foreground = colour::kGold, .bold = true}},
            {fmt::format("{}/{}  ", clock_text(tick), clock_text(playback_.last_tick())), {colour::kWhite}},
            {fmt::format("tick {}  ", tick), {colour::kDim}}};
  std::ranges::copy(key_hints(bindings_, {{Action::Help, "keys "}}), std::back_inserter(line));
  return line;
}

Screen ReplayView::draw(Size size, wire::Time now) {
  const double seconds = std::chrono::duration<double>(now - last_frame_.value_or(now)).count();
  last_frame_ = now;
  if (searching_from_)
    search_for_kill();
  else if (!paused_)
    play_for(seconds);
  const v1::Scoreboard scores =
      recording::make_scoreboard(playback_.world(), playback_.lineup(), playback_.ledger());
  // Effects are drawn a tick early, so that a paused view shows the explosions of its own tick in full.
  const sim::World& world = playback_.world();
  return view_.draw(size, {.interpolation = {before_, world, fraction_},
                           .roster = roster_,
                           .scores = &scores,
                           .activity = Activity::Replaying,
                           .now = world.tick + std::min(fraction_, 0.99),
                           .seconds = seconds,
                           .status = status()});
}

}  // namespace sortie::terminal
