#include "sim/damage/plane_harm.h"

#include "sim/damage/explode.h"
#include "sim/flight/flight.h"
#include "sim/damage/apply_harm.h"
#include "sim/scoring/points.h"

namespace sortie::sim {
namespace {

constexpr Pixel kNudge{2, 1};
// Enough to last until the next tick's contacts, however long two planes stay tangled.
constexpr int kShelterWhileTouching = 2;

// A plane's debris is the work of whoever brought it down, or else its pilot's own.
void blow_up(Step& step, const Thing& plane, SeatSet blame) {
  explode(step, plane, blame.empty() ? plane.blame : blame, std::span(&plane.cause, 1));
}

void crash(Step& step, Thing& plane, const Harm& harm, std::span<const EventId> causes) {
  if (is_alive(plane)) {
    lose_plane(step, plane, harm.blame, causes);
    causes = std::span(&plane.cause, 1);
  }
  plane.cause = step.events.add(event_about(step.world, EventType::Crash, plane), causes);
  blow_up(step, plane, harm.blame);
  if (harm.from_ground) dig_under(step, plane, std::span(&plane.cause, 1));
  come_to_rest(plane, step.world.seats[plane.seat]);
}

void deflect(Step& step, const Thing& plane, const Harm& harm) {
  const int in_turn = (step.world.tick + step.nudges++) % 2 == 0 ? 1 : -1;
  const Pixel away = step.stage.on(Switch::AlternatingNudge)
                         ? Pixel{in_turn, in_turn}
                         : Pixel{sign(harm.ram_away.x), sign(harm.ram_away.y)};
  step.scratch.deflections.push_back({plane.id,
                                      {floor_div(harm.ram_velocity.x, harm.rams) + away.x * kNudge.x,
                                       floor_div(harm.ram_velocity.y, harm.rams) + away.y * kNudge.y}});
}

// Returns the Damage event.
EventId take_burn(Step& step, const Thing& plane, const Harm& harm, std::span<const EventId> causes) {
  Seat& seat = step.world.seats[plane.seat];
  if (!seat.scorched) step.events.add(event_about(step.world, EventType::Ouch, plane), causes);
  seat.scorched = true;
  seat.grace = plane.health > harm.injury ? harm.grace : 0;
  Event damage = event_about(step.world, EventType::Damage, plane);
  damage.amount = harm.injury;
  damage.blame = harm.blame;
  return step.events.add(damage, causes);
}

void take_hits(Step& step, Thing& plane, const Harm& harm, std::span<const EventId> causes) {
  Seat& seat = step.world.seats[plane.seat];
  const int bearable_hits = step.stage.game().wounded && !is_wounded(plane) && !seat.parked ? 1 : 0;
  const bool heavy = lose_health(plane, harm.damage + harm.injury) || harm.has(Result::Heavy);
  if (heavy || harm.light_hits > bearable_hits) {
    lose_plane(step, plane, harm.blame, causes);
    if (heavy) blow_up(step, plane, harm.blame);
    if (harm.rams > 0) deflect(step, plane, harm);
    start_falling(plane, seat);
  } else if (!is_wounded(plane) &&
             (harm.light_hits > 0 || 2 * plane.health < step.world.kind_of(plane).health)) {
    plane.status = in_stall(plane) ? Status::WoundedStalled : Status::Wounded;
    Event wound = event_about(step.world, EventType::Wound, plane);
    wound.blame = harm.blame;
    plane.cause = step.events.add(wound, causes);
  }
}

}  // namespace

void land_on_plane(Step& step, Thing& plane, const Harm& harm, std::span<const EventId> causes) {
  if (harm.has(Result::Shelter)) {
    int& shelter = step.world.seats[plane.seat].shelter;
    shelter = std::max(shelter, kShelterWhileTouching);
  }
  if (harm.has(Result::Crash)) {
    crash(step, plane, harm, causes);
  } else if (harm.burned) {
    const EventId damage = take_burn(step, plane, harm, causes);
    take_hits(step, plane, harm, std::span(&damage, 1));
  } else if (is_alive(plane)) {
    take_hits(step, plane, harm, causes);
  }
}

[[gnu::noinline]] void lose_plane(Step& step, Thing& plane, SeatSet blame, std::span<const EventId> causes) {
  World& world = step.world;
  plane.cause = report_kill(step, plane, blame, causes);
  ++world.seats[plane.seat].deaths;
  const SeatSet others = blame - plane.blame;
  for (const int killer : others.empty() ? plane.blame : others) {
    ++world.downings[killer * step.stage.seats() + plane.seat];
    world.seats[killer].kills += is_fair_game(step.stage, killer, plane) ? 1 : 0;
  }
  charge_for(step, plane, {.blame = others});
}

}  // namespace sortie::sim
