#include "sim/step.h"

#include <algorithm>

#include "sim/collision/resolve.h"
#include "sim/collision/search.h"
#include "sim/explosion/detonate.h"
#include "sim/objectives/objectives.h"
#include "sim/phase/phase.h"
#include "sim/scoring/ending.h"
#include "sim/things/moves.h"
#include "sim/things/sleep.h"
#include "sim/world/invariants.h"

namespace sortie::sim {
namespace {

void play_tick(TickContext& ctx) {
  wake_guns(ctx);
  move_things(ctx);
  find_contacts(ctx);
  resolve_contacts(ctx);
  run_explosions(ctx);
  if (ctx.stage.objectives.in_use) run_objectives(ctx);
  commit_drops(ctx);
  commit_explosions(ctx);
  judge_game(ctx);
}

void assert_tick_is_complete(const TickContext& ctx) {
  SORTIE_ASSERT(!ctx.phase_open, "a phase is left open");
  SORTIE_ASSERT(ctx.scratch.spawns.empty() && ctx.scratch.harms.empty(), "effects are left uncommitted");
#ifdef SORTIE_SLOW_ASSERTIONS
  if (FAULT_POINT(check_world)) return;
  if (const auto broken = find_broken_invariant(ctx.world)) fail_assertion(broken->message);
#endif
}

}  // namespace

// With room for a small match's busiest lists, so that they do not start by doubling from one.
Scratch::Scratch() : buffers_(std::make_unique<Buffers>()) {
  const auto reserve = [](auto&... lists) { (lists.reserve(StripSearch::kMaxBodies), ...); };
  Buffers& all = *buffers_;
  reserve(all.movers, all.spawned, all.bodies, all.debris, all.airborne, all.sleep_candidates,
          all.kept_awake);
}
Scratch::Scratch(Scratch&&) noexcept = default;
Scratch& Scratch::operator=(Scratch&&) noexcept = default;
Scratch::~Scratch() = default;

void step(World& world, std::span<const Input> inputs, const Schedule& schedule, Scratch& scratch,
          Events& events, Trace* trace) {
  if (scratch.buffers().in_use) scratch = Scratch();
  scratch.buffers().in_use = true;
  events.start(world.tick);
  ++scratch.buffers().serial;
  scratch.buffers().score_excess.clear();
  if (trace != nullptr) {
    trace->choices.clear();
    trace->contacts.clear();
  }
  TickContext ctx{.world = world,
                  .stage = *world.stage,
                  .inputs = inputs,
                  .reorderings = std::ranges::equal_range(schedule, world.tick, {}, &Reordering::tick),
                  .scratch = scratch.buffers(),
                  .events = events,
                  .trace = trace,
                  .blast_work_left = world.stage->mission().limits.blast_work};
  play_tick(ctx);
  assert_tick_is_complete(ctx);
  scratch.buffers().in_use = false;
  ++world.tick;
}

}  // namespace sortie::sim
