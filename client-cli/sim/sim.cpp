#include "client-cli/sim/sim.h"

#include <csignal>
#include <iostream>
#include <memory>
#include <optional>

#include <fmt/format.h>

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

constexpr auto kSkillWords = names(pilot::Skill{});

struct SimSettings {
  mission::SetupOptions choices;
  int bots = 2;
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

// The list is dealt out to the seats, over and over.
std::vector<pilot::Skill> skills_by_seat(const SimSettings& settings) {
  if (std::ssize(settings.skills) > settings.bots) {
    throw std::invalid_argument(
        fmt::format("--skill names {} skills, but --bots is {}", settings.skills.size(), settings.bots));
  }
  std::vector<pilot::Skill> skills(settings.bots, pilot::kDefaultSkill);
  for (std::size_t seat = 0; seat < skills.size() && !settings.skills.empty(); ++seat) {
    const std::string& word = settings.skills[seat % settings.skills.size()];
    skills[seat] = static_cast<pilot::Skill>(mission::find_word(kSkillWords, word).value());
  }
  return skills;
}

sim::World opening_world(const SimSettings& settings) {
  sim::Mission mission = mission::with_time_limit(command_line::load_mission(settings.choices, std::cerr));
  return sim::make_world(
      sim::make_stage(mission::make_setup(settings.choices, std::move(mission), settings.bots)));
}

void print_events(const sim::Stage& stage, const sim::Events& events, const recording::Lineup& lineup,
                  bool json) {
  for (int index = 0; index < events.size(); ++index) {
    std::cout << (json ? codec::json_line(stage, events, index)
                       : codec::text_line(stage, events, index, lineup.names))
              << '\n';
  }
}

ExitCode simulate(const SimSettings& settings) {
  const std::vector<pilot::Skill> skills = skills_by_seat(settings);
  sim::World world = opening_world(settings);
  recording::Lineup lineup;
  for (const pilot::Skill skill : skills)
    lineup.names.push_back(fmt::format("{}-{}", sim::name_of(skill), lineup.names.size()));

  ExitCode status = ExitCode::Fine;
  const auto report_failure = [&](const std::string& cause) {
    std::cerr << "sortie: the recording stops short: " << cause << '\n';
    status = ExitCode::BadInput;
  };
  catch_signals(settings);
  std::optional<recording::Writer> writer;
  if (settings.record)
    writer.emplace(recording::new_file(*settings.record, {.on_failure = report_failure}), world, lineup);

  recording::Ledger ledger(world, lineup);
  sim::Scratch scratch;
  sim::Events events;
  recording::TickInputs tick{.inputs = std::vector<sim::Input>(settings.bots),
                             .autopilot = sim::SeatSet::first(settings.bots)};
  while (!world.over() && sim_interrupted == 0) {
    // The bots join as a server's players do, so that their seats count as taken.
    const sim::Input joining = world.tick == 0 ? sim::input::kJoin : 0;
    for (int seat = 0; seat < settings.bots; ++seat)
      tick.inputs[seat] = pilot::fly(world, seat, skills[seat]) | joining;
    sim::step(world, tick.inputs, tick.schedule, scratch, events);
    ledger.add(tick, lineup, world);
    if (writer) writer->add(tick, world, sim::state_hash(world));
    if (settings.events) print_events(*world.stage, events, lineup, settings.json);
  }
  if (writer) writer->finish(world, world.over() ? "" : "interrupted");

  const v1::Scoreboard board = recording::make_scoreboard(world, lineup, ledger);
  std::cout << (settings.json ? codec::result_line(board) + '\n' : codec::scoreboard_text(board));
  return status;
}

}  // namespace

command_line::Command sim_command() {
  using command_line::flag;
  using command_line::option;
  auto settings = std::make_shared<SimSettings>();
  return {.name = "sim",
          .summary = "Play a match between bots, as fast as it will go",
          .details = fmt::format(
              "The same options always give the same match. Without --ticks, a mission that has no time\n"
              "limit gets one of {} ticks. Ctrl-C ends the match and closes its recording.",
              mission::kDefaultTimeLimit),
          .examples = {"sortie sim --bots 4 --ticks 3000 --record match.sortie",
                       "sortie sim --mission depot --rules classic --seed 7 --events --json",
                       "sortie sim --skill ace,novice --goal survival --lives 3"},
          .options = command_line::setup_flags(
              settings->choices,
              {option("--bots", settings->bots, "How many seats there are").range(1, sim::kMaxSeats),
               option("--skill", settings->skills,
                      fmt::format("Of all the bots, or of each seat in turn (default: {})",
                                  sim::name_of(pilot::kDefaultSkill)))
                   .choices({kSkillWords.begin(), kSkillWords.end()})
                   .comma_separated(),
               option("--record", settings->record, "Write the match to this new file"),
               flag("--events", settings->events, "Print each event on a line"),
               flag("--json", settings->json,
                    "Print JSON, ending with the line {\"ticks\",\"hash\",\"scores\",...}")}),
          .run = [settings] { return simulate(*settings); }};
}

}  // namespace sortie::cli
