#include "sim/scoring/points.h"

#include "sim/rules/kill_table.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

// What a score cannot hold is remembered to the end of the tick, so that any order gives the same total.
int saturating_add(TickContext& ctx, int seat, int points) {
  std::vector<std::int64_t>& excess = ctx.scratch.score_excess;
  excess.resize(ctx.stage.seats());
  const std::int64_t exact = excess[seat] + ctx.world.seats[seat].score + points;
  excess[seat] = exact - saturate(exact);
  return saturate(exact);
}

void score_loss_of_side(TickContext& ctx, int side, const Thing& victim) {
  const Stage& stage = ctx.stage;
  const Event score = event_about(ctx.world, EventType::Score, victim);
  const int points = ctx.world.kind_of(victim).points;
  if (side == kNeutral || (side == 1 && stage.game().one_score)) {
    add_points(ctx, stage.seats_of(1), -points, Credit::Neutral, score, victim.cause);
  } else {
    add_points(ctx, SeatSet::first(stage.seats()) - stage.seats_of(side), points, Credit::Opponent, score,
               victim.cause);
  }
}

void score_as_sopwith(TickContext& ctx, const Thing& victim, const Harm& harm) {
  if (!is_animal(victim.category))
    score_loss_of_side(ctx, victim.side, victim);
  else if (harm.rammers.empty())
    score_loss_of_side(ctx, kNeutral, victim);
  else
    for (const int seat : harm.rammers) score_loss_of_side(ctx, ctx.stage.setup.berths[seat].side, victim);
}

void score_by_blame(TickContext& ctx, const Thing& victim, SeatSet blame) {
  FAULT_POINT(share_points, victim, blame);
  const Event score = event_about(ctx.world, EventType::Score, victim);
  const int points = ctx.world.kind_of(victim).points;
  SeatSet enemies;
  for (const int seat : blame) enemies |= SeatSet::of(is_enemy(ctx.stage, seat, victim) ? seat : kNone);
  share(ctx, enemies, points, Credit::Blamed, score, victim.cause);
  share(ctx, blame - enemies, -points, Credit::Penalty, score, victim.cause);
  if (victim.category == Category::Plane && blame.empty())
    share(ctx, victim.blame, -points, Credit::OwnLoss, score, victim.cause);
}

}  // namespace

void add_points(TickContext& ctx, SeatSet seats, int points, Credit credit, Event score, EventId cause) {
  score.type = EventType::Score;
  score.credit = credit;
  score.amount = points;
  for (const int seat : points == 0 ? SeatSet{} : seats) {
    int& total = ctx.world.seats[seat].score;
    total = ctx.stage.rules_version() >= kSaturatingVersion ? saturating_add(ctx, seat, points)
                                                            : wrapping_add(total, points);
    score.seat = seat;
    ctx.events.add(score, cause);
  }
}

void share(TickContext& ctx, SeatSet seats, int points, Credit credit, const Event& score, EventId cause) {
  for (const int seat : seats) {
    // Under Sopwith's scoring every seat of a side holds the side's whole score.
    const bool by_side = ctx.stage.on(Switch::PointsToOpponent);
    add_points(ctx, by_side ? ctx.stage.seats_of(ctx.stage.setup.berths[seat].side) : SeatSet::of(seat),
               points / seats.size(), credit, score, cause);
  }
}

bool is_enemy(const Stage& stage, int seat, const Thing& thing) {
  if (thing.category == Category::Plane) return !stage.teammates[thing.seat].contains(seat);
  const bool foreign = thing.side != stage.setup.berths[seat].side;
  return foreign &&
         (thing.category == Category::Prop || (is_holding(thing.category) && thing.side != kNeutral));
}

void score_kill(TickContext& ctx, const Thing& victim, const Harm& harm) {
  if (is_animal(victim.category) && !harm.culpable) return;
  // Sopwith has no props, and so no rule for them.
  if (ctx.stage.on(Switch::PointsToOpponent) && victim.category != Category::Prop)
    score_as_sopwith(ctx, victim, harm);
  else
    score_by_blame(ctx, victim, harm.blame);
}

void award_bonus(TickContext& ctx, int kind, std::span<const EventId> kills) {
  const int left = ctx.world.bonus_counters[ctx.stage.kinds[kind].bonus_counter];
  if (left > 0 || left + std::ssize(kills) <= 0) return;
  Event bonus{.type = EventType::Bonus, .kind = kind, .amount = ctx.stage.kinds[kind].bonus};
  Pixel leftmost{ctx.events[kills[0].index].x, ctx.events[kills[0].index].y};
  for (const EventId id : kills) {
    const Event& kill = ctx.events[id.index];
    bonus.blame |= kill.blame;
    leftmost = std::min(leftmost, Pixel{kill.x, kill.y});
  }
  bonus.x = leftmost.x;
  bonus.y = leftmost.y;
  const EventId cause = ctx.events.add(bonus, kills);
  share(ctx, bonus.blame, bonus.amount, Credit::Blamed, {.x = bonus.x, .y = bonus.y, .kind = kind}, cause);
}

void count_towards_accuracy(World& world, const Thing& victim, const Thing& cause, Result result) {
  if (cause.category == Category::Shot && cause.seat != kNone && !cause.hurt && is_injury(result) &&
      is_enemy(*world.stage, cause.seat, victim)) {
    wake(world, cause.id).hurt = true;
    ++world.seats[cause.seat].shots_hit;
  }
}

}  // namespace sortie::sim
