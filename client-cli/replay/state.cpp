// `sortie replay state`: the world at one tick.
#include "codec/state.h"

#include <iostream>

#include <fmt/format.h>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "codec/scoreboard.h"
#include "recording/file.h"
#include "sortie/v1/world.pb.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

struct StateSettings {
  std::filesystem::path file;
  std::optional<sim::Tick> tick;
  bool json = false;
};

double pixels(sim::Fixed length) { return static_cast<double>(length.raw) / sim::Fixed::kOne; }

void print_things(const sim::World& world) {
  std::cout << fmt::format("{:>10}  {:<14} {:<15} {:>4} {:>4} {:>9} {:>8} {:>7} {:>7} {:>7}\n", "thing",
                           "kind", "status", "side", "seat", "x", "y", "vx", "vy", "health");
  for (const sim::Thing& thing : world.things) {
    if (!thing.exists()) continue;
    std::cout << fmt::format("{:>10}  {:<14} {:<15} {:>4} {:>4} {:>9.2f} {:>8.2f} {:>7.2f} {:>7.2f} {:>7}\n",
                             thing.id.value, text::printable(world.kind_of(thing).name),
                             sim::name_of(thing.status), thing.side,
                             thing.seat == sim::kNone ? "-" : std::to_string(thing.seat), pixels(thing.x),
                             pixels(thing.y), pixels(thing.vx), pixels(thing.vy), thing.health);
  }
  for (const sim::Explosion& explosion : world.explosions) {
    std::cout << fmt::format("explosion {} at ({}, {}): {}\n",
                             text::quote(world.stage->explosions[explosion.type].name), explosion.x.whole(),
                             explosion.y.whole(),
                             explosion.running ? fmt::format("{} ticks old", explosion.age)
                                               : fmt::format("starts in {} ticks", explosion.delay));
  }
}

command_line::ExitCode print_state(const StateSettings& settings) {
  recording::Playback playback = recording::open_playback(settings.file);
  playback.seek(settings.tick.value_or(playback.last_tick()));
  if (settings.tick) require_tick(playback, "--tick", *settings.tick);
  if (settings.json) {
    std::cout << codec::state_json(playback.world()) << '\n';
  } else {
    print_things(playback.world());
    v1::Scoreboard board;
    codec::encode_scoreboard(playback.world(), playback.lineup().names, playback.lineup().late_ticks, board);
    std::cout << '\n' << codec::scoreboard_text(board);
  }
  return report_condition(playback);
}

}  // namespace

command_line::Command replay_state_command() {
  auto settings = std::make_shared<StateSettings>();
  return {
      .name = "state",
      .summary = "Show the world at one tick",
      .details = "The JSON has every field of the state.",
      .examples = {"sortie replay state match.sortie --tick 1200",
                   "sortie replay state match.sortie --tick 0 --json"},
      .options = {recording_argument(settings->file),
                  command_line::option("--tick", settings->tick, "After so many ticks (default: the end)"),
                  json_flag(settings->json)},
      .run = [settings] { return print_state(*settings); }};
}

}  // namespace sortie::cli
