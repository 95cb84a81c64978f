// `sortie replay export`: a page that shows the recording in any browser, with no server.
#include "client-cli/html/export.h"

#include <iostream>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "client-cli/replay/tick_range.h"
#include "disk/whole_file.h"
#include "recording/analysis/copy.h"
#include "recording/file.h"

namespace sortie::cli {
namespace {

struct ExportSettings {
  std::filesystem::path file;
  std::optional<std::filesystem::path> html;
  TickRange range;
};

command_line::ExitCode export_recording(const ExportSettings& settings) {
  recording::Playback playback = recording::open_playback(settings.file);
  const sim::Tick to = settings.range.enter(playback);
  const sim::Tick from = playback.world().tick;
  const std::filesystem::path out = settings.html.value_or(settings.file.stem() += ".html");
  web::prepare_to_export(out);

  // A whole file goes as it is, so that the page finds any flaw in it too.
  std::string bytes;
  if (settings.range.from || settings.range.to) {
    const auto clip = std::make_shared<recording::ByteSink>();
    recording::cut_clip(playback, from, to, {clip, recording::sha256_of(settings.file)});
    bytes = clip->bytes();
  } else {
    bytes = disk::read_file(settings.file, web::kMaxExportedMebibytes);
    while (playback.step()) {
    }
  }
  disk::write_file(out, web::export_replay(settings.file.filename().string(), bytes));
  std::cout << saved_text(out, from, playback.world().tick);
  return report_condition(playback);
}

}  // namespace

command_line::Command replay_export_command() {
  using command_line::option;
  auto settings = std::make_shared<ExportSettings>();
  return {
      .name = "export",
      .summary = "Write a page that plays a recording, with no server",
      .examples = {"sortie replay export match.sortie --html match.html",
                   "sortie replay export match.sortie --from 600 --to 900 --html kill.html"},
      .options = {recording_argument(settings->file),
                  option("--html", settings->html, "The page (default: NAME.html, here)").value_name("FILE"),
                  settings->range.from_option(), settings->range.to_option()},
      .run = [settings] { return export_recording(*settings); }};
}

}  // namespace sortie::cli
