// `sortie replay cut`: a clip that verifies by itself.
#include <iostream>

#include <fmt/format.h>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "client-cli/replay/tick_range.h"
#include "codec/scoreboard.h"
#include "recording/analysis/copy.h"
#include "recording/file.h"
#include "recording/result.h"

namespace sortie::cli {
namespace {

struct CutSettings {
  std::filesystem::path file;
  TickRange range;
  std::optional<std::filesystem::path> out;
  bool json = false;
};

command_line::ExitCode cut_recording(const CutSettings& settings) {
  recording::Playback playback = recording::open_playback(settings.file);
  const sim::Tick to = settings.range.enter(playback);
  const sim::Tick from = playback.world().tick;
  const std::filesystem::path out = settings.out.value_or(
      fmt::format("{}-{}-{}{}", settings.file.stem().string(), from, to, recording::kExtension));

  recording::cut_clip(playback, from, to, {recording::new_file(out), recording::sha256_of(settings.file)});
  if (settings.json) {
    const codec::Json more{{"file", out.string()}, {"first_tick", from}};
    std::cout << codec::result_line(recording::make_scoreboard(playback), codec::to_line(more)) << '\n';
  } else {
    std::cout << saved_text(out, from, playback.world().tick);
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
          .options = {recording_argument(settings->file), settings->range.from_option(),
                      settings->range.to_option(),
                      option("-o,--out", settings->out, "The new file (default: NAME-FROM-TO.sortie, here)"),
                      json_flag(settings->json)},
          .run = [settings] { return cut_recording(*settings); }};
}

}  // namespace sortie::cli
