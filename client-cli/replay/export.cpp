// `sortie replay export`: a page that shows the recording in any browser, with no server.
#include "client-cli/html/export.h"

#include <iostream>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "client-cli/replay/tick_range.h"
#include "disk/whole_file.h"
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
  if (std::error_code absent; std::filesystem::equivalent(out, settings.file, absent))
    throw std::invalid_argument("--html names the recording itself");
  disk::prepare_to_write(out);

  disk::write_file(out, web::export_replay(playback, from + std::min(to - from, web::kMaxExportedTicks)));
  const sim::Tick end = playback.world().tick;
  std::cout << saved_text(out, from, end);
  if (end < std::min(to, playback.last_tick()))
    std::cerr << "A page holds no more; for the rest, use --from " << end << ".\n";
  return report_condition(playback);
}

}  // namespace

command_line::Command replay_export_command() {
  using command_line::option;
  auto settings = std::make_shared<ExportSettings>();
  return {
      .name = "export",
      .summary = "Write a page that shows up to ten minutes of a recording, with no server",
      .examples = {"sortie replay export match.sortie --html match.html",
                   "sortie replay export match.sortie --from 600 --to 900 --html kill.html"},
      .options = {recording_argument(settings->file),
                  option("--html", settings->html, "The page (default: NAME.html, here)").value_name("FILE"),
                  settings->range.from_option(), settings->range.to_option()},
      .run = [settings] { return export_recording(*settings); }};
}

}  // namespace sortie::cli
