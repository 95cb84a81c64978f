#include "client-cli/mission/mission.h"

#include <filesystem>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <system_error>

#include <fmt/format.h>

#include "codec/json.h"
#include "disk/whole_file.h"
#include "mission/cost/tick_cost.h"
#include "mission/load.h"
#include "mission/write.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

using command_line::Command;
using command_line::ExitCode;
using command_line::flag;
using command_line::option;

constexpr const char* kLayersHelp =
    "A built-in mission's name, or a .json or .sop file. Each is laid over those before it";

void print_warnings(const mission::Loaded& loaded) {
  for (const mission::Diagnostic& warning : loaded.warnings)
    std::cerr << mission::to_string({warning.file, warning.line, "warning: " + warning.cause}) << '\n';
}

// To standard output if `path` is empty. A file that exists is someone's work, and is never replaced.
void write_result(const std::string& path, std::string_view result) {
  if (path.empty()) {
    std::cout << result;
    return;
  }
  disk::create_file(path, result);
  std::cerr << "wrote " << text::printable(path) << '\n';
}

codec::Json diagnostic_json(const mission::Diagnostic& diagnostic) {
  return {{"file", text::utf8_or_latin1(diagnostic.file)},
          {"line", diagnostic.line},
          {"cause", text::printable(diagnostic.cause)}};
}

codec::Json size_json(const sim::Mission& mission) {
  return {
      {"width", mission.ground.size()}, {"seats", mission.runways.size()}, {"things", mission.things.size()}};
}

std::string size_text(const sim::Mission& mission) {
  using text::counted;
  return fmt::format("{}, {}, {}", counted(mission.ground.size(), "column"),
                     counted(mission.runways.size(), "runway"), counted(mission.things.size(), "thing"));
}

// With a warning if a server would refuse it, unless that were told to allow more.
mission::TickCost weigh(mission::Loaded& loaded, const std::string& file) {
  mission::TickCost cost = mission::worst_tick_cost(loaded.mission);
  if (const auto excess = mission::excess_cost(cost, mission::kDefaultMaxTickCost))
    loaded.warnings.push_back({file, 0, "by default a server refuses this mission: " + *excess});
  return cost;
}

codec::Json cost_json(const mission::TickCost& cost) {
  codec::Json parts = codec::Json::array();
  for (const mission::CostPart& part : cost.parts) {
    parts.push_back({{"millions", mission::in_millions(part.instructions)},
                     {"cause", part.cause},
                     {"remedy", part.remedy}});
  }
  return {{"millions", mission::in_millions(cost.instructions)}, {"parts", parts}};
}

void print_cost(const mission::TickCost& cost) {
  std::cout << fmt::format(
      "worst tick with {} bots: {} million instructions; by default a server allows {}\n", sim::kMaxSeats,
      mission::in_millions(cost.instructions), mission::kDefaultMaxTickCost);
  for (const mission::CostPart& part : cost.parts)
    std::cout << fmt::format("{:>8}  {}\n", mission::in_millions(part.instructions), part.cause);
}

void check_as_json(const std::vector<std::string>& layers, bool with_cost) {
  try {
    mission::Loaded loaded = mission::load_layers(layers);
    const mission::TickCost cost = weigh(loaded, layers.back());
    codec::Json report = size_json(loaded.mission);
    report["warnings"] = codec::Json::array();
    for (const mission::Diagnostic& warning : loaded.warnings)
      report["warnings"].push_back(diagnostic_json(warning));
    if (with_cost) report["cost"] = cost_json(cost);
    std::cout << codec::to_line(report) << '\n';
  } catch (const mission::LoadError& error) {
    std::cout << codec::to_line({{"error", diagnostic_json(error.diagnostic())}}) << '\n';
    throw;
  }
}

void check_as_text(const std::vector<std::string>& layers, bool with_cost) {
  mission::Loaded loaded = mission::load_layers(layers);
  const mission::TickCost cost = weigh(loaded, layers.back());
  print_warnings(loaded);
  std::cout << "ok: " << size_text(loaded.mission) << '\n';
  if (with_cost) print_cost(cost);
}

