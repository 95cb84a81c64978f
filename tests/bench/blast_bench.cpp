// A blast on the field that Chocolate Doom's radius attack was counted on.
#include "counted.h"
#include "sim/explosion/blast.h"
#include "sim/explosion/blast_walk.h"
#include "sim/step.h"
#include "support/blast_field.h"

namespace sortie::bench {
namespace {

// As in the count of the original, sight is clear and a hit only adds to a count and a sum.
void blast_search(benchmark::State& state) {
  support::BlastField field(true, static_cast<int>(state.range(0)));
  sim::Scratch scratch;
  sim::Events events;
  sim::TickContext ctx{
      .world = field.world, .stage = *field.world.stage, .scratch = scratch.buffers(), .events = events};
  int hits = 0;
  int total = 0;
  auto next = field.blasts.begin();
  while (state.KeepRunning()) {
    events.start(0);
    counted([&] {
      sim::BlastWalk walk = start_blast(ctx, *next++, false);
      walk_blast(ctx, walk, walk.blast, [&](const sim::Thing& /*thing*/, int damage) {
        ++hits;
        total += damage;
        return true;
      });
    });
  }
  state.counters["hits"] = hits;
  state.counters["damage"] = total;
}
BENCHMARK(blast_search)->ArgName("power")->Arg(128)->Arg(129)->Iterations(support::BlastField::kBlasts);

// The whole tick: every hit also wakes its victim, takes its health and is reported.
void blast_in_a_tick(benchmark::State& state) {
  support::BlastField field(true);
  sim::Scratch scratch;
  sim::Events events;
  step(field.world, {}, {}, scratch, events);
  auto next = field.blasts.begin();
  while (state.KeepRunning()) {
    field.world.explosions = {*next++};
    counted([&] { step(field.world, {}, {}, scratch, events); });
  }
}
BENCHMARK(blast_in_a_tick)->Iterations(100);

}  // namespace
}  // namespace sortie::bench
