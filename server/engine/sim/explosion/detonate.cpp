#include "sim/explosion/detonate.h"

#include <algorithm>

#include "sim/explosion/blast.h"
#include "sim/explosion/burst.h"
#include "sim/explosion/cascade.h"
#include "sim/damage/debris.h"
#include "sim/explosion/fireball.h"
#include "sim/tick/order.h"
#include "sim/phase/phase.h"
#include "sim/world/sight.h"

namespace sortie::sim {
namespace {

Style style_of(const Stage& stage, const Explosion& explosion) {
  return stage.explosions[explosion.type].style;
}

// The pixels that it searches on this tick. Debris and cascades search none.
Box area_of(const Stage& stage, const Explosion& explosion) {
  switch (style_of(stage, explosion)) {
    case Style::Blast:
      return blast_area(stage, explosion);
    case Style::Burst:
      return burst_area(stage, explosion);
    case Style::Fireball:
      return fireball_box(stage, explosion);
    default:
      return Box::around(pixel_of(explosion.origin()), 0);
  }
}

// Each thing that it may hit costs a line of sight, and that costs more with many walls.
std::int64_t work_to_hit(const World& world, const Box& area) {
  constexpr int kWallsToAUnit = 16;
  return (1 + world.blockmap.work_to_search(area)) *
         (1 + std::ssize(world.stage->mission().walls) / kWallsToAUnit);
}

std::int64_t work_of(const World& world, const Explosion& explosion) {
  const Stage& stage = *world.stage;
  switch (style_of(stage, explosion)) {
    case Style::Debris:
      return kAngles;
    case Style::Blast: {
      const int lift = (above_ground(world, explosion.origin()).y - explosion.y).whole();
      return work_to_hit(
          world, blast_area(stage, explosion).moved({0, lift}).grown(stage.largest_radius.whole() + 2));
    }
    case Style::Burst:
      return work_to_hit(world, burst_area(stage, explosion).grown(stage.largest_extent));
    case Style::Cascade:
      return cascade_work(stage.explosions[explosion.type].cascade, explosion);
    default:
      return 1;
  }
}

// Takes the work for all of them, or for none. Then they wait for the next tick, unless even a whole tick's
// work would not do.
bool afford(Step& step, std::span<Explosion> explosions) {
  const int limit = step.stage.mission().limits.blast_work;
  std::int64_t work = 0;
  for (const Explosion& explosion : explosions) work += work_of(step.world, explosion);
  if (work <= step.blast_work_left) {
    step.blast_work_left -= work;
    return true;
  }
  report_limit(step, LimitMet::BlastWork, explosions.size());
  if (work <= limit) std::ranges::move(explosions, std::back_inserter(step.scratch.kept));
  return false;
}

void run_other_style(Step& step, Explosion explosion) {
  switch (style_of(step.stage, explosion)) {
    case Style::Debris:
      scatter_debris(step, explosion);
      break;
    case Style::Fireball:
      step.scratch.fires.push_back(std::move(explosion));
      break;
    case Style::Burst:
      grow_burst(step, std::move(explosion));
      break;
    default:
      spread_cascade(step, std::move(explosion));
  }
  end_turn(step);
}

// What a hit has just set off goes on the stack, to run before the blast goes on.
void nest_what_is_due(Step& step) {
  std::vector<Nesting>& nest = step.scratch.nest;
  std::vector<Explosion>& due = step.scratch.due;
  const bool inner = !nest.empty() && (nest.back().walking || nest.back().inner);
  for (; !due.empty(); due.pop_back()) nest.push_back({.explosion = std::move(due.back()), .inner = inner});
}

// Doom keeps one record of the current blast, and an inner blast never gives it back.
void run_with_all_inside_it(Step& step, Explosion outermost) {
  std::vector<Nesting>& nest = step.scratch.nest;
  nest.push_back({.explosion = std::move(outermost)});
  Blast latest;
  while (!nest.empty()) {
    Nesting& top = nest.back();
    if (top.walking) {
      if (continue_blast(step, top.walk, step.stage.on(Switch::SharedBlastState) ? latest : top.walk.blast)) {
        finish_blast(step, top.walk, top.inner);
        nest.pop_back();
      }
    } else if (step.in_turn && !afford(step, std::span(&top.explosion, 1))) {
      nest.pop_back();
    } else if (style_of(step.stage, top.explosion) == Style::Blast) {
      top.walk = start_blast(step, top.explosion);
      top.walking = true;
      latest = top.walk.blast;
    } else {
      run_other_style(step, std::move(top.explosion));
      nest.pop_back();
    }
    if (step.in_turn) nest_what_is_due(step);
  }
}

void run_wave(Step& step) {
  std::vector<Explosion>& wave = step.scratch.wave;
  begin_phase(step, step.stage.switches.blasts_in_turn());
  if (step.in_turn || afford(step, wave)) {
    if (!step.in_turn)
      std::ranges::sort(wave);  // so that a schedule means the same whatever order came before
    apply_schedule(step, ChoicePoint::Detonations, std::span(wave),
                   [&](const Explosion& explosion) { return item_for(step.stage, explosion); });
    for (Explosion& explosion : wave) run_with_all_inside_it(step, std::move(explosion));
  }
  wave.clear();
  end_phase(step);
}

// What earlier ticks left comes before what this one has set off.
void take_from_world(Step& step) {
  Scratch::Buffers& scratch = step.scratch;
  for (Explosion& explosion : step.world.explosions) {
    const bool waiting = !explosion.running && explosion.delay > 1;
    if (explosion.running && style_of(step.stage, explosion) == Style::Fireball) {
      scratch.fires.push_back(std::move(explosion));
    } else if (waiting) {
      --explosion.delay;
      scratch.kept.push_back(std::move(explosion));
    } else {
      explosion.delay = explosion.running ? explosion.delay : 0;
      scratch.wave.push_back(std::move(explosion));
    }
  }
  step.world.explosions.clear();
}

}  // namespace

void run_explosions(Step& step) {
  Scratch::Buffers& scratch = step.scratch;
  take_from_world(step);
  while (!scratch.wave.empty() || !scratch.due.empty()) {
    std::ranges::move(scratch.due, std::back_inserter(scratch.wave));
    scratch.due.clear();
    run_wave(step);
  }
}

void keep_explosions(Step& step) {
  std::vector<Explosion>& kept = step.scratch.kept;
  if (kept.empty() && step.scratch.due.empty()) return;
  std::ranges::move(step.scratch.due, std::back_inserter(kept));
  step.scratch.due.clear();

  const bool in_turn = step.stage.switches.blasts_in_turn();
  const std::size_t wanted = kept.size();
  const auto limit = static_cast<std::size_t>(step.stage.mission().limits.explosions);
  if (wanted > limit) {
    if (!in_turn) std::erase_if(kept, [](const Explosion& explosion) { return !explosion.running; });
    kept.resize(kept.size() <= limit ? kept.size() : in_turn ? limit : 0);
    report_limit(step, LimitMet::Explosions, wanted - kept.size());
  }
  if (!in_turn) std::ranges::sort(kept);
  std::ranges::move(kept, std::back_inserter(step.world.explosions));
  kept.clear();
}

Item item_for(const Stage& stage, const Explosion& explosion) {
  return {.thing = explosion.thing,
          .kind = explosion.kind,
          .explosion = explosion.type,
          .area = area_of(stage, explosion)};
}

}  // namespace sortie::sim
