#include "client-cli/fuzz/fuzz.h"

#include <algorithm>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include "client-cli/fuzz/merge.h"
#include "client-cli/fuzz/output.h"
#include "client-cli/fuzz/progress.h"
#include "client-cli/fuzz/scene_suite.h"
#include "command_line/setup_flags.h"
#include "recording/file.h"
#include "scene/save.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

constexpr std::uint64_t kDefaultMatchRuns = 20;
constexpr std::uint64_t kMostRuns = 1'000'000'000'000;
constexpr int kDefaultFuzzSeats = 4;
constexpr int kMostJobs = 1024;

struct FuzzSettings {
  mission::SetupOptions choices;
  bool scenes = false;
  std::optional<int> exhaust;
  std::optional<std::filesystem::path> replay;
  std::vector<std::filesystem::path> scene_files;
  std::optional<int> seats;
  std::optional<std::uint64_t> runs;
  std::optional<double> seconds;
  std::optional<int> jobs;
  std::string shard = "1/1";
  std::vector<std::string> points;
  bool no_prune = false;
  std::optional<int> enumerate;
  std::optional<int> samples;
  bool cosmetic = false;
  OutputSettings output;
};

struct FuzzPlan {
  fuzz::Source source;
  std::uint64_t runs = 0;
  fuzz::CampaignInfo campaign;
};

fuzz::Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  int number = 0;
  int count = 0;
  if (slash == std::string::npos || !command_line::detail::read(text.substr(0, slash), number) ||
      !command_line::detail::read(text.substr(slash + 1), count) || number < 1 || number > count) {
    throw std::invalid_argument("--shard takes I/N with I from 1 to N, such as 2/4, not " +
                                text::quote(text));
  }
  return {number - 1, count};
}

// Lays what the options say over a search.
fuzz::Search search_of(const FuzzSettings& settings, fuzz::Search search = {}) {
  search.prune = search.prune && !settings.no_prune;
  search.enumerate = settings.enumerate.value_or(search.enumerate);
  search.samples = settings.samples.value_or(search.samples);
  search.cosmetic = search.cosmetic || settings.cosmetic;
  search.seed = settings.choices.seed.value_or(search.seed);
  if (!settings.points.empty()) {
    search.points = fuzz::Search().points;
    std::erase_if(search.points, [&](sim::ChoicePoint point) {
      return std::ranges::count(settings.points, sim::name_of(point)) == 0;
    });
  }
  return search;
}

// Whether an option is given that only a match made from a mission can follow.
bool chooses_a_game(const FuzzSettings& settings) {
  const mission::SetupOptions& chosen = settings.choices;
  return !chosen.missions.empty() || settings.scenes || settings.exhaust || settings.seats || chosen.mode ||
         chosen.crew || chosen.goal || chosen.lives || chosen.score_limit || chosen.level ||
         chosen.friendly_fire || chosen.seeded_start || chosen.missiles || chosen.wounded ||
         chosen.protection;
}

FuzzPlan plan_for_mission(const FuzzSettings& settings) {
  mission::SetupOptions choices = settings.choices;
  const int ticks = std::exchange(choices.ticks, {})
                        .value_or(settings.scenes ? fuzz::kDefaultSceneTicks : fuzz::kDefaultMatchTicks);
  if (ticks == 0) throw std::invalid_argument("--ticks must be 1 or more: it is the length of each run");
  sim::Setup setup = mission::make_setup(choices, command_line::load_mission(choices, std::cerr),
                                         settings.seats.value_or(kDefaultFuzzSeats));
  const std::uint64_t usual_runs = settings.scenes ? fuzz::kDefaultSceneRuns : kDefaultMatchRuns;
  FuzzPlan plan{.source = (settings.scenes ? fuzz::scenes : fuzz::matches)(std::move(setup), ticks),
                .runs = settings.runs.value_or(settings.seconds ? kMostRuns : usual_runs)};
  plan.campaign = fuzz::describe(settings.scenes ? "scenes" : "matches", sim::make_world(plan.source.stage),
                                 ticks, search_of(settings));
  return plan;
}

FuzzPlan plan_to_exhaust(const FuzzSettings& settings) {
  const mission::SetupOptions& choices = settings.choices;
  if (settings.scenes || settings.replay || settings.runs || choices.ticks) {
    throw std::invalid_argument(
        "--exhaust plays one tick of every scene, so it cannot go with --scenes, --replay, --runs or "
        "--ticks");
  }
  fuzz::Exhaustion all =
      fuzz::exhaust(mission::make_setup(choices, command_line::load_mission(choices, std::cerr),
                                        settings.seats.value_or(kDefaultFuzzSeats)),
                    *settings.exhaust);
  fuzz::Search search = search_of(settings);
  search.enumerate = std::max(search.enumerate, fuzz::exhaust_enumerates(*settings.exhaust));
  search.samples = 0;
  fuzz::CampaignInfo campaign = fuzz::describe("exhaust", sim::make_world(all.source.stage), 1, search);
  campaign.exhaust = std::move(all.scope);
  return {std::move(all.source), all.runs, std::move(campaign)};
}

