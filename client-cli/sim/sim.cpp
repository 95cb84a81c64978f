#include "client-cli/sim/sim.h"

#include <csignal>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "client-cli/solo/game_options.h"
#include "codec/event.h"
#include "codec/scoreboard.h"
#include "command_line/setup_flags.h"
#include "mission/named.h"
#include "pilot/pilot.h"
#include "recording/file.h"
#include "recording/result.h"
#include "sim/step.h"
#include "sim/world/hash.h"

namespace sortie::cli {
namespace {

using command_line::ExitCode;

constexpr int kDefaultSoloTicks = 36'000;
constexpr int kDefaultBots = 2;
constexpr auto kSkillWords = names(pilot::Skill{});

struct SimSettings {
  mission::SetupOptions choices;
  std::optional<solo::Mode> solo;
  std::optional<int> bots;
  std::vector<std::string> skills;
  std::optional<std::filesystem::path> record;
  bool events = false;
  bool json = false;
};

volatile std::sig_atomic_t sim_interrupted = 0;

void catch_signals(const SimSettings& settings) {
  const auto interrupt = [](int /*signal*/) { sim_interrupted = 1; };
  std::signal(SIGINT, interrupt);
  std::signal(SIGTERM, interrupt);
  if (settings.record) std::signal(SIGPIPE, interrupt);
  std::signal(SIGXFSZ, SIG_IGN);  // So that a limit on the size of files reads like a full disk.
}

pilot::Skill skill_named(const std::string& word) {
  return static_cast<pilot::Skill>(mission::find_word(kSkillWords, word).value());
}

// The list is dealt out to the seats, over and over.
std::vector<pilot::Skill> skills_by_seat(const SimSettings& settings) {
  const int bots = settings.bots.value_or(kDefaultBots);
  if (std::ssize(settings.skills) > bots) {
    throw std::invalid_argument(
        fmt::format("--skill names {} skills, but --bots is {}", settings.skills.size(), bots));
  }
  std::vector<pilot::Skill> skills(bots, pilot::kDefaultSkill);
  for (std::size_t seat = 0; seat < skills.size() && !settings.skills.empty(); ++seat)
    skills[seat] = skill_named(settings.skills[seat % settings.skills.size()]);
  return skills;
}

sim::World opening_world(const SimSettings& settings) {
  sim::Mission mission = mission::with_time_limit(command_line::load_mission(settings.choices, std::cerr));
  return sim::make_world(sim::make_stage(
      mission::make_setup(settings.choices, std::move(mission), settings.bots.value_or(kDefaultBots))));
}

void print_events(const sim::Stage& stage, const sim::Events& events, const recording::Lineup& lineup,
                  bool json) {
  for (int index = 0; index < events.size(); ++index) {
    std::cout << (json ? codec::json_line(stage, events, index)
                       : codec::text_line(stage, events, index, lineup.names))
              << '\n';
  }
}

// One match, or one level of the solo game.
struct BotMatch {
  sim::World world;
  recording::Lineup lineup;
  recording::Label label;
  std::optional<std::filesystem::path> record;
  sim::Tick last_tick = std::numeric_limits<sim::Tick>::max();
  std::function<void(const sim::World&, recording::TickInputs&)> fly;
  std::function<void(const sim::World&, const sim::Events&)> observe;
};

v1::Scoreboard play_to_end(BotMatch& match, const SimSettings& settings, ExitCode& status) {
  sim::World& world = match.world;
  const auto report_failure = [&](const std::string& cause) {
    std::cerr << "sortie: the recording stops short: " << cause << '\n';
    status = ExitCode::BadInput;
  };
  catch_signals(settings);
  std::optional<recording::Writer> writer;
  if (match.record) {
    writer.emplace(recording::new_file(*match.record, {.on_failure = report_failure}), world, match.lineup,
                   match.label);
  }

  recording::Ledger ledger(world, match.lineup);
  sim::Scratch scratch;
  sim::Events events;
  recording::TickInputs tick{.inputs = std::vector<sim::Input>(world.seats.size()),
                             .autopilot = sim::SeatSet::first(world.stage->seats())};
  while (!world.over() && world.tick < match.last_tick && sim_interrupted == 0) {
    match.fly(world, tick);
    // The bots join as a server's players do, so that their seats count as taken.
    if (world.tick == 0)
      for (sim::Input& keys : tick.inputs) keys |= sim::input::kJoin;
    sim::step(world, tick.inputs, tick.schedule, scratch, events);
    ledger.add(tick, match.lineup, world);
    if (match.observe) match.observe(world, events);
    if (writer) writer->add(tick, world, sim::state_hash(world));
    if (settings.events) print_events(*world.stage, events, match.lineup, settings.json);
  }
  if (writer)
    writer->finish(world, world.over() ? "" : (sim_interrupted != 0 ? "interrupted" : "out of ticks"));
  return recording::make_scoreboard(world, match.lineup, ledger);
}

ExitCode simulate(const SimSettings& settings) {
  const std::vector<pilot::Skill> skills = skills_by_seat(settings);
  BotMatch match{.world = opening_world(settings), .record = settings.record};
  for (const pilot::Skill skill : skills)
    match.lineup.names.push_back(fmt::format("{}-{}", sim::name_of(skill), match.lineup.names.size()));
  match.fly = [&](const sim::World& world, recording::TickInputs& tick) {
    for (int seat = 0; seat < std::ssize(skills); ++seat)
      tick.inputs[seat] = pilot::fly(world, seat, skills[seat]);
  };

  ExitCode status = ExitCode::Fine;
  const v1::Scoreboard board = play_to_end(match, settings, status);
  std::cout << (settings.json ? codec::result_line(board) + '\n' : codec::scoreboard_text(board));
  return status;
}

// "game.sortie" becomes "game-level-1.sortie".
std::filesystem::path later_level(std::filesystem::path first, int level) {
  return first.replace_filename(
      fmt::format("{}-level-{}{}", first.stem().string(), level, first.extension().string()));
}

ExitCode simulate_solo(SimSettings settings) {
  if (settings.bots)
    throw std::invalid_argument("--bots does not go with --solo, where the map places the enemies");
  if (settings.skills.size() > 2)
    throw std::invalid_argument("with --solo, --skill names the player's skill, and perhaps the enemies'");
  const pilot::Skill skill = settings.skills.empty() ? pilot::Skill::Ace : skill_named(settings.skills[0]);
  const pilot::Skill enemies =
      settings.skills.size() < 2 ? solo::Options{}.enemies : skill_named(settings.skills[1]);
  const int limit = std::exchange(settings.choices.ticks, std::nullopt).value_or(kDefaultSoloTicks);
  sim::Tick ticks_left = limit == 0 ? std::numeric_limits<sim::Tick>::max() : limit;
  solo::Game game = make_solo_game(settings.choices, *settings.solo, enemies);

  ExitCode status = ExitCode::Fine;
  BotMatch match{.record = settings.record, .observe = std::bind_front(&solo::Game::observe, &game)};
  match.fly = [&](const sim::World& world, recording::TickInputs& tick) {
    solo::fly_enemies(world, enemies, tick);
    tick.inputs[solo::kPlayer] = pilot::fly(world, solo::kPlayer, skill);
  };
  while (true) {
    match.world = game.opening_world();
    match.lineup = solo::Game::lineup(match.world, std::string(sim::name_of(skill)));
    match.label = game.label();
    match.last_tick = ticks_left;
    const v1::Scoreboard board = play_to_end(match, settings, status);
    ticks_left -= match.world.tick;
    if (!solo::is_won(match.world)) {
      std::cout << (settings.json ? codec::result_line(board, career_json(game.career(), game.level()))
                                  : codec::scoreboard_text(board) + career_text(game.career(), game.level()))
                << '\n';
      return status;
    }
    std::cerr << fmt::format("Level {} won after {} ticks.\n", game.level(), match.world.tick);
    game.next_level();
    if (settings.record) match.record = later_level(*settings.record, game.level());
  }
}

}  // namespace

command_line::Command sim_command() {
  using command_line::flag;
  using command_line::option;
  auto settings = std::make_shared<SimSettings>();
  return {
      .name = "sim",
      .summary = "Play a match between bots, as fast as it will go",
      .details = fmt::format(
          "The same options always give the same match. Without --ticks, a mission that has no time\n"
          "limit gets one of {} ticks. Ctrl-C ends the match and closes its recording.\n"
          "With --solo an ace flies level after level against novices, until it loses or --ticks\n"
          "(default: {}) have passed in all. Later levels are recorded as FILE-level-N.sortie.",
          mission::kDefaultTimeLimit, kDefaultSoloTicks),
      .examples = {"sortie sim --bots 4 --ticks 3000 --record match.sortie",
                   "sortie sim --mission depot --rules classic --seed 7 --events --json",
                   "sortie sim --skill ace,novice --goal survival --lives 3",
                   "sortie sim --solo --mission original.sop"},
      .options = command_line::setup_flags(
          settings->choices, {option("--bots", settings->bots,
                                     fmt::format("How many seats there are (default: {})", kDefaultBots))
                                  .range(1, sim::kMaxSeats),
                              solo_option(settings->solo),
                              option("--skill", settings->skills,
                                     fmt::format("Of all the bots, or of each seat in turn (default: {})",
                                                 sim::name_of(pilot::kDefaultSkill)))
                                  .choices({kSkillWords.begin(), kSkillWords.end()})
                                  .comma_separated(),
                              option("--record", settings->record, "Write the match to this new file"),
                              flag("--events", settings->events, "Print each event on a line"),
                              flag("--json", settings->json,
                                   "Print JSON, ending with the line {\"ticks\",\"hash\",\"scores\",...}")}),
      .run = [settings] { return settings->solo ? simulate_solo(*settings) : simulate(*settings); }};
}

}  // namespace sortie::cli
