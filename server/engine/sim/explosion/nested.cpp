#include "sim/explosion/nested.h"

#include "sim/explosion/blast.h"
#include "sim/explosion/styles.h"
#include "sim/phase/phase.h"

namespace sortie::sim {
namespace {

// What a hit has just set off goes on the stack, to run before the blast goes on.
void push_what_is_due(TickContext& ctx) {
  std::vector<NestedExplosion>& stack = ctx.scratch.stack;
  std::vector<Explosion>& due = ctx.scratch.due;
  const bool inner = !stack.empty() && (stack.back().walking || stack.back().inner);
  for (; !due.empty(); due.pop_back()) stack.push_back({.explosion = std::move(due.back()), .inner = inner});
}

// Doom keeps one record of the current blast, and does not restore it after an inner blast.
void run_stack(TickContext& ctx) {
  std::vector<NestedExplosion>& stack = ctx.scratch.stack;
  for (Blast latest; !stack.empty(); push_what_is_due(ctx)) {
    NestedExplosion& top = stack.back();
    if (top.walking) {
      if (continue_blast(ctx, top.walk, ctx.stage.on(Switch::SharedBlastState) ? latest : top.walk.blast)) {
        finish_blast(ctx, top.walk);
        stack.pop_back();
      }
    } else if (!reserve_work(ctx, std::span(&top.explosion, 1))) {
      stack.pop_back();
    } else if (style_of(ctx.stage, top.explosion) == Style::Blast) {
      top.walk = start_blast(ctx, top.explosion, top.inner);
      top.walking = true;
      latest = top.walk.blast;
    } else {
      run_explosion(ctx, top.explosion);
      end_turn(ctx);
      stack.pop_back();
    }
  }
}

}  // namespace

void run_nested(TickContext& ctx) {
  order_explosions(ctx, ctx.scratch.wave);
  for (Explosion& explosion : ctx.scratch.wave) {
    ctx.scratch.stack.push_back({.explosion = std::move(explosion)});
    run_stack(ctx);
  }
}

}  // namespace sortie::sim
