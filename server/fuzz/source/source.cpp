#include "fuzz/source/source.h"

#include <algorithm>

#include "fuzz/source/corpus.h"
#include "fuzz/source/scene_generator.h"
#include "pilot/pilot.h"

namespace sortie::fuzz {
namespace {

enum class Stream : std::uint8_t { Match, Scene, Pilot, Keys };

// Each seat is left to a bot for none, some or all of its intervals of a few ticks.
sim::Input pilot_input(const sim::World& world, int seat) {
  constexpr sim::Tick kIntervalTicks = 4;
  const std::uint64_t seed = world.stage->setup.seed;
  Rng per_seat(seed, {static_cast<int>(Stream::Pilot), seat});
  Rng per_interval(seed, {static_cast<int>(Stream::Keys), seat, world.tick / kIntervalTicks});
  const int random_percent = per_seat.pick({0, 0, 15, 15, 100});
  const auto skill = static_cast<pilot::Skill>(per_seat.below(sim::kCountOf<pilot::Skill>));
  return per_interval.below(100) < random_percent ? random_keys(per_interval)
                                                  : pilot::fly(world, seat, skill);
}

void play_ticks(sim::World world, int ticks, const Visitor& visit, auto input_of) {
  Scene scene{.world = std::move(world)};
  scene.inputs.resize(scene.world.stage->seats());
  sim::Scratch scratch;
  sim::Events events;
  for (int played = 0; played < ticks && !scene.world.over(); ++played) {
    for (int seat = 0; seat < std::ssize(scene.inputs); ++seat)
      scene.inputs[seat] = input_of(scene.world, seat);
    if (!visit(scene)) return;
    sim::step(scene.world, scene.inputs, {}, scratch, events);
  }
}

Rng rng_of_run(const sim::Stage& stage, Stream stream, std::uint64_t run) {
  return {stage.setup.seed, {static_cast<int>(stream), static_cast<std::int64_t>(run)}};
}

sim::Input occasional_keys(Rng& rng) {
  return rng.one_in(3) ? random_keys(Rng(rng.bits(), {})) : sim::Input{0};
}

Scene unguided_scene(const SceneCatalog& catalog, Rng& rng) {
  Scene scene{generate_scene(rng.one_in(6) ? catalog.initial : catalog.planes_only, catalog, rng)};
  while (std::ssize(scene.inputs) < scene.world.stage->seats()) scene.inputs.push_back(occasional_keys(rng));
  return scene;
}

// Most is learnt from the first tick, and the later ones, full of debris, cost the most.
void play_scene(Scene scene, int ticks, Rng& rng, const Visitor& visit) {
  const sim::Tick first = scene.world.tick;
  play_ticks(std::move(scene.world), rng.one_in(4) ? ticks : 1, visit,
             [&](const sim::World& world, int seat) {
               return world.tick == first ? scene.inputs[seat] : occasional_keys(rng);
             });
}

}  // namespace

Source matches(sim::Setup setup, int ticks) {
  const auto stage = sim::make_stage(std::move(setup));
  return {stage, [stage, ticks](std::uint64_t run, const Visitor& visit) {
            const std::uint64_t seed = rng_of_run(*stage, Stream::Match, run).bits();
            play_ticks(sim::make_world(sim::with_seed(*stage, seed)), ticks, visit, pilot_input);
          }};
}

Source scenes(sim::Setup setup, int ticks) {
  const auto stage = sim::make_stage(std::move(setup));
  const auto catalog = std::make_shared<const SceneCatalog>(make_catalog(stage));
  const auto corpus = std::make_shared<Corpus>(catalog);
  return {stage, [catalog, corpus, ticks](std::uint64_t run, const Visitor& visit) {
            // Coverage says nothing of numbers and distances, so a share of the runs stays unguided.
            constexpr std::uint64_t kCycle = 3;
            Rng rng = rng_of_run(*catalog->initial.stage, Stream::Scene, run);
            play_scene(
                run % kCycle == 0 ? unguided_scene(*catalog, rng) : corpus->scene(run - run / kCycle - 1),
                ticks, rng, visit);
          }};
}

Source unguided_scenes(sim::Setup setup, int ticks) {
  const auto stage = sim::make_stage(std::move(setup));
  const auto catalog = std::make_shared<const SceneCatalog>(make_catalog(stage));
  return {stage, [catalog, ticks](std::uint64_t run, const Visitor& visit) {
            Rng rng = rng_of_run(*catalog->initial.stage, Stream::Scene, run);
            play_scene(unguided_scene(*catalog, rng), ticks, rng, visit);
          }};
}

Source recorded_match(sim::World start, std::vector<recording::TickInputs> inputs, std::uint64_t runs) {
  const auto all = std::make_shared<const std::vector<recording::TickInputs>>(std::move(inputs));
  const auto stage = start.stage;
  return {stage, [all, runs, scene = Scene{std::move(start)}, next = std::uint64_t{0}](
                     std::uint64_t run, const Visitor& visit) mutable {
            const auto first_of = [&](std::uint64_t stretch) {
              return stretch * (all->size() / runs) + std::min<std::uint64_t>(stretch, all->size() % runs);
            };
            sim::Scratch scratch;
            sim::Events events;
            for (; next < first_of(run + 1); ++next) {
              const recording::TickInputs& turn = (*all)[next];
              scene.inputs = turn.inputs;
              if (next >= first_of(run) && !visit(scene)) return;
              sim::step(scene.world, scene.inputs, turn.schedule, scratch, events);
            }
          }};
}

}  // namespace sortie::fuzz
