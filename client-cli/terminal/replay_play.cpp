// `sortie replay play`.
#include <fmt/format.h>

#include "client-cli/replay/condition.h"
#include "client-cli/terminal/frame_loop.h"
#include "client-cli/terminal/preferences.h"
#include "client-cli/terminal/replay_view.h"
#include "recording/file.h"

namespace sortie::cli {
namespace {

struct ReplayPlaySettings {
  std::filesystem::path file;
  std::optional<sim::Tick> tick;
  terminal::ReplayStart start;
  TerminalOptions terminal;
};

command_line::ExitCode play_recording(const ReplayPlaySettings& settings) {
  const terminal::Preferences preferences = terminal::read_preferences(settings.terminal);
  recording::Playback playback = recording::open_playback(settings.file);
  terminal::ReplayStart start = settings.start;
  start.tick = settings.tick.value_or(playback.first_tick());
  require_tick(playback, "--tick", start.tick);
  if (const int seats = playback.world().stage->seats(); start.seat >= seats) {
    throw std::invalid_argument(
        fmt::format("--follow is {}, but the seats are 0 to {}", start.seat, seats - 1));
  }
  {
    terminal::ReplayView view(playback, preferences, start);
    terminal::Tty tty(preferences.in_colour);
    terminal::run_frames(tty, view);
  }
  return report_condition(playback);
}

}  // namespace

command_line::Command replay_play_command() {
  using command_line::option;
  auto settings = std::make_shared<ReplayPlaySettings>();
  return {.name = "play",
          .summary = "Watch a recording in this terminal",
          .details =
              "Space pauses, left and right step, up and down set the speed, n jumps to the next kill, and\n"
              "[ and ] choose the plane to follow. Press ? for the other keys.",
          .examples = {"sortie replay play match.sortie",
                       "sortie replay play match.sortie --tick 412 --follow 2 --paused"},
          .options = settings->terminal.with_options(
              {recording_argument(settings->file),
               option("--tick", settings->tick, "Start after this many ticks"),
               option("--follow", settings->start.seat, "The seat to follow").range(0, sim::kMaxSeats - 1),
               option("--speed", settings->start.speed, "Times the speed of the match")
                   .range(terminal::kSlowestReplay, terminal::kFastestReplay),
               command_line::flag("--paused", settings->start.paused, "Start paused")}),
          .run = [settings] { return play_recording(*settings); }};
}

}  // namespace sortie::cli