Command check_command() {
  struct Settings {
    std::vector<std::string> layers;
    bool cost = false;
    bool json = false;
  };
  auto settings = std::make_shared<Settings>();
  return {.name = "check",
          .summary = "Read a mission, and name the file, line and cause of any mistake",
          .details = "Exit status: 0 if it can be played, even with warnings, and 2 if not.",
          .examples = {"sortie mission check canyon.json", "sortie mission check canyon.json --cost",
                       "sortie mission check original.sop triplane.sop --json"},
          .options = {option("MISSION", settings->layers, kLayersHelp).required(),
                      flag("--cost", settings->cost,
                           "Also show what its worst tick could cost a server, and why"),
                      flag("--json", settings->json,
                           R"(Print {"width","seats","things","warnings"} or {"error"})")},
          .run = [settings] {
            (settings->json ? check_as_json : check_as_text)(settings->layers, settings->cost);
            return ExitCode::Fine;
          }};
}

// Many converters take the output as their last argument.
void expect_no_output_among(const std::vector<std::string>& layers) {
  std::error_code ignored;
  if (const std::string& last = layers.back();
      layers.size() > 1 && last.ends_with(".json") && !std::filesystem::exists(last, ignored)) {
    throw std::invalid_argument(
        fmt::format("there is no {0} to read; to write it, say --out {0}", text::quote(last)));
  }
}

Command convert_command() {
  struct Settings {
    std::vector<std::string> layers;
    std::string out;
    bool everything = false;
  };
  auto settings = std::make_shared<Settings>();
  return {.name = "convert",
          .summary = "Write a mission as one JSON file that plays exactly the same",
          .examples = {"sortie mission convert original.sop --out original.json",
                       "sortie mission convert depot --everything"},
          .options = {option("MISSION", settings->layers, kLayersHelp).required(),
                      option("-o,--out", settings->out, "A new file to write, instead of standard output")
                          .value_name("FILE"),
                      flag("--everything", settings->everything,
                           "Also write the standard sprites, kinds and explosions")},
          .run = [settings] {
            expect_no_output_among(settings->layers);
            const mission::Loaded loaded = mission::load_layers(settings->layers);
            print_warnings(loaded);
            const auto detail =
                settings->everything ? mission::Detail::Everything : mission::Detail::Differences;
            write_result(settings->out, mission::to_json(loaded.mission, detail));
            return ExitCode::Fine;
          }};
}

Command new_command() {
  auto path = std::make_shared<std::string>();
  return {.name = "new",
          .summary = "Write a small, commented mission to start from",
          .examples = {"sortie mission new canyon.json"},
          .options = {option("FILE", *path, "A new file to write, instead of standard output")},
          .run = [path] {
            write_result(*path, mission::starter_mission());
            return ExitCode::Fine;
          }};
}

Command schema_command() {
  return {.name = "schema",
          .summary = "Print the JSON Schema of the mission format",
          .examples = {"sortie mission schema > mission.schema.json"},
          .run = [] {
            std::cout << mission::json_schema();
            return ExitCode::Fine;
          }};
}

void list_missions(bool json) {
  for (const std::string_view name : mission::builtin_names()) {
    const sim::Mission builtin = mission::load_builtin(name).mission;
    codec::Json row = {{"name", name}, {"description", builtin.description}};
    row.update(size_json(builtin));
    std::cout << (json ? codec::to_line(row) : fmt::format("{:<10}{}", name, builtin.description)) << '\n';
  }
}

void list_kinds(bool json) {
  for (const sim::Kind& kind : mission::standard_definitions().kinds) {
    const std::string_view category = sim::name_of(kind.category);
    const codec::Json row = {{"name", kind.name}, {"category", category}, {"explosions", kind.explosions}};
    const std::string line =
        fmt::format("{:<14}{:<9}{}", kind.name, category, fmt::join(kind.explosions, ", "));
    std::cout << (json ? codec::to_line(row) : line.substr(0, line.find_last_not_of(' ') + 1)) << '\n';
  }
}

Command list_command() {
  struct Settings {
    bool kinds = false;
    bool json = false;
  };
  auto settings = std::make_shared<Settings>();
  return {.name = "list",
          .summary = "List the built-in missions, or the kinds of thing that every mission has",
          .examples = {"sortie mission list", "sortie mission list --kinds"},
          .options = {flag("--kinds", settings->kinds,
                           "List the standard kinds, with their categories and explosions"),
                      flag("--json", settings->json, "Print one JSON object a line")},
          .run = [settings] {
            (settings->kinds ? list_kinds : list_missions)(settings->json);
            return ExitCode::Fine;
          }};
}

}  // namespace

Command mission_command() {
  return {
      .name = "mission",
      .summary = "Check, convert and start missions",
      .examples = {"sortie mission new canyon.json", "sortie mission check canyon.json"},
      .subcommands = {check_command(), convert_command(), new_command(), list_command(), schema_command()}};
}

}  // namespace sortie::cli
