#include "sim/objectives/pickups.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "sim/objectives/members.h"
#include "sim/phase/phase.h"
#include "sim/tick/order.h"
#include "sim/world/ground.h"
#include "sim/world/objectives.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

Event handling_event(const World& world, EventType type, const Thing& thing, int seat) {
  Event event = with_other(world, event_about(world, type, thing), world.seats[seat].plane);
  event.seat = kNone;
  event.blame = SeatSet::of(seat);
  return event;
}

void set_return_timer(TickContext& ctx, const Thing& thing, int ticks) {
  if (const int member = member_of(ctx, thing.id); member != kNone) ctx.world.members[member].timer = ticks;
}

void return_dropped_things(TickContext& ctx) {
  for (int member = 0; member < std::ssize(ctx.world.members); ++member) {
    int& timer = ctx.world.members[member].timer;
    if (timer == 0) continue;
    if (--timer > 0) continue;
    if (const Thing* thing = living_member(ctx.world, member))
      recall_member(ctx, member, std::array{thing->cause});
  }
}

// What floats is not left in the ground, where no plane could reach it.
void release(TickContext& ctx, Thing& cargo, const Thing& plane) {
  const World& world = ctx.world;
  const Box box = world.box_of(cargo);
  cargo.y = std::max(cargo.y,
                     Fixed::of(highest_ground(world, box.left, box.right) + world.picture_of(cargo).height));
  unload(ctx.world, cargo);
  cargo.cause = ctx.events.add(handling_event(world, EventType::Release, cargo, plane.seat),
                               std::array{cargo.cause, plane.cause});
  set_return_timer(ctx, cargo, world.kind_of(cargo).return_delay);
}

void carry_or_release(TickContext& ctx) {
  for (int seat = 0; seat < ctx.stage.seats(); ++seat) {
    if (cargo_of(ctx.world, seat) == nullptr) continue;
    const Thing& plane = ctx.world.plane_of(seat);
    Thing& cargo = wake(ctx.world, ctx.world.seats[seat].cargo);
    load(ctx.world, cargo, seat);
    if (!is_alive(plane)) release(ctx, cargo, plane);
  }
}

// A plane claims all that it can collect, and the nearest thing that it can carry. Of two that are equally
// near, that is the one which the mission lists first, and if it lists neither, neither.
void find_claims(TickContext& ctx, const Thing& plane) {
  const World& world = ctx.world;
  const auto preference = [&](const Claim& claim) {
    return std::pair(claim.distance, member_of(ctx, claim.thing));
  };
  bool tied = false;
  const Box box = world.box_of(plane);
  std::optional<Claim> nearest;
  world.blockmap.for_each_under(box.grown(ctx.stage.largest_extent), [&](std::uint32_t slot) {
    const Thing& thing = world.things[slot];
    if (!may_take(world, plane, thing) || !world.box_of(thing).overlaps(box)) return;
    const Vector offset = world.centre_of(thing) - world.centre_of(plane);
    const std::int64_t dx = offset.x.raw;
    const std::int64_t dy = offset.y.raw;
    const Claim claim{thing.id, dx * dx + dy * dy, plane.seat};
    if (world.kind_of(thing).pickup == Pickup::Collect) return ctx.scratch.claims.push_back(claim);
    if (nearest && preference(*nearest) < preference(claim)) return;
    tied = nearest && preference(*nearest) == preference(claim);
    nearest = claim;
  });
  if (nearest && !tied) ctx.scratch.claims.push_back(*nearest);
}

void collect(TickContext& ctx, Thing& thing, std::span<const Claim> claims) {
  Event event = claims.size() == 1 ? handling_event(ctx.world, EventType::Collect, thing, claims[0].seat)
                                   : event_about(ctx.world, EventType::Collect, thing);
  for (const Claim& claim : claims) {
    event.blame |= SeatSet::of(claim.seat);
    ctx.world.seats[claim.seat].protection = 0;
  }
  thing.cause = ctx.events.add(event, thing.cause);
  mark_dead(ctx.world, thing, Status::Spent);
  if (ctx.world.kind_of(thing).bonus_counter != kNone)
    ctx.scratch.bonus_kills.push_back({thing.kind, thing.cause});
}

void pick_up(TickContext& ctx, Thing& thing, int seat) {
  World& world = ctx.world;
  thing.cause = ctx.events.add(handling_event(world, EventType::Carry, thing, seat), thing.cause);
  load(world, thing, seat);
  world.seats[seat].protection = 0;
  set_return_timer(ctx, thing, 0);
}

// They are all for one thing, the nearest first.
void settle(TickContext& ctx, std::span<const Claim> claims) {
  Thing& thing = wake(ctx.world, claims[0].thing);
  if (!may_take(ctx.world, ctx.world.plane_of(claims[0].seat), thing)) return;
  if (ctx.world.kind_of(thing).pickup == Pickup::Collect)
    collect(ctx, thing, claims);
  else if (claims.size() == 1 || claims[0].distance < claims[1].distance)
    pick_up(ctx, thing, claims[0].seat);
  end_turn(ctx);
}

void take_things(TickContext& ctx) {
  std::vector<Claim>& claims = ctx.scratch.claims;
  claims.clear();
  for (const Seat& seat : ctx.world.seats) find_claims(ctx, ctx[seat.plane]);
  std::ranges::sort(claims, {}, [](const Claim& claim) { return std::pair(claim.seat, claim.thing); });
  apply_schedule(ctx, ChoicePoint::Triggers, std::span(claims), [&](const Claim& claim) {
    return item_for(ctx.world, ctx[claim.thing], ctx.world.plane_of(claim.seat));
  });
  settle_claims(ctx, std::span(claims), [&](std::span<const Claim> rivals) { settle(ctx, rivals); });
}

}  // namespace

void run_pickups(TickContext& ctx) {
  begin_phase(ctx, Phase::Contacts);
  return_dropped_things(ctx);
  carry_or_release(ctx);
  take_things(ctx);
  end_phase(ctx);
}

}  // namespace sortie::sim
