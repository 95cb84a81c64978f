// `sortie replay state`: the world at one tick.
#include "codec/state.h"

#include <iostream>
#include <stdexcept>

#include <fmt/format.h>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "codec/scoreboard.h"
#include "disk/whole_file.h"
#include "recording/file.h"
#include "scene/scene_file.h"
#include "sortie/v1/world.pb.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

struct StateSettings {
  std::filesystem::path file;
  std::optional<sim::Tick> tick;
  bool json = false;
  std::optional<std::filesystem::path> scene;  // "-" is standard output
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

// With the keys of the tick that comes next.
void write_scene(recording::Playback& playback, const StateSettings& settings) {
  fuzz::Scene scene{playback.world()};
  if (playback.step()) scene.inputs = playback.tick_inputs().inputs;
  const std::string json = scene::to_json(
      scene,
      fmt::format("Tick {} of {}", scene.world.tick, text::printable(settings.file.filename().string())));
  if (settings.scene == "-")
    std::cout << json;
  else
    disk::write_file(*settings.scene, json);
}

command_line::ExitCode print_state(const StateSettings& settings) {
  if (settings.scene && settings.json) throw std::invalid_argument("give --scene or --json, not both");
  if (settings.scene && recording::is_recording(*settings.scene))
    throw std::invalid_argument("--scene would replace a recording; name a .json file");
  if (settings.scene && is_regular_file(*settings.scene) &&
      text::lower_case(settings.scene->extension().string()) != ".json") {
    throw std::invalid_argument(fmt::format("--scene would replace {}, which is not a .json file",
                                            text::quote(settings.scene->string())));
  }
  recording::Playback playback = recording::open_playback(settings.file);
  playback.seek(settings.tick.value_or(playback.last_tick()));
  if (settings.tick) require_tick(playback, "--tick", *settings.tick);
  if (settings.scene) {
    write_scene(playback, settings);
  } else if (settings.json) {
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
                   "sortie replay state match.sortie --tick 0 --json",
                   "sortie replay state match.sortie --tick 209 --scene kill.json"},
      .options = {recording_argument(settings->file),
                  command_line::option("--tick", settings->tick, "After so many ticks (default: the end)"),
                  command_line::option("--scene", settings->scene,
                                       "Write it as a scene file, for `sortie fuzz --scene` (bare: print it)")
                      .value_name("FILE")
                      .if_bare("-"),
                  json_flag(settings->json)},
      .run = [settings] { return print_state(*settings); }};
}

}  // namespace sortie::cli