// The same inputs under other rules make another match, which is examined in its place.
sim::World under_chosen_rules(const sim::World& start, const mission::SetupOptions& choices) {
  sim::Setup setup = start.stage->setup;
  setup.ruleset = choices.ruleset.value_or(setup.ruleset);
  mission::lay_switches(choices.switches, setup.mission.switches);
  if (sim::switches_of(setup) == start.stage->switches) return start;
  std::cerr << "note: the recording's inputs are played under other rules than its own\n";
  return sim::restore(sim::make_stage(std::move(setup)), start.state());
}

FuzzPlan plan_for_replay(const FuzzSettings& settings) {
  const mission::SetupOptions& chosen = settings.choices;
  if (chooses_a_game(settings)) {
    throw std::invalid_argument(
        "a recording has its own mission, seats and game: with --replay only --rules and --switch change it");
  }
  recording::Playback playback = recording::open_playback(*settings.replay);
  const sim::World start = under_chosen_rules(playback.world(), chosen);
  std::vector<recording::TickInputs> inputs;
  while ((chosen.ticks.value_or(0) == 0 || std::ssize(inputs) < *chosen.ticks) && playback.step())
    inputs.push_back(playback.tick_inputs());
  if (const std::optional<recording::Flaw>& flaw = playback.flaw()) {
    const std::string fault = disk::about_file(*settings.replay, flaw->message);
    if (flaw->kind != recording::Flaw::Kind::Cut) throw std::invalid_argument(fault);
    std::cerr << "warning: " << fault << '\n';
  }
  const std::int64_t ticks = std::ssize(inputs);
  const std::uint64_t runs = std::clamp<std::uint64_t>(ticks, 1, settings.runs.value_or(kDefaultMatchRuns));
  return {fuzz::recorded_match(start, std::move(inputs), runs), runs,
          fuzz::describe("replay", start, ticks, search_of(settings))};
}

int jobs_of(const FuzzSettings& settings) {
  return settings.jobs.value_or(
      std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, kMostJobs));
}

fuzz::Report save_findings(fuzz::CampaignInfo campaign, fuzz::Shard shard, const fuzz::Results& results,
                           const ReportOutput& output) {
  fuzz::Report report = fuzz::make_report(std::move(campaign), shard, results, output.folder());
  if (!output.folder().empty()) scene::save_findings(results, output.folder(), report);
  return report;
}

command_line::ExitCode run_scene_files(const FuzzSettings& settings) {
  const mission::SetupOptions& chosen = settings.choices;
  if (chooses_a_game(settings) || settings.replay) {
    throw std::invalid_argument(
        "a scene has its own mission, seats and game: with --scene only --rules, --switch and --ticks change "
        "it");
  }
  if (settings.runs || parse_shard(settings.shard).count > 1)
    throw std::invalid_argument("each scene is one run, so --scene takes neither --runs nor --shard");
  if (chosen.ticks && (*chosen.ticks < 1 || *chosen.ticks > scene::kMaxTicks))
    throw std::invalid_argument(fmt::format("with --scene, --ticks must be from 1 to {}", scene::kMaxTicks));
  const SceneSuite suite(settings.scene_files, settings.output.out,
                         {chosen.ruleset, chosen.switches, chosen.ticks},
                         [&](fuzz::Search search) { return search_of(settings, std::move(search)); });
  const ReportOutput output(settings.output, suite.campaign());

  ProgressMonitor monitor(settings.seconds);
  std::vector<fuzz::SceneVerdict> verdicts;
  const fuzz::Results results = suite.run(
      jobs_of(settings), [&](const fuzz::Progress& progress) { return monitor.keep_going(progress); },
      verdicts);
  monitor.finish(results);
  fuzz::Report report = save_findings(suite.campaign(), {}, results, output);
  report.scenes = std::move(verdicts);
  return output.write(std::move(report));
}

