#include "fuzz/finding/reproduce.h"

#include <algorithm>

namespace sortie::fuzz {

Reproducer::Reproducer(const Scene& scene, Witness witness, Search search)
    : first_(std::move(witness)), search_(std::move(search)) {
  if (!first_.signature.is_invariant()) {
    Search narrowed = search_;
    narrowed.points = {first_.decisive.point};
    if (explorer_.find(scene, narrowed, first_)) search_ = std::move(narrowed);
    // It is run again for each part of the scene and each switch, so it is made no wider than it must be.
    Search sampled = search_;
    sampled.enumerate = std::min(search_.enumerate, Search().enumerate);
    if (sampled != search_ && explorer_.find(scene, sampled, first_)) search_ = std::move(sampled);
  }
}

std::optional<Witness> Reproducer::repeat(const Scene& scene) {
  return first_.signature.is_invariant() ? take_same(examine(scene, search_))
                                         : explorer_.find(scene, search_, first_);
}

std::optional<Witness> Reproducer::simplest(const Scene& scene) {
  constexpr int kWideSamples = 256;
  Search wider = search_;
  wider.samples = std::max(wider.samples, kWideSamples);
  return take_same(examine(scene, wider));
}

bool Reproducer::persists(const Scene& scene) {
  return std::ranges::any_of(examine(scene, search_), [&](const Witness& witness) {
    return witness.signature == first_.signature ||
           (!first_.signature.is_invariant() && witness.aspect == first_.aspect);
  });
}

Witnesses Reproducer::examine(const Scene& scene, const Search& search) {
  Witnesses witnesses;
  if (first_.signature.is_invariant()) {
    checker_.check(scene, witnesses);
  } else {
    SearchStats uncounted = empty_stats(*scene.world.stage);
    explorer_.explore(scene, search, uncounted, witnesses);
  }
  return witnesses;
}

std::optional<Witness> Reproducer::take_same(Witnesses witnesses) const {
  const auto same = std::ranges::find(witnesses, first_.signature, &Witness::signature);
  return same == witnesses.end() ? std::nullopt : std::optional(std::move(*same));
}

}  // namespace sortie::fuzz
