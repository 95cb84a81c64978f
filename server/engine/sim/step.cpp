#include "sim/step.h"

#include <algorithm>

#include "sim/collision/resolve.h"
#include "sim/collision/search.h"
#include "sim/explosion/detonate.h"
#include "sim/explosion/fireball.h"
#include "sim/scoring/ending.h"
#include "sim/things/moves.h"
#include "sim/phase/phase.h"
#include "sim/things/sleep.h"

namespace sortie::sim {
namespace {

void leave_drops(Step& step) {
  if (step.scratch.drops.empty()) return;
  begin_phase(step, step.stage.on(Switch::HitsInTurn));
  step.scratch.spawns.swap(step.scratch.drops);
  end_phase(step);
}

void play_tick(Step& step) {
  wake_guns(step);
  move_things(step);
  find_contacts(step);
  resolve_contacts(step);
  run_explosions(step);
  burn_fireballs(step);
  leave_drops(step);
  keep_explosions(step);
  judge_game(step);
}

}  // namespace

// With room for a small match's busiest lists, so that they do not start by doubling from one.
Scratch::Scratch() : buffers_(std::make_unique<Buffers>()) {
  const auto reserve = [](auto&... lists) { (lists.reserve(StripSearch::kMaxBodies), ...); };
  Buffers& all = *buffers_;
  reserve(all.movers, all.newborn, all.bodies, all.debris, all.fliers, all.resters, all.disturbed);
}
Scratch::Scratch(Scratch&&) noexcept = default;
Scratch& Scratch::operator=(Scratch&&) noexcept = default;
Scratch::~Scratch() = default;

void step(World& world, std::span<const Input> inputs, const Schedule& schedule, Scratch& scratch,
          Events& events, Trace* trace) {
  events.start(world.tick);
  ++scratch.buffers().serial;
  if (trace != nullptr) {
    trace->choices.clear();
    trace->contacts.clear();
  }
  Step context{.world = world,
               .stage = *world.stage,
               .inputs = inputs,
               .reorderings = std::ranges::equal_range(schedule, world.tick, {}, &Reordering::tick),
               .scratch = scratch.buffers(),
               .events = events,
               .trace = trace,
               .blast_work_left = world.stage->mission().limits.blast_work};
  play_tick(context);
  ++world.tick;
}

}  // namespace sortie::sim
