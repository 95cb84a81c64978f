// `sortie replay stats`: the scoreboard, and counts of what happened.
#include <iostream>
#include <map>

#include <fmt/format.h>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "codec/event.h"
#include "codec/scoreboard.h"
#include "recording/analysis/statistics.h"
#include "recording/file.h"
#include "recording/result.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

struct StatsSettings {
  std::filesystem::path file;
  bool json = false;
};

// "12 shot, 3 bomb": the most frequent first.
std::string counts_text(const recording::Counts& counts) {
  std::multimap<std::uint64_t, std::string, std::greater<>> sorted;
  for (const auto& [name, count] : counts) sorted.emplace(count, name);
  std::string text;
  for (const auto& [count, name] : sorted)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, text::printable(name));
  return text.empty() ? "none" : text;
}

void print_stats_text(recording::Playback& playback, const recording::Statistics& statistics) {
  std::cout << codec::scoreboard_text(recording::make_scoreboard(playback));
  for (int index = 0; index < std::ssize(statistics.seats); ++index) {
    const recording::SeatStatistics& seat = statistics.seats[index];
    std::cout << fmt::format(
        "\n{}\n  flying     {} in the air, {} landings, {} stalls\n  inputs     {} late, {} the autopilot's\n"
        "  launched   {}\n  destroyed  {}\n",
        codec::seat_name(index, playback.lineup().names), clock_text(seat.airborne_ticks), seat.landings,
        seat.stalls, seat.late_ticks, seat.autopilot_ticks, counts_text(seat.launched),
        counts_text(seat.destroyed));
  }
  std::cout << fmt::format(
      "\nthe match\n  things     {} at most\n  destroyed  {}\n  explosions {}\n  events     {}\n",
      statistics.most_things, counts_text(statistics.destroyed), counts_text(statistics.explosions),
      counts_text(statistics.events));
}

void print_stats_json(recording::Playback& playback, const recording::Statistics& statistics) {
  codec::Json json = codec::Json::parse(codec::result_line(recording::make_scoreboard(playback)));
  for (std::size_t index = 0; index < statistics.seats.size(); ++index) {
    const recording::SeatStatistics& seat = statistics.seats[index];
    json["seats"][index].update({{"airborne_ticks", seat.airborne_ticks},
                                 {"autopilot_ticks", seat.autopilot_ticks},
                                 {"landings", seat.landings},
                                 {"stalls", seat.stalls},
                                 {"launched", seat.launched},
                                 {"destroyed", seat.destroyed}});
  }
  json.update({{"most_things", statistics.most_things},
               {"destroyed", statistics.destroyed},
               {"explosions", statistics.explosions},
               {"events", statistics.events}});
  print_json(playback, std::move(json));
}

command_line::ExitCode print_stats(const StatsSettings& settings) {
  recording::Playback playback = recording::open_playback(settings.file);
  const recording::Statistics statistics = recording::gather_statistics(playback);
  (settings.json ? print_stats_json : print_stats_text)(playback, statistics);
  return report_condition(playback);
}

}  // namespace

command_line::Command replay_stats_command() {
  auto settings = std::make_shared<StatsSettings>();
  return {.name = "stats",
          .summary = "Count what each seat did, and what happened in all",
          .examples = {"sortie replay stats match.sortie"},
          .options = {recording_argument(settings->file), json_flag(settings->json)},
          .run = [settings] { return print_stats(*settings); }};
}

}  // namespace sortie::cli
