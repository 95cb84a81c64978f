// Makes a world in which things are about to meet. It knows what states each category can be in, and nothing
// of the rules' weak spots.
#pragma once

#include <vector>

#include "fuzz/core/rng.h"
#include "sim/world/input.h"
#include "sim/world/world.h"

namespace sortie::fuzz {

// Indices of kinds or of explosions. A family is drawn first, and then one of its members.
using Families = std::vector<std::vector<int>>;

// What all the generated scenes of one mission are built on and from.
struct SceneCatalog {
  sim::World initial;      // as the mission starts
  sim::World planes_only;  // the same with only its planes
  // Kinds are drawn by category, so that twenty buildings do not crowd out one ox. Props differ more among
  // themselves, so each is a family of its own. Tiny things miss more often, so theirs are listed more often.
  Families kinds;
  Families blast_victims;  // those of the above that explosions can reach
  Families projectiles;    // and the rest, birds among them
  Families explosions;     // by style; blasts, which have the most options, count for two
};

sim::World only_planes(sim::World world);

SceneCatalog make_catalog(const std::shared_ptr<const sim::Stage>& stage);

// Adds to one of the catalog's two worlds.
sim::World generate_scene(sim::World world, const SceneCatalog& catalog, Rng& rng);

sim::Input random_keys(Rng rng);

// Sets the tick, on which many rules and all random numbers depend, and the debris seed.
void randomize_time(sim::World& world, Rng& rng);

}  // namespace sortie::fuzz
