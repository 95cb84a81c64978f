// `sortie replay info`: what a recording says of itself.
#include <algorithm>
#include <iostream>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "codec/scoreboard.h"
#include "command_line/setup_flags.h"
#include "recording/file.h"
#include "recording/reader.h"
#include "recording/result.h"
#include "sortie/v1/recording.pb.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

struct InfoSettings {
  std::filesystem::path file;
  bool json = false;
};

std::optional<v1::RecordedResult> claimed_result(recording::Playback& playback) {
  const recording::Reader& reader = playback.reader();
  if (!reader.index().result) return std::nullopt;
  v1::RecordedResult result;
  unpack(reader.chunks().read(reader.index().result->offset), result);
  *result.mutable_scoreboard() = recording::make_scoreboard(playback);
  return result;
}

// ISO 8601, or nothing for a time that is not known or has no four-digit year.
std::string date_text(std::int64_t unix_time) {
  constexpr std::int64_t kYear10000 = 253'402'300'800;
  if (unix_time <= 0 || unix_time >= kYear10000) return "";
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(static_cast<std::time_t>(unix_time)));
}

std::vector<std::string_view> switches_on(const sim::Stage& stage) {
  std::vector<std::string_view> on;
  for (const auto& [name, which] : command_line::meanings<sim::Switch>())
    if (stage.on(which)) on.push_back(sim::name_of(which));
  return on;
}

codec::Json facts_of(const recording::Playback& playback, const std::optional<v1::RecordedResult>& result) {
  const recording::Reader& reader = playback.reader();
  const sim::Stage& stage = *playback.world().stage;
  const recording::Label& label = playback.label();
  return {{"format_version", recording::kFormatVersion},
          {"rules_version", stage.rules_version()},
          {"program", reader.header().program},
          {"match", label.match},
          {"match_id", label.match_id},
          {"started", date_text(label.started)},
          {"tick_rate", label.tick_rate},
          {"properties", label.properties},
          {"mission", stage.mission().name},
          {"mode", sim::name_of(stage.game().mode)},
          {"goal", sim::name_of(stage.game().goal)},
          {"rules", sim::rules_name(stage.setup)},
          {"switches", switches_on(stage)},
          {"seed", stage.setup.seed},
          {"seats", stage.seats()},
          {"names", playback.lineup().names},
          {"first_tick", playback.first_tick()},
          {"ticks", playback.last_tick()},
          {"from_snapshot", !reader.header().from_setup},
          {"snapshots", reader.index().snapshots.size()},
          {"bytes", reader.source().size},
          {"sha256", recording::sha256_of(reader.source().name)},
          {"finished", playback.finished()},
          {"reason", result ? result->reason() : ""},
          {"result", result ? codec::Json::parse(codec::result_line(result->scoreboard())) : codec::Json()}};
}

void print_facts(const recording::Playback& playback, const std::optional<v1::RecordedResult>& result) {
  const recording::Reader& reader = playback.reader();
  const sim::Stage& stage = *playback.world().stage;
  const recording::Label& label = playback.label();
  const auto row = [](std::string_view key, std::string_view value) {
    if (!value.empty()) std::cout << fmt::format("{:<10} {}\n", text::printable(key), text::printable(value));
  };
  row("match", label.match_id.empty() ? label.match : fmt::format("{} ({})", label.match, label.match_id));
  row("started", date_text(label.started));
  row("mission", fmt::format("{}: {}, for {}", stage.mission().name, sim::name_of(stage.game().mode),
                             sim::name_of(stage.game().goal)));
  row("rules", fmt::format("{}, version {}", sim::rules_name(stage.setup), stage.rules_version()));
  if (sim::rules_name(stage.setup) == "custom")
    row("switches", fmt::format("{}", fmt::join(switches_on(stage), ", ")));
  row("seed", std::to_string(stage.setup.seed));
  row("seats", fmt::format("{}: {}", stage.seats(), fmt::join(playback.lineup().names, ", ")));
  row("ticks", fmt::format("{} to {} ({}){}", playback.first_tick(), playback.last_tick(),
                           clock_text(playback.last_tick() - playback.first_tick()),
                           reader.header().from_setup ? "" : ", from a snapshot"));
  if (label.tick_rate > 0) row("tick rate", fmt::format("{} a second", label.tick_rate));
  for (const auto& [key, value] : label.properties) row(key, value);
  row("file",
      fmt::format("{} bytes with {} snapshots, in format {}, by {}", reader.source().size,
                  reader.index().snapshots.size(), recording::kFormatVersion, reader.header().program));
  row("sha256", recording::sha256_of(reader.source().name));
  row("status", playback.flaw() ? playback.flaw()->message : playback.finished() ? "finished" : "unfinished");
  if (!result) return;
  row("cut short", result->reason());
  std::cout << '\n' << codec::scoreboard_text(result->scoreboard());
}

command_line::ExitCode print_info(const InfoSettings& settings) {
  recording::Playback playback = recording::open_playback(settings.file);
  playback.seek_to_end();
  const auto result = playback.flaw() ? std::nullopt : claimed_result(playback);
  if (settings.json)
    print_json(playback, facts_of(playback, result));
  else
    print_facts(playback, result);
  return report_condition(playback);
}

}  // namespace

command_line::Command replay_info_command() {
  auto settings = std::make_shared<InfoSettings>();
  return {.name = "info",
          .summary = "Show a recording's match, length, condition and result",
          .details =
              "It plays only from the last snapshot that has the players; `verify` checks the whole match.",
          .examples = {"sortie replay info match.sortie"},
          .options = {recording_argument(settings->file), json_flag(settings->json)},
          .run = [settings] { return print_info(*settings); }};
}

}  // namespace sortie::cli
