#include "fuzz/finding/shrink.h"

#include <algorithm>
#include <span>

#include "fuzz/explain/explain.h"
#include "fuzz/finding/simplify.h"
#include "orderfuzz/shrink.h"
#include "sim/mission/validate.h"
#include "sim/world/table.h"

namespace sortie::fuzz {
namespace {

// Each try costs as much as its scene has things. This is a count, so that every machine shrinks alike.
constexpr int kBudgetInThings = 200'000;

// Things by slot, then explosions by their place in the list.
struct Part {
  sim::ThingId thing;
  int explosion = sim::kNone;
};

std::vector<Part> parts_of(const sim::World& world) {
  std::vector<Part> parts;
  for (const sim::Thing& thing : world.things)
    if (in_play(thing)) parts.push_back({.thing = thing.id});
  for (int index = 0; index < std::ssize(world.explosions); ++index) parts.push_back({.explosion = index});
  return parts;
}

Scene without_parts(Scene scene, std::span<const Part> parts) {
  sim::World& world = scene.world;
  int erased = 0;
  for (const Part& part : parts) {
    if (!part.thing) {
      world.explosions.erase(world.explosions.begin() + part.explosion - erased++);
    } else if (sim::Thing& thing = sim::wake(world, part.thing); thing.category == sim::Category::Plane) {
      thing.status = sim::Status::Out;
      sim::relink(world, thing);
    } else {
      sim::remove_thing(world, part.thing);
    }
  }
  return scene;
}

class Shrinker {
 public:
  Shrinker(Scene& scene, Witness& witness, Reproducer& reproducer)
      : scene_(scene), witness_(witness), reproducer_(reproducer) {}

  bool accept(Scene smaller) {
    if (budget_ <= 0) return false;
    budget_ -= population(smaller.world) + 1;
    std::optional<Witness> again = reproducer_.repeat(smaller);
    if (again) {
      scene_ = std::move(smaller);
      witness_ = std::move(*again);
    }
    return again.has_value();
  }

  // So that a finding which still meets a limit is one that needs it.
  void lift_limits() {
    if (witness_.signature.is_invariant() || !limit_met(scene_, witness_)) return;
    sim::Setup setup = scene_.world.stage->setup;
    sim::Limits& limits = setup.mission.limits;
    sim::Limits::fields([&](std::string_view /*name*/, auto limit, sim::FieldInfo /*info*/) {
      limits.*limit = std::max(limits.*limit, sim::Limits().*limit);
    });
    accept({sim::restore(sim::make_stage(std::move(setup)), scene_.world.state()), scene_.inputs});
  }

  bool remove_parts() {
    return orderfuzz::remove_unneeded(
        parts_of(scene_.world).size(), [&](std::size_t first, std::size_t count) {
          if (budget_ <= 0) return false;
          const std::vector<Part> parts = parts_of(scene_.world);
          return accept(without_parts(scene_, std::span(parts).subspan(first, count)));
        });
  }

  bool release_keys() {
    bool released = false;
    for (std::size_t seat = 0; seat < scene_.inputs.size(); ++seat) {
      for (unsigned keys = scene_.inputs[seat]; keys != 0; keys &= keys - 1) {
        Scene fewer_keys = scene_;
        fewer_keys.inputs[seat] ^= 1U << std::countr_zero(keys);
        released |= accept(std::move(fewer_keys));
      }
    }
    return released;
  }

  // Returns whether any changed the scene.
  bool simplify(const std::vector<Simplification>& simplifications) {
    const sim::World start = sim::make_world(scene_.world.stage);
    bool changed = false;
    for (const Simplification simplification : simplifications) {
      sim::State state = scene_.world.state();
      simplification(state, start);
      if (state == scene_.world.state()) continue;
      try {
        changed |= accept({sim::restore(start.stage, std::move(state)), scene_.inputs});
      } catch (const sim::InvalidData&) {  // NOLINT(bugprone-empty-catch): that may be the very finding.
      }
    }
    return changed;
  }

 private:
  Scene& scene_;
  Witness& witness_;
  Reproducer& reproducer_;
  int budget_ = kBudgetInThings;
};

}  // namespace

void shrink(Scene& scene, Witness& witness, Reproducer& reproducer) {
  Shrinker shrinker(scene, witness, reproducer);
  shrinker.lift_limits();
  while (shrinker.remove_parts() || shrinker.release_keys()) {
  }
  if (shrinker.simplify(value_simplifications()))
    while (shrinker.remove_parts() || shrinker.release_keys()) shrinker.simplify(value_simplifications());
  shrinker.simplify(renumberings());
  if (witness.swaps > 1) {
    if (std::optional<Witness> simpler = reproducer.simplest(scene);
        simpler && simpler->swaps < witness.swaps) {
      witness = std::move(*simpler);
    }
  }
}

}  // namespace sortie::fuzz
