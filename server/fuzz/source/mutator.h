// Makes small scenes in which things touch, and changes them a little at a time.
#pragma once

#include <span>
#include <vector>

#include "fuzz/source/scene_builder.h"
#include "fuzz/source/scene_generator.h"

namespace sortie::fuzz {

class Mutator {
 public:
  Mutator(const SceneCatalog& catalog, Rng rng)
      : catalog_(catalog), stage_(*catalog.initial.stage), rng_(rng) {}

  // Things of these kinds on one spot, in random states. There must be a seat for each plane. Just above the
  // ground is where most things are in a match, but there the ground may keep them apart.
  Scene touching(std::span<const int> kinds, bool near_ground);

  // An unguided scene, without the mission's things.
  Scene generated();

  // Adds, removes or changes a thing, an explosion, the keys or the time, or primes a trigger, once or a few
  // times.
  void mutate(Scene& scene);

 private:
  ThingSpec random_spec(int kind, int seat);
  int random_kind();
  int random_seat();
  void add_firings(Scene& scene);
  void mutate_once(Scene& scene);
  void add_thing(Scene& scene, int kind, sim::Pixel where);
  void take_out(Scene& scene, sim::ThingId id) const;

  const SceneCatalog& catalog_;
  const sim::Stage& stage_;
  Rng rng_;
  SceneBuilder builder_;
};

}  // namespace sortie::fuzz
