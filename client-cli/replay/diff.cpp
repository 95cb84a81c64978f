// `sortie replay diff`: the first tick, thing and field in which two recordings differ.
#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/divergence.h"
#include "client-cli/replay/replay.h"
#include "recording/file.h"

namespace sortie::cli {
namespace {

struct DiffSettings {
  std::filesystem::path left;
  std::filesystem::path right;
  bool json = false;
};

void print_comparison(const recording::Comparison& found, const recording::Playback& left,
                      const recording::Playback& right) {
  if (found.setup) std::cout << "The setups differ: " << to_string(*found.setup) << '\n';
  if (found.input) std::cout << "The inputs first differ at " << divergence_text(*found.input) << '\n';
  if (found.world) {
    std::cout << (found.differ_at_start ? "The worlds already differ before " : "The worlds first differ at ")
              << divergence_text(*found.world) << '\n';
  } else {
    std::cout << fmt::format("The worlds are the same from tick {} to {}.\n",
                             std::max(left.first_tick(), right.first_tick()),
                             std::min(left.last_tick(), right.last_tick()));
  }
}

command_line::ExitCode diff_recordings(const DiffSettings& settings) {
  recording::Playback left = recording::open_playback(settings.left);
  recording::Playback right = recording::open_playback(settings.right);
  const recording::Comparison found = recording::compare(left, right);
  const std::vector left_range{left.first_tick(), left.last_tick()};
  const std::vector right_range{right.first_tick(), right.last_tick()};
  const bool same = !found.setup && !found.input && !found.world && left_range == right_range;
  if (settings.json) {
    std::cout << codec::to_line({{"same", same},
                                 {"setup", found.setup ? difference_json(*found.setup) : codec::Json()},
                                 {"input", divergence_json(found.input)},
                                 {"world", divergence_json(found.world)},
                                 {"left_ticks", left_range},
                                 {"right_ticks", right_range}})
              << '\n';
  } else {
    print_comparison(found, left, right);
    if (left_range != right_range) {
      std::cout << fmt::format("The first runs from tick {}, and the second from {}.\n",
                               fmt::join(left_range, " to "), fmt::join(right_range, " to "));
    }
  }
  return std::max({same ? command_line::ExitCode::Fine : command_line::ExitCode::Found,
                   report_condition(left), report_condition(right)});
}

}  // namespace

command_line::Command replay_diff_command() {
  auto settings = std::make_shared<DiffSettings>();
  return {.name = "diff",
          .summary = "Name the first tick, thing and field in which two recordings differ",
          .details =
              "The exit status is 1 if their setups, inputs, worlds or lengths differ. Names, chat and\n"
              "lateness are not compared.",
          .examples = {"sortie replay diff natural.sortie permuted.sortie"},
          .options = {recording_argument(settings->left, "A"), recording_argument(settings->right, "B"),
                      json_flag(settings->json)},
          .run = [settings] { return diff_recordings(*settings); }};
}

}  // namespace sortie::cli
