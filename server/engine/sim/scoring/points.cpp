#include "sim/scoring/points.h"

#include "sim/rules/kill_table.h"

namespace sortie::sim {
namespace {

void pay_each(Step& step, SeatSet seats, int points, Credit credit, Event score, EventId cause) {
  score.type = EventType::Score;
  score.credit = credit;
  score.amount = points;
  for (const int seat : points == 0 ? SeatSet{} : seats) {
    int& total = step.world.seats[seat].score;
    total = wrapping_add(total, points);
    score.seat = seat;
    step.events.add(score, cause);
  }
}

// Shares are equal, and what does not divide is lost.
void share(Step& step, SeatSet seats, int points, Credit credit, const Event& score, EventId cause) {
  for (const int seat : seats) {
    // Under Sopwith's scoring every seat of a side holds the side's whole score.
    const bool by_side = step.stage.on(Switch::PointsToOpponent);
    pay_each(step, by_side ? step.stage.seats_of(step.stage.setup.berths[seat].side) : SeatSet::of(seat),
             points / seats.size(), credit, score, cause);
  }
}

void charge_side(Step& step, int side, const Thing& victim) {
  const Stage& stage = step.stage;
  const Event score = event_about(step.world, EventType::Score, victim);
  const int points = step.world.kind_of(victim).points;
  if (side == kNeutral) {
    pay_each(step, stage.seats_of(1), -points, Credit::Neutral, score, victim.cause);
  } else {
    pay_each(step, SeatSet::first(stage.seats()) - stage.seats_of(side), points, Credit::Opponent, score,
             victim.cause);
  }
}

void charge_as_sopwith(Step& step, const Thing& victim, const Harm& harm) {
  if (!is_animal(victim.category))
    charge_side(step, victim.side, victim);
  else if (harm.rammers.empty())
    charge_side(step, kNeutral, victim);
  else
    for (const int seat : harm.rammers) charge_side(step, step.stage.setup.berths[seat].side, victim);
}

void charge_the_blamed(Step& step, const Thing& victim, SeatSet blame) {
  const Event score = event_about(step.world, EventType::Score, victim);
  const int points = step.world.kind_of(victim).points;
  SeatSet enemies;
  for (const int seat : blame) enemies |= SeatSet::of(is_fair_game(step.stage, seat, victim) ? seat : kNone);
  share(step, enemies, points, Credit::Blamed, score, victim.cause);
  share(step, blame - enemies, -points, Credit::Penalty, score, victim.cause);
  if (victim.category == Category::Plane && blame.empty())
    share(step, victim.blame, -points, Credit::OwnLoss, score, victim.cause);
}

}  // namespace

bool is_fair_game(const Stage& stage, int seat, const Thing& thing) {
  if (thing.category == Category::Plane) return !stage.teammates[thing.seat].contains(seat);
  const bool foreign = thing.side != stage.setup.berths[seat].side;
  return foreign &&
         (thing.category == Category::Prop || (is_holding(thing.category) && thing.side != kNeutral));
}

void charge_for(Step& step, const Thing& victim, const Harm& harm) {
  if (is_animal(victim.category) && !harm.careless) return;
  // Sopwith has no props, and so no rule for them.
  if (step.stage.on(Switch::PointsToOpponent) && victim.category != Category::Prop)
    charge_as_sopwith(step, victim, harm);
  else
    charge_the_blamed(step, victim, harm.blame);
}

void award_bonus(Step& step, int kind, std::span<const EventId> kills) {
  const int left = step.world.bonus_counters[step.stage.kinds[kind].bonus_counter];
  if (left > 0 || left + std::ssize(kills) <= 0) return;
  Event bonus{.type = EventType::Bonus, .kind = kind, .amount = step.stage.kinds[kind].bonus};
  Pixel leftmost{step.events[kills[0].index].x, step.events[kills[0].index].y};
  for (const EventId id : kills) {
    const Event& kill = step.events[id.index];
    bonus.blame |= kill.blame;
    leftmost = std::min(leftmost, Pixel{kill.x, kill.y});
  }
  bonus.x = leftmost.x;
  bonus.y = leftmost.y;
  const EventId cause = step.events.add(bonus, kills);
  share(step, bonus.blame, bonus.amount, Credit::Blamed, {.x = bonus.x, .y = bonus.y, .kind = kind}, cause);
}

}  // namespace sortie::sim