command_line::ExitCode run_fuzz(const FuzzSettings& settings) {
  if (!settings.scene_files.empty()) return run_scene_files(settings);
  const fuzz::Shard shard = parse_shard(settings.shard);
  FuzzPlan plan = settings.exhaust  ? plan_to_exhaust(settings)
                  : settings.replay ? plan_for_replay(settings)
                                    : plan_for_mission(settings);
  const ReportOutput output(settings.output, plan.campaign);

  ProgressMonitor monitor(settings.seconds);
  const fuzz::Results results =
      fuzz::run_campaign({std::move(plan.source), plan.campaign.search, plan.runs, shard, jobs_of(settings)},
                         [&](const fuzz::Progress& progress) { return monitor.keep_going(progress); });
  monitor.finish(results);
  return output.write(save_findings(std::move(plan.campaign), shard, results, output));
}

std::vector<command_line::Option> fuzz_options(FuzzSettings& settings) {
  using command_line::flag;
  using command_line::option;
  constexpr auto kPoints = names(sim::ChoicePoint{});
  const fuzz::Search usual;
  std::vector<command_line::Option> own{
      flag("--scenes", settings.scenes,
           "Generate scenes of the mission's kinds and explosions instead of flying matches"),
      option("--exhaust", settings.exhaust, "Try every scene of up to N touching things, in every order")
          .range(1, fuzz::kMostExhaustedThings),
      option("--scene", settings.scene_files,
             "Try this scene file, or each one in this folder, in every order")
          .value_name("FILE|DIR"),
      option("--replay", settings.replay, "Examine each tick of this recording").value_name("FILE"),
      option("--runs", settings.runs,
             fmt::format("Matches ({}), scenes ({}), or stretches of the recording", kDefaultMatchRuns,
                         fuzz::kDefaultSceneRuns))
          .range(1, kMostRuns),
      option("--time", settings.seconds, "Stop after this long; without --runs, go on until then")
          .range(0.01, 1e8)
          .value_name("SECONDS"),
      option("--seats,--bots", settings.seats, fmt::format("Planes in each run ({})", kDefaultFuzzSeats))
          .range(1, sim::kMaxSeats),
      option("--jobs", settings.jobs, "Threads (one for each core)").range(1, kMostJobs),
      option("--shard", settings.shard, "Make only the Ith of every N runs").value_name("I/N"),
      option("--points", settings.points, "Reorder only these")
          .choices({kPoints.begin(), kPoints.end()})
          .comma_separated(),
      flag("--no-prune", settings.no_prune, "Also swap things that cannot affect each other"),
      option("--enumerate", settings.enumerate,
             fmt::format("Try every order of a group this small ({}; in a scene file, {})", usual.enumerate,
                         scene::default_search().enumerate))
          .range(1, fuzz::kLargestEnumerable),
      option("--samples", settings.samples,
             fmt::format("Orders to try of a larger group ({}); 0 is every order of any four items",
                         usual.samples))
          .range(0, fuzz::kMostSamples),
      flag("--cosmetic", settings.cosmetic, "Report cosmetic differences as findings too")};
  std::ranges::move(output_options(settings.output), std::back_inserter(own));

  std::vector<command_line::Option> all = command_line::setup_flags(settings.choices, std::move(own));
  std::ranges::find(all, "--ticks", &command_line::Option::names)->help =
      fmt::format("Ticks of each match ({}) or scene ({}), or from the start of the recording",
                  fuzz::kDefaultMatchTicks, fuzz::kDefaultSceneTicks);
  return all;
}

command_line::Command scene_schema_command() {
  return {.name = "schema",
          .summary = "Print the JSON Schema of scene files",
          .examples = {"sortie fuzz schema > scene.schema.json"},
          .run = [] {
            std::cout << scene::json_schema();
            return command_line::ExitCode::Fine;
          }};
}

}  // namespace

command_line::Command fuzz_command() {
  auto settings = std::make_shared<FuzzSettings>();
  return {
      .name = "fuzz",
      .summary = "Find out where the order of collisions changes the game",
      .details =
          "Plays each tick again in other orders and compares the outcomes. Each finding is shrunk, "
          "explained,\n"
          "and saved as a scene file and a recording of either order. Exit status 1 means a finding that is "
          "not\n"
          "known, or a --require or a scene's expectation that was not met. Ctrl-C keeps what was found.",
      .examples = {"sortie fuzz --mission depot --scenes --rules classic",
                   "sortie fuzz --mission canyon.json --time 60 --require barrel",
                   "sortie fuzz --mission depot --exhaust 3", "sortie fuzz --replay match.sortie",
                   "sortie fuzz --scene scenes/ --junit scenes.xml",
                   "sortie fuzz --mission depot --scenes --runs 100000 --shard 1/4 --known known.txt"},
      .options = fuzz_options(*settings),
      .subcommands = {fuzz_merge_command(), scene_schema_command()},
      .run = [settings] { return run_fuzz(*settings); }};
}

}  // namespace sortie::cli
