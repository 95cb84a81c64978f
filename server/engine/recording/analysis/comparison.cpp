#include "recording/analysis/comparison.h"

#include <algorithm>

#include <fmt/format.h>

namespace sortie::recording {
namespace {

std::string schedule_text(const sim::Schedule& schedule) {
  std::vector<std::string> entries;
  for (const sim::Reordering& each : schedule) {
    entries.push_back(fmt::format("{} {} as [{}]", sim::name_of(each.point), each.occurrence,
                                  fmt::join(each.permutation, ", ")));
  }
  return entries.empty() ? "natural" : fmt::format("{}", fmt::join(entries, " and "));
}

std::optional<codec::Difference> input_difference(const TickInputs& left, const TickInputs& right) {
  const auto [a, b] = std::ranges::mismatch(left.inputs, right.inputs);
  if (a != left.inputs.end() && b != right.inputs.end()) {
    return codec::Difference{.subject = fmt::format("seat {}", a - left.inputs.begin()),
                             .field = "input",
                             .left = std::to_string(*a),
                             .right = std::to_string(*b)};
  }
  if (left.schedule == right.schedule) return std::nullopt;
  return codec::Difference{.subject = "schedule",
                           .field = "order",
                           .left = schedule_text(left.schedule),
                           .right = schedule_text(right.schedule)};
}

}  // namespace

Comparison compare(Playback& left, Playback& right) {
  sim::Tick tick = std::max(left.first_tick(), right.first_tick());
  left.seek(tick);
  right.seek(tick);
  if (left.world().tick != right.world().tick) {
    throw std::invalid_argument(
        fmt::format("the recordings have no tick in common: one runs from {} to {}, the other from {} to {}",
                    left.first_tick(), left.last_tick(), right.first_tick(), right.last_tick()));
  }

  const auto stage = left.world().stage;
  Comparison comparison{.setup = codec::first_difference(stage->setup, right.world().stage->setup)};
  const auto compare_worlds = [&] {
    if (auto difference = codec::first_difference(*stage, left.world(), right.world()))
      comparison.world = {tick, std::move(*difference)};
  };
  compare_worlds();
  comparison.differ_at_start = comparison.world.has_value();
  for (; !comparison.world && left.step() && right.step(); ++tick) {
    if (auto difference =
            comparison.input ? std::nullopt : input_difference(left.tick_inputs(), right.tick_inputs())) {
      comparison.input = {tick, std::move(*difference)};
    }
    compare_worlds();
  }
  return comparison;
}

}  // namespace sortie::recording
