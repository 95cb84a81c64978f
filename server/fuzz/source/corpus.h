// The guided scenes of one mission, as a numbered sequence. Each is chosen, from several candidates, for what
// it reaches that none before it did, and those that reach something are kept and mutated into later ones.
//
// Choosing plays only natural orders, which is cheap, and depends on nothing that exploring finds. So every
// shard works out the same sequence for itself, and threads share one.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_set>
#include <vector>

#include "fuzz/core/search_stats.h"
#include "fuzz/source/features.h"
#include "fuzz/source/mutator.h"

namespace sortie::fuzz {

// Later scenes are mutations of the kept ones, with no choosing, so a long run has no serial part.
inline constexpr std::uint64_t kChosenScenes = 4096;

class Corpus {
 public:
  explicit Corpus(std::shared_ptr<const SceneCatalog> catalog);

  // Any thread may ask for any number.
  Scene scene(std::uint64_t number);

 private:
  // A scene without its ground, which is the mission's, and without all that follows from its state.
  struct Stored {
    std::shared_ptr<const sim::Stage> stage;
    sim::State state;
    std::vector<sim::Input> inputs;
  };

  void choose_next();
  std::optional<std::vector<int>> kinds_yet_to_meet();
  Scene mutant(Mutator& mutator, Rng& rng) const;
  std::vector<Feature> new_features(const Scene& scene);
  [[nodiscard]] Scene load(const Stored& stored) const;

  std::shared_ptr<const SceneCatalog> catalog_;
  // The mission with one limit lowered, so that a small scene can meet it.
  std::vector<std::shared_ptr<const sim::Stage>> limited_stages_;

  std::mutex mutex_;  // guards what follows, until all scenes are chosen
  std::vector<Stored> chosen_;
  std::vector<std::size_t> kept_;  // places in `chosen_`
  std::unordered_set<Feature> features_;
  Coverage met_;
  std::vector<std::pair<int, int>> pairs_to_try_;  // from the back
  sim::Scratch scratch_;
  sim::Trace trace_;
  Outcome outcome_;
};

}  // namespace sortie::fuzz
