// Puts things in chosen states into a scene so that they are sure to touch, and tells those states apart
// again.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fuzz/core/scene.h"

namespace sortie::fuzz {

// The states that the kill table, or the harm that follows from it, treats differently.
enum class Condition : std::uint8_t {
  Whole,
  Weak,     // a target or prop that the next hit destroys
  Wreck,    // also a crashed plane
  Falling,  // a plane that is shot down, or a burnt-out missile
  Wounded,  // planes, from here
  Stalled,
  Parked,
  Sheltered,  // from other planes
  Spared,     // by fireballs
  Protected,
  Young,  // shots, from here
  Expiring,
  Alert,  // props, from here
  Immune,
  Fused,  // and goes off on this tick
};

constexpr auto names(Condition /*tag*/) {
  return sim::words("whole", "weak", "wreck", "falling", "wounded", "stalled", "parked", "sheltered",
                    "spared", "protected", "young", "expiring", "alert", "immune", "fused");
}

// Those that a thing of this kind can be in. None if no such thing can exist.
std::vector<Condition> conditions_of(const sim::Stage& stage, int kind);

// Before its move.
Condition condition_of(const sim::World& world, const sim::Thing& thing);

// Whether a seat flies, fired or owns things of this category.
constexpr bool has_seat(sim::Category category) {
  using enum sim::Category;
  return category != Ox && category != Bird && category != Flock && category != Prop;
}

inline bool is_plane(const sim::Stage& stage, int kind) {
  return stage.kinds[kind].category == sim::Category::Plane;
}

struct ThingSpec {
  int kind = 0;
  Condition condition = Condition::Whole;
  int seat = sim::kNone;  // a plane must have one, and is of that seat's kind; for a prop, the seat that last
                          // hurt it
  int heading = 0;
};

// Keeps only working memory from one scene to the next.
class SceneBuilder {
 public:
  // Adds the things, so that after the tick's moves each has a solid pixel at `where`, unless the ground, a
  // wall or the sky is in its way. A plane is taken from wherever it was.
  void add_touching(Scene& scene, std::span<const ThingSpec> specs, sim::Pixel where);

  // A solid pixel of the thing after the tick's moves.
  sim::Pixel pixel_after_move(const Scene& scene, sim::ThingId id);

 private:
  const sim::World& after_moves(const Scene& scene);

  sim::Scratch scratch_;
  sim::Trace trace_;
  Outcome outcome_;
};

// One that goes off on the next tick.
sim::Explosion pending_explosion(int type, sim::Pixel where, int seat);

}  // namespace sortie::fuzz
