#include "sim/explosion/styles.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "sim/damage/debris.h"
#include "sim/explosion/blast.h"
#include "sim/explosion/burst.h"
#include "sim/explosion/cascade.h"
#include "sim/explosion/fireball.h"
#include "sim/tick/order.h"

namespace sortie::sim {
namespace {

struct StyleRules {
  Box (*area)(const Stage&, const Explosion&);           // the pixels that it searches on this tick
  std::int64_t (*work)(const World&, const Explosion&);  // what this tick of it counts against the limit
  void (*run)(TickContext&, Explosion&);
};

Box origin_only(const Stage& /*stage*/, const Explosion& explosion) {
  return Box::around(pixel_of(explosion.origin()), 0);
}

template <int kWork>
std::int64_t fixed_work(const World& /*world*/, const Explosion& /*explosion*/) {
  return kWork;
}

// In the order of Style.
constexpr std::array<StyleRules, kCountOf<Style>> kStyleRules{{
    {origin_only, fixed_work<kAngles>, scatter_debris},
    {blast_area, blast_work, run_blast},
    {fireball_area, fixed_work<1>, add_fireball},
    {burst_area, burst_work, grow_burst},
    {origin_only, cascade_work, spread_cascade},
}};

const StyleRules& rules_for(const Stage& stage, const Explosion& explosion) {
  return kStyleRules[static_cast<int>(style_of(stage, explosion))];
}

}  // namespace

void run_explosion(TickContext& ctx, Explosion& explosion) {
  FAULT_POINT(run_explosion, ctx, explosion);
  rules_for(ctx.stage, explosion).run(ctx, explosion);
}

bool reserve_work(TickContext& ctx, std::span<Explosion> explosions) {
  std::int64_t work = 0;
  for (const Explosion& explosion : explosions)
    work += rules_for(ctx.stage, explosion).work(ctx.world, explosion);
  if (work <= ctx.blast_work_left) {
    ctx.blast_work_left -= work;
    return true;
  }
  report_limit(ctx, LimitMet::BlastWork, explosions.size());
  if (work <= ctx.stage.mission().limits.blast_work)
    std::ranges::move(explosions, std::back_inserter(ctx.scratch.kept));
  return false;
}

void order_explosions(TickContext& ctx, std::span<Explosion> explosions) {
  apply_schedule(ctx, ChoicePoint::Detonations, explosions, [&](const Explosion& explosion) {
    return Item{.thing = explosion.thing,
                .kind = explosion.kind,
                .explosion = explosion.type,
                .area = rules_for(ctx.stage, explosion).area(ctx.stage, explosion)};
  });
}

}  // namespace sortie::sim
