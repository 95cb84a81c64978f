#include "solo/verify.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "solo/game.h"

namespace sortie::solo {
namespace {

bool has_standard_enemies(const sim::World& before, const recording::TickInputs& recorded) {
  recording::TickInputs expected = recorded;
  fly_enemies(before, Options{}.enemies, expected);
  for (std::size_t seat = kPlayer + 1; seat < expected.inputs.size(); ++seat) {
    const sim::Input keys = seat < recorded.inputs.size() ? recorded.inputs[seat] : 0;
    if (((keys ^ expected.inputs[seat]) & sim::input::kPlayerBits) != 0) return false;
  }
  return recorded.schedule.empty();
}

// Returns what is wrong with it, or nothing.
std::string play_level(recording::Playback& playback, const sim::Mission& standard, Verdict& verdict) {
  sim::World before = sim::make_world(playback.world().stage);
  const sim::Setup& setup = playback.world().stage->setup;
  if (playback.world().state() != before.state()) return "it does not start at the beginning";
  if (setup != level_setup(standard, {.seed = setup.seed}, verdict.level))
    verdict.unranked = fmt::format("it is not the standard game on {}", kStandardMission);
  while (playback.step()) {
    verdict.career.observe(playback.world(), playback.events());
    if (!verdict.unranked.empty()) continue;
    if (!has_standard_enemies(before, playback.tick_inputs()))
      verdict.unranked = "its enemies were not flown by this version's novices";
    before = playback.world();
  }
  return playback.flaw() ? playback.flaw()->message : "";
}

}  // namespace

Verdict verify(std::span<recording::Playback> levels, const sim::Mission& standard) {
  const auto number = [](const recording::Playback& playback) {
    return level_of(playback.label()).value_or(-1);
  };
  std::ranges::sort(levels, {}, number);
  if (levels.empty() || number(levels[0]) < 0) return {.flaw = "not a recording of the solo game"};

  Verdict verdict{.level = number(levels[0]) - 1};
  const std::uint64_t seed = levels[0].world().stage->setup.seed;
  for (recording::Playback& playback : levels) {
    std::string flaw;
    if (number(playback) != ++verdict.level)
      flaw = fmt::format("level {} comes in its place", number(playback));
    else if (playback.world().stage->setup.seed != seed)
      flaw = "it is of another game";
    else
      flaw = play_level(playback, standard, verdict);
    if (flaw.empty() && &playback != &levels.back() && !is_won(playback.world())) flaw = "it was not won";
    if (!flaw.empty()) {
      verdict.flaw = fmt::format("level {}: {}", verdict.level, flaw);
      break;
    }
  }
  return verdict;
}

}  // namespace sortie::solo
