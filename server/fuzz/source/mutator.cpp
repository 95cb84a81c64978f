#include "fuzz/source/mutator.h"

#include <algorithm>
#include <array>

#include "fuzz/source/trigger_scenes.h"
#include "sim/things/sleep.h"
#include "sim/world/objectives.h"
#include "sim/world/table.h"

namespace sortie::fuzz {
namespace {

// Beyond this a scene costs more schedules than its extra things are worth.
constexpr std::size_t kMostThings = 5;
constexpr std::size_t kMostExplosions = 3;

enum class Mutation : std::uint8_t { Add, AddAlike, Change, Explode, Remove, PressKeys, Retime, Sleep };

// Each as often as it should be chosen.
constexpr std::array kMutations{Mutation::Add,      Mutation::Add,    Mutation::Add,       Mutation::AddAlike,
                                Mutation::AddAlike, Mutation::Change, Mutation::Change,    Mutation::Explode,
                                Mutation::Explode,  Mutation::Remove, Mutation::PressKeys, Mutation::Retime,
                                Mutation::Sleep};

// Leaves out the planes that are still where the mission parks them.
std::vector<sim::ThingId> placed_things(const sim::World& world, const sim::World& start) {
  std::vector<sim::ThingId> ids;
  for (const sim::Thing& thing : world.things) {
    const bool plane = thing.category == sim::Category::Plane;
    if (thing.exists() && (!plane || thing.position() != start.plane_of(thing.seat).position()))
      ids.push_back(thing.id);
  }
  return ids;
}

}  // namespace

Scene Mutator::touching(std::span<const int> kinds, bool near_ground) {
  constexpr int kLow = 10;
  constexpr int kHigh = 50;
  Scene scene{catalog_.planes_only, std::vector<sim::Input>(stage_.seats())};
  randomize_time(scene.world, rng_);
  std::vector<ThingSpec> specs;
  int next_plane = rng_.below(stage_.seats());
  for (const int kind : kinds) {
    while (is_plane(stage_, kind) && stage_.loadouts[next_plane % stage_.seats()].plane != kind) ++next_plane;
    specs.push_back(
        random_spec(kind, is_plane(stage_, kind) ? next_plane++ % stage_.seats() : random_seat()));
  }
  const int x = rng_.between(stage_.width / 16, stage_.width - 1 - stage_.width / 16);
  builder_.add_touching(scene, specs, {x, scene.world.ground_at(x) + (near_ground ? kLow : kHigh)});
  return scene;
}

Scene Mutator::generated() {
  return {generate_scene(catalog_.planes_only, catalog_, rng_), std::vector<sim::Input>(stage_.seats())};
}

void Mutator::mutate(Scene& scene) {
  for (int times = rng_.between(1, 3); times > 0; --times) mutate_once(scene);
}

ThingSpec Mutator::random_spec(int kind, int seat) {
  const Condition condition = rng_.one_in(3) ? Condition::Whole : rng_.pick(conditions_of(stage_, kind));
  return {kind, condition, seat, rng_.below(sim::kAngles)};
}

// Planes take part in most rules.
int Mutator::random_kind() {
  const int kind = rng_.pick(rng_.pick(catalog_.kinds));
  return rng_.one_in(6) || is_plane(stage_, kind) ? stage_.loadouts[0].plane : kind;
}

int Mutator::random_seat() { return rng_.one_in(8) ? sim::kNone : rng_.below(stage_.seats()); }

void Mutator::add_thing(Scene& scene, int kind, sim::Pixel where) {
  const ThingSpec spec =
      random_spec(kind, is_plane(stage_, kind) ? rng_.below(stage_.seats()) : random_seat());
  builder_.add_touching(scene, {&spec, 1}, where);
}

void Mutator::take_out(Scene& scene, sim::ThingId id) const {
  sim::Thing& thing = sim::wake(scene.world, id);
  if (thing.category != sim::Category::Plane) return sim::remove_thing(scene.world, id);
  const sim::World& start = catalog_.planes_only;
  if (const sim::Thing* cargo = sim::cargo_of(scene.world, thing.seat))
    sim::remove_thing(scene.world, cargo->id);
  scene.world.seats[thing.seat] = start.seats[thing.seat];
  thing = start.plane_of(thing.seat);
  sim::relink(scene.world, thing);
}

// For one seat or, more often, for two at once.
void Mutator::add_firings(Scene& scene) {
  constexpr int kFarthest = 10;
  if (rng_.one_in(2)) bring_counters_to_the_brink(scene.world);
  const int trigger = rng_.below(static_cast<int>(stage_.objectives.triggers.size()));
  for (int count = rng_.pick({1, 2, 2}); count > 0; --count) {
    prime_trigger(
        scene,
        {trigger, rng_.below(stage_.seats()), rng_.below(sim::kAngles), rng_.between(-kFarthest, kFarthest)},
        builder_);
  }
}

void Mutator::mutate_once(Scene& scene) {
  if (!stage_.objectives.triggers.empty() && rng_.one_in(4)) return add_firings(scene);
  sim::World& world = scene.world;
  const std::vector<sim::ThingId> things = placed_things(world, catalog_.planes_only);
  const sim::ThingId chosen = things.empty() ? world.seats[0].plane : rng_.pick(things);
  const int kind = world.find(chosen)->kind;
  const auto there = [&] { return builder_.pixel_after_move(scene, chosen); };
  switch (things.size() >= kMostThings ? Mutation::Remove : rng_.pick(kMutations)) {
    case Mutation::Add: {
      const int added = random_kind();
      return add_thing(scene, added, there());
    }
    case Mutation::AddAlike:
      return add_thing(scene, kind, there());
    case Mutation::Change: {
      const sim::Pixel where = there();
      take_out(scene, chosen);
      return add_thing(scene, kind, where);
    }
    case Mutation::Explode: {
      if (catalog_.explosions.empty()) return;
      if (world.explosions.size() >= kMostExplosions) world.explosions.clear();
      const int type = rng_.pick(rng_.pick(catalog_.explosions));
      const sim::Pixel centre = there();
      // Two at once, as often as not, since one alone has no other to change places with.
      for (int count = rng_.between(1, 2); count > 0; --count) {
        const int reach = rng_.pick({4, 16, 40});
        const int x = std::clamp(centre.x + rng_.between(-reach, reach), 0, stage_.width - 1);
        const int y = std::max(centre.y + rng_.between(-reach, reach) / 2, world.ground_at(x) + 2);
        world.explosions.push_back(pending_explosion(type, {x, y}, random_seat()));
      }
      return;
    }
    case Mutation::Remove:
      return take_out(scene, chosen);
    case Mutation::PressKeys:
      for (sim::Input& keys : scene.inputs) keys = random_keys(Rng(rng_.bits(), {}));
      return;
    case Mutation::Retime:
      return randomize_time(world, rng_);
    case Mutation::Sleep: {
      // Only one, since sleepers never overlap. Restoring wakes it again unless it is at rest.
      sim::wake_all(world);
      if (world.find(chosen)->status == sim::Status::Carried) return;
      sim::State state = world.state();
      state.things[chosen.slot()].asleep = sim::ever_sleeps(stage_.kinds[kind].category);
      world = sim::restore(world.stage, std::move(state));
      return;
    }
  }
}

}  // namespace sortie::fuzz
