#include "sim/damage/plane_harm.h"

#include "sim/damage/apply_harm.h"
#include "sim/damage/explode.h"
#include "sim/flight/flight.h"
#include "sim/scoring/points.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

constexpr Pixel kNudge{2, 1};
// Enough to last until the next tick's contacts, however long two planes stay tangled.
constexpr int kShelterWhileTouching = 2;

// A plane's debris is the work of whoever brought it down, or else its pilot's own.
void blow_up(TickContext& ctx, const Thing& plane, SeatSet blame) {
  explode(ctx, plane, blame.empty() ? plane.blame : blame, std::span(&plane.cause, 1));
}

void crash(TickContext& ctx, Thing& plane, const Harm& harm, std::span<const EventId> causes) {
  if (is_alive(plane)) {
    lose_plane(ctx, plane, harm.blame, causes);
    causes = std::span(&plane.cause, 1);
  }
  plane.cause = ctx.events.add(event_about(ctx.world, EventType::Crash, plane), causes);
  blow_up(ctx, plane, harm.blame);
  if (harm.from_ground) dig_under(ctx, plane, std::span(&plane.cause, 1));
  come_to_rest(plane, ctx.world.seats[plane.seat]);
}

void deflect(TickContext& ctx, const Thing& plane, const Harm& harm) {
  const int alternate = (ctx.world.tick + ctx.nudges++) % 2 == 0 ? 1 : -1;
  const Pixel away = ctx.stage.on(Switch::AlternatingNudge)
                         ? Pixel{alternate, alternate}
                         : Pixel{sign(harm.ram_away.x), sign(harm.ram_away.y)};
  ctx.scratch.deflections.push_back({plane.id,
                                     {floor_div(harm.ram_velocity.x, harm.rams) + away.x * kNudge.x,
                                      floor_div(harm.ram_velocity.y, harm.rams) + away.y * kNudge.y}});
}

// Returns the Damage event.
EventId take_burn(TickContext& ctx, const Thing& plane, const Harm& harm, std::span<const EventId> causes) {
  Seat& seat = ctx.world.seats[plane.seat];
  if (!seat.scorched) ctx.events.add(event_about(ctx.world, EventType::Ouch, plane), causes);
  seat.scorched = true;
  seat.grace = plane.health > harm.injury ? harm.grace : 0;
  Event damage = event_about(ctx.world, EventType::Damage, plane);
  damage.amount = harm.injury;
  damage.blame = harm.blame;
  return ctx.events.add(damage, causes);
}

void take_hits(TickContext& ctx, Thing& plane, const Harm& harm, std::span<const EventId> causes) {
  Seat& seat = ctx.world.seats[plane.seat];
  const int bearable_hits = ctx.stage.game().wounded && !is_wounded(plane) && !seat.parked ? 1 : 0;
  const bool heavy = lose_health(plane, harm.damage + harm.injury) || harm.has(Result::Heavy);
  if (heavy || harm.light_hits > bearable_hits) {
    lose_plane(ctx, plane, harm.blame, causes);
    if (heavy) blow_up(ctx, plane, harm.blame);
    if (harm.rams > 0) deflect(ctx, plane, harm);
    start_falling(plane, seat);
  } else if (!is_wounded(plane) &&
             (harm.light_hits > 0 || 2 * plane.health < ctx.world.kind_of(plane).health)) {
    plane.status = in_stall(plane) ? Status::WoundedStalled : Status::Wounded;
    Event wound = event_about(ctx.world, EventType::Wound, plane);
    wound.blame = harm.blame;
    plane.cause = ctx.events.add(wound, causes);
  }
}

}  // namespace

void harm_plane(TickContext& ctx, Thing& plane, const Harm& harm, std::span<const EventId> causes) {
  if (harm.has(Result::Shelter)) {
    int& shelter = ctx.world.seats[plane.seat].shelter;
    shelter = std::max(shelter, kShelterWhileTouching);
  }
  if (harm.has(Result::Crash)) {
    crash(ctx, plane, harm, causes);
  } else if (harm.burned) {
    const EventId damage = take_burn(ctx, plane, harm, causes);
    take_hits(ctx, plane, harm, std::span(&damage, 1));
  } else if (is_alive(plane)) {
    take_hits(ctx, plane, harm, causes);
  }
}

void lose_plane(TickContext& ctx, Thing& plane, SeatSet blame, std::span<const EventId> causes) {
  World& world = ctx.world;
  plane.cause = report_kill(ctx, plane, blame, causes);
  ++world.seats[plane.seat].deaths;
  const SeatSet others = blame - plane.blame;
  for (const int killer : others.empty() ? plane.blame : others) {
    ++world.downings[killer * ctx.stage.seats() + plane.seat];
    world.seats[killer].kills += is_enemy(ctx.stage, killer, plane) ? 1 : 0;
  }
  score_kill(ctx, plane, {.blame = others});
}

// Even a plane that has crashed meanwhile takes its deflection, and its wreck slides.
void apply_deflections(TickContext& ctx) {
  for (const auto& [id, velocity] : ctx.scratch.deflections) {
    Thing& plane = wake(ctx.world, id);
    plane.set_velocity({plane.vx.with_whole(velocity.x), plane.vy.with_whole(velocity.y)});
  }
  ctx.scratch.deflections.clear();
}

}  // namespace sortie::sim
