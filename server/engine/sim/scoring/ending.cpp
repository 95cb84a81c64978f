#include "sim/scoring/ending.h"

#include <limits>
#include <utility>

#include "sim/world/table.h"

namespace sortie::sim {
namespace {

constexpr int kVictorySpeed = 4;

void end_game(TickContext& ctx, Ending ending, SeatSet winners, std::span<const EventId> causes = {}) {
  ctx.world.ending = ending;
  ctx.world.winners = winners;
  ctx.events.add({.type = EventType::End, .number = static_cast<int>(ending), .blame = winners}, causes);
}

struct Survivors {
  int count = 0;
  int last = kNeutral;
};

Survivors sides_that(const World& world, auto&& survives) {
  Survivors survivors;
  for (int side = 1; side < std::ssize(world.holdings); ++side)
    if (survives(side)) survivors = {survivors.count + 1, side};
  return survivors;
}

// As in Sopwith, a winner flies on, even one that has just crashed.
void restore_winner(World& world, int number) {
  Seat& seat = world.seats[number];
  Thing& plane = wake(world, seat.plane);
  if (plane.status != Status::Out) {
    plane.status = Status::Flying;
    plane.set_velocity({});
    seat.speed = kVictorySpeed;
    seat.fuel = world.stage->loadouts[number].fuel;
  }
}

// A side is beaten when it had holdings and has lost them all.
void judge_targets(TickContext& ctx) {
  const World& world = ctx.world;
  const auto beaten = [&](int side) {
    return ctx.stage.first_holdings[side] > 0 && world.holdings[side] <= 0;
  };
  const Survivors survivors = sides_that(world, [&](int side) {
    return !beaten(side) && (world.holdings[side] > 0 || !ctx.stage.seats_of(side).empty());
  });
  if (survivors.count <= 1 && sides_that(world, beaten).count > 0)
    end_game(ctx, Ending::Targets, ctx.stage.seats_of(survivors.last));
}

// Under Sopwith's scoring every seat of a side holds the side's whole score.
std::int64_t team_score(const World& world, int seat) {
  if (world.stage->on(Switch::PointsToOpponent)) return world.seats[seat].score;
  std::int64_t total = 0;
  for (const int mate : world.stage->teammates[seat]) total += world.seats[mate].score;
  return total;
}

struct Lead {
  std::int64_t score = std::numeric_limits<std::int64_t>::min();
  SeatSet seats;
};

Lead find_lead(const World& world, SeatSet among) {
  Lead lead;
  for (const int seat : among) {
    const std::int64_t score = team_score(world, seat);
    lead = score > lead.score ? Lead{score} : lead;
    lead.seats |= SeatSet::of(score == lead.score ? seat : kNone);
  }
  return lead;
}

// The team that holds all these seats. If there is none, it is a draw.
SeatSet sole_team(const Stage& stage, SeatSet seats) {
  const SeatSet team = seats.empty() ? SeatSet{} : stage.teammates[*seats.begin()];
  return (seats - team).empty() ? team : SeatSet{};
}

SeatSet winners_on_points(const Stage& stage, const Lead& lead) {
  const SeatSet side = stage.seats_of(stage.setup.berths[*lead.seats.begin()].side);
  return stage.on(Switch::PointsToOpponent) && lead.seats == side ? side : sole_team(stage, lead.seats);
}

void judge_score(TickContext& ctx) {
  if (const Lead lead = find_lead(ctx.world, ctx.stage.all_seats());
      lead.score >= ctx.stage.game().score_limit) {
    end_game(ctx, Ending::Score, winners_on_points(ctx.stage, lead));
  }
}

void judge_survival(TickContext& ctx) {
  SeatSet grounded;
  for (int seat = 0, seats = ctx.stage.seats(); seat < seats; ++seat)
    if (!has_planes_left(ctx.world, seat)) grounded |= SeatSet::of(seat);
  if (grounded.empty()) return;
  const SeatSet flying = SeatSet::first(ctx.stage.seats()) - grounded;
  const SeatSet team = sole_team(ctx.stage, flying);
  if (flying.empty() || (!team.empty() && team != SeatSet::first(ctx.stage.seats())))
    end_game(ctx, Ending::Survival, team);
}

}  // namespace

bool has_planes_left(const World& world, int seat) {
  if (world.plane_of(seat).status == Status::Out) return false;
  const int lives = world.stage->lives == 0 ? 0 : world.stage->loadouts[seat].lives;
  return lives == 0 || world.seats[seat].deaths < lives;
}

void judge_instant_victory(TickContext& ctx, EventId kill) {
  World& world = ctx.world;
  if (world.over() || ctx.stage.game().goal != Goal::Targets || !ctx.stage.on(Switch::InstantVictory)) return;
  const Survivors survivors = sides_that(world, [&](int side) { return world.holdings[side] > 0; });
  if (survivors.count <= 1) {
    end_game(ctx, Ending::Targets, ctx.stage.seats_of(survivors.count == 0 ? 1 : survivors.last),
             std::span(&kill, 1));
    for (const int seat : world.winners) restore_winner(world, seat);
  }
}

void judge_verdict(TickContext& ctx, const Verdict& verdict) {
  const Stage& stage = ctx.stage;
  if (ctx.world.over() || verdict.causes.empty()) return;
  SeatSet others = stage.all_seats();
  for (const int seat : verdict.losers) others = others - stage.teammates[seat];
  if (!(verdict.winners & others).empty())
    end_game(ctx, Ending::Objective, sole_team(stage, verdict.winners & others), verdict.causes);
  else if (verdict.won_by_nobody || others.empty())
    end_game(ctx, Ending::Defeat, {}, verdict.causes);
  else
    end_game(ctx, Ending::Defeat, winners_on_points(stage, find_lead(ctx.world, others)), verdict.causes);
}

void judge_game(TickContext& ctx) {
  const World& world = ctx.world;
  const Game& game = ctx.stage.game();
  if (!world.over() && game.goal == Goal::Targets && !ctx.stage.on(Switch::InstantVictory))
    judge_targets(ctx);
  if (!world.over() && game.score_limit > 0) judge_score(ctx);
  if (!world.over()) judge_survival(ctx);
  if (!world.over() && game.time_limit > 0 && std::cmp_greater_equal(world.tick + 1, game.time_limit))
    end_game(ctx, Ending::TimeLimit, winners_on_points(ctx.stage, find_lead(world, ctx.stage.all_seats())));
}

}  // namespace sortie::sim
