// `sortie replay cut`: a clip that verifies by itself.
#include <iostream>

#include <fmt/format.h>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "codec/scoreboard.h"
#include "replay/study/copy.h"

namespace sortie::cli {
namespace {

struct CutSettings {
  std::filesystem::path file;
  std::optional<sim::Tick> from;
  std::optional<sim::Tick> to;
  std::optional<std::filesystem::path> out;
  bool json = false;
};

command_line::ExitCode cut_recording(const CutSettings& settings) {
  replay::Playback playback(settings.file);
  const sim::Tick from = settings.from.value_or(playback.first_tick());
  const sim::Tick to = settings.to.value_or(playback.last_tick());
  playback.seek(from);
  require_tick(playback, "--from", from);
  if (settings.to) require_tick(playback, "--to", to);
  if (from > to) throw std::invalid_argument(fmt::format("--from {} is after --to {}", from, to));
  const std::filesystem::path out = settings.out.value_or(
      fmt::format("{}-{}-{}{}", settings.file.stem().string(), from, to, replay::kExtension));

  replay::cut_clip(playback, from, to, out);
  if (settings.json) {
    const codec::Json more{{"file", out.string()}, {"first_tick", from}};
    std::cout << codec::result_line(scoreboard_of(playback), codec::to_line(more)) << '\n';
  } else {
    const sim::Tick end = playback.world().tick;
    std::cout << disk::about_file(out,
                                  fmt::format("ticks {} to {} ({})\n", from, end, clock_text(end - from)));
  }
  return report_condition(playback);
}

}  // namespace

command_line::Command replay_cut_command() {
  using command_line::option;
  auto settings = std::make_shared<CutSettings>();
  return {.name = "cut",
          .summary = "Save part of a recording as a clip that verifies by itself",
          .details =
              "The clip keeps the match's tick numbers. With neither --from nor --to, it is all that is\n"
              "intact of a damaged or unfinished file.",
          .examples = {"sortie replay cut match.sortie --from 600 --to 900 --out kill.sortie"},
          .options = {recording_argument(settings->file),
                      option("--from", settings->from, "Start after so many ticks (default: the start)"),
                      option("--to", settings->to, "End after so many ticks (default: the end)"),
                      option("-o,--out", settings->out, "The new file (default: NAME-FROM-TO.sortie, here)"),
                      json_flag(settings->json)},
          .run = [settings] { return cut_recording(*settings); }};
}

}  // namespace sortie::cli
