#include "sim/rules/harm.h"

#include "sim/rules/kill_table.h"

namespace sortie::sim {
namespace {

// A prop may remember who hurt it, but they are not to blame for what flies into it.
SeatSet blame_for(const Thing& cause) { return cause.category == Category::Prop ? SeatSet{} : cause.blame; }

void add_ram(const World& world, const Thing& victim, const Thing& cause, Harm& harm) {
  const Vector away = world.centre_of(victim) - world.centre_of(cause);
  harm.rams = 1;
  harm.ram_velocity = {floor_div(victim.vx.whole() + cause.vx.whole(), 2),
                       floor_div(victim.vy.whole() + cause.vy.whole(), 2)};
  harm.ram_away = {sign(away.x.raw), sign(away.y.raw)};
}

}  // namespace

Harm harm_from(const World& world, const Thing& victim, const Thing& cause, Result result) {
  Harm harm{.victim = victim.id, .results = Harm::bit(result)};
  harm.light_hits = result == Result::Light ? 1 : 0;
  harm.shots = result == Result::Dent ? 1 : 0;
  harm.damage = result == Result::Hurt ? world.kind_of(cause).damage : 0;
  harm.struck = victim.category == Category::Rocket ? cause.id : ThingId{};
  if (result == Result::Heavy && cause.category == Category::Plane) add_ram(world, victim, cause, harm);
  if ((is_injury(result) || result == Result::Scatter) &&
      (!is_animal(victim.category) || is_culpable(world, cause))) {
    harm.blame = blame_for(cause);
    harm.culpable = true;
    harm.rammers = cause.category == Category::Plane ? cause.blame : SeatSet{};
  }
  return harm;
}

}  // namespace sortie::sim
