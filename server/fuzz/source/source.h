// Where the ticks to be examined come from. Each source divides them into numbered runs, and what a run
// holds depends on nothing but its number, so runs can be shared out among threads and machines.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "fuzz/core/scene.h"
#include "recording/recording.h"

namespace sortie::fuzz {

// Is shown each tick before it is played. Returns false to end the run.
using Visitor = std::function<bool(const Scene&)>;

struct Source {
  std::shared_ptr<const sim::Stage> stage;  // names the kinds and explosions of every run
  // Each thread has a copy of its own, and calls it with rising numbers.
  std::function<void(std::uint64_t run, const Visitor& visit)> play_run;
  // If set, it says whether a scene's lists at a point need reordering, or another scene stands for them.
  std::function<bool(const Scene&, sim::ChoicePoint)> reorders;
};

inline constexpr int kDefaultMatchTicks = 400;
inline constexpr int kDefaultSceneTicks = 6;
inline constexpr std::uint64_t kDefaultSceneRuns = 1000;

// Each run is the start of a match with a seed of its own, flown by bots and by pilots who press keys at
// random.
Source matches(sim::Setup setup, int ticks);

// Each run brings together some of the mission's kinds and explosions, placed by the mission or not.
// It plays their first tick or, in one run of four, `ticks` of them.
// Two runs in three are guided by coverage.
Source scenes(sim::Setup setup, int ticks);

// The same with none guided, against which the guidance is measured.
Source unguided_scenes(sim::Setup setup, int ticks);

// The runs are stretches of one match, so that each of its ticks is examined once.
Source recorded_match(sim::World start, std::vector<recording::TickInputs> inputs, std::uint64_t runs);

}  // namespace sortie::fuzz
