// sortie replay inputs: the keys that each seat pressed.
#include <iostream>
#include <memory>

#include <fmt/format.h>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "client-cli/replay/tick_range.h"
#include "codec/event.h"
#include "recording/file.h"
#include "sortie/v1/wire.pb.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

struct InputsSettings {
  std::filesystem::path file;
  TickRange range;
  bool text = false;
  bool json = false;
};

// "pull_up+gun".
std::string keys_text(sim::Input keys) {
  std::vector<std::string> words;
  for (int bit = 1; bit <= keys; bit *= 2)
    if ((keys & bit) != 0 && v1::Key_IsValid(bit))
      words.push_back(text::lower_case(v1::Key_Name(bit).substr(std::size("KEY"))));
  return fmt::to_string(fmt::join(words, "+"));
}

void print_keys_text(sim::Tick tick, const recording::Playback& playback) {
  const std::vector<sim::Input>& inputs = playback.tick_inputs().inputs;
  std::cout << fmt::format("{:>6}", tick);
  for (int seat = 0; seat < std::ssize(inputs); ++seat) {
    if (inputs[seat] != 0) {
      std::cout << fmt::format("  {}: {}", codec::seat_name(seat, playback.lineup().names),
                               keys_text(inputs[seat]));
    }
  }
  std::cout << '\n';
}

void print_keys_json(sim::Tick tick, const recording::Playback& playback) {
  const auto list = [](sim::SeatSet seats) {
    std::vector<int> numbers;
    for (const int seat : seats) numbers.push_back(seat);
    return numbers;
  };
  const recording::TickInputs& played = playback.tick_inputs();
  std::cout << codec::to_line({{"tick", tick},
                               {"inputs", played.inputs},
                               {"late", list(played.late)},
                               {"autopilot", list(played.autopilot)}})
            << '\n';
}

command_line::ExitCode print_inputs(const InputsSettings& settings) {
  recording::Playback playback = recording::open_playback(settings.file);
  const sim::Tick end = settings.range.enter(playback);
  for (sim::Tick tick = playback.world().tick; tick < end && playback.step() && std::cout; ++tick)
    (settings.text && !settings.json ? print_keys_text : print_keys_json)(tick, playback);
  return report_condition(playback);
}

}  // namespace

command_line::Command replay_inputs_command() {
  auto settings = std::make_shared<InputsSettings>();
  return {.name = "inputs",
          .summary = "Print the keys of each tick, as a line of JSON with a sum of Key values for each seat",
          .examples = {"sortie replay inputs match.sortie",
                       "sortie replay inputs match.sortie --from 600 --text"},
          .options = {recording_argument(settings->file), settings->range.from_option(),
                      settings->range.to_option(),
                      command_line::flag("--text", settings->text, "Print names instead"),
                      json_flag(settings->json)},
          .run = [settings] { return print_inputs(*settings); }};
}

}  // namespace sortie::cli
