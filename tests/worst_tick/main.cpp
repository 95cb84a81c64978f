// sortie-worst-tick SEED SECONDS MILLIONS
//
// Climbs towards the mission whose worst tick takes the most CPU time, among those that are estimated at no
// more than MILLIONS of instructions. Each climb starts afresh from the seed, and prints the recipe that it
// ends at, for tests/bench/worst_tick_bench.cpp. Time is noisy, so one seed may not take the same path twice.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <exception>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "bot_match.h"
#include "mission/cost/tick_cost.h"
#include "recipe.h"
#include "sim/mission/validate.h"

namespace sortie::worst_tick {
namespace {

constexpr int kTicks = 12;
constexpr double kSecondsForATrial = 0.1;  // No further tick is started after so long.
constexpr int kPatience = 30;              // trials without a gain that end a climb

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct Trial {
  Recipe recipe;
  mission::TickCost estimate;
  int tick = 0;  // the worst
  double seconds = 0;
};

class Search {
 public:
  Search(std::uint64_t seed, double seconds, int millions)
      : random_(seed), deadline_(cpu_seconds() + seconds), millions_(millions) {}

  [[nodiscard]] bool has_time() const { return cpu_seconds() < deadline_; }

  Trial climb() {
    std::optional<Trial> best;
    while (!best) best = attempt(changed({}, 16));
    for (int failures = 0; failures < kPatience && has_time();) {
      std::optional<Trial> next = attempt(changed(best->recipe, 1 + draw(4)));
      if (!next) continue;
      failures = next->seconds > 1.05 * best->seconds ? 0 : failures + 1;
      if (next->seconds > best->seconds) best = std::move(next);
    }
    return *best;
  }

 private:
  std::size_t draw(std::size_t choices) { return random_() % choices; }

  Recipe changed(Recipe recipe, std::size_t knob_count) {
    for (std::size_t turned = 0; turned < knob_count; ++turned) {
      const Knob& knob = knobs()[draw(knobs().size())];
      recipe.*knob.member = knob.settings[draw(knob.settings.size())];
    }
    if (millions_ <= mission::kDefaultMaxTickCost) recipe.raised_limits = 0;
    return recipe;
  }

  // Nothing if the mission is illegal, or is estimated at too much.
  [[nodiscard]] std::optional<Trial> attempt(const Recipe& recipe) const {
    sim::Setup setup;
    try {
      setup = make_setup(recipe);
    } catch (const sim::InvalidData&) {
      return std::nullopt;
    }
    Trial trial{recipe, mission::worst_tick_cost(setup.mission)};
    if (mission::excess_cost(trial.estimate, millions_)) return std::nullopt;
    BotMatch match(std::move(setup));
    const double start = cpu_seconds();
    for (int tick = 0; tick < kTicks && cpu_seconds() - start < kSecondsForATrial; ++tick) {
      const double before = cpu_seconds();
      match.play_tick();
      if (const double seconds = cpu_seconds() - before; seconds > trial.seconds) {
        trial.seconds = seconds;
        trial.tick = tick;
      }
    }
    return trial;
  }

  std::mt19937_64 random_;
  double deadline_;
  int millions_;
};

void print(const Trial& trial) {
  std::string settings;
  for (const Knob& knob : knobs())
    if (const int value = trial.recipe.*knob.member; value != Recipe().*knob.member)
      settings += fmt::format("{}.{} = {}", settings.empty() ? "" : ", ", knob.name, value);
  fmt::print("{:.0f} ms on tick {}; estimated at {} million, most for {}\n  {{{}}}\n", 1000 * trial.seconds,
             trial.tick, mission::in_millions(trial.estimate.instructions), trial.estimate.parts[0].cause,
             settings);
}

}  // namespace
}  // namespace sortie::worst_tick

int main(int argc, char** argv) try {
  if (argc != 4) throw std::invalid_argument("three numbers are needed");
  sortie::worst_tick::Search search(std::stoull(argv[1]), std::stod(argv[2]),
                                    std::max(std::stoi(argv[3]), sortie::mission::kDefaultMaxTickCost / 2));
  while (search.has_time()) sortie::worst_tick::print(search.climb());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\nusage: sortie-worst-tick SEED SECONDS MILLIONS\n", error.what());
  return 2;
}
