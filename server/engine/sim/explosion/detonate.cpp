#include "sim/explosion/detonate.h"

#include <algorithm>

#include "sim/explosion/fireball.h"
#include "sim/explosion/nested.h"
#include "sim/explosion/styles.h"
#include "sim/phase/phase.h"

namespace sortie::sim {
namespace {

// A chain reaction breadth first: what this wave sets off is the next.
void run_wave(TickContext& ctx) {
  std::vector<Explosion>& wave = ctx.scratch.wave;
  if (!reserve_work(ctx, wave)) return;
  std::ranges::sort(wave);  // so that a schedule means the same whatever order came before
  order_explosions(ctx, wave);
  for (Explosion& explosion : wave) run_explosion(ctx, explosion);
}

// What earlier ticks left comes before what this one has set off.
void take_from_world(TickContext& ctx) {
  Scratch::Buffers& scratch = ctx.scratch;
  for (Explosion& explosion : ctx.world.explosions) {
    const bool waiting = !explosion.running && explosion.delay > 1;
    if (explosion.running && style_of(ctx.stage, explosion) == Style::Fireball) {
      add_fireball(ctx, explosion);  // It was paid for and ordered when it started.
    } else if (waiting) {
      --explosion.delay;
      scratch.kept.push_back(std::move(explosion));
    } else {
      explosion.delay = explosion.running ? explosion.delay : 0;
      scratch.wave.push_back(std::move(explosion));
    }
  }
  ctx.world.explosions.clear();
}

}  // namespace

void run_explosions(TickContext& ctx) {
  Scratch::Buffers& scratch = ctx.scratch;
  if (ctx.world.explosions.empty() && scratch.due.empty()) return;
  take_from_world(ctx);
  while (!scratch.wave.empty() || !scratch.due.empty()) {
    move_all(scratch.due, scratch.wave);
    begin_phase(ctx, Phase::Explosions);
    run_either(ctx, run_nested, run_wave);
    scratch.wave.clear();
    end_phase(ctx);
  }
  burn_fireballs(ctx);
}

}  // namespace sortie::sim
