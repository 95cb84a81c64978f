// The bare numbers here are instructions, rounded up from callgrind's counts of a Release build on x86-64.
#include "mission/cost/tick_cost.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "mission/cost/bill.h"
#include "mission/cost/survey.h"
#include "sim/world/blockmap.h"
#include "text/text.h"

namespace sortie::mission {
namespace {

constexpr double kEventCost = 1200;  // to make one, and to sort it among thousands
constexpr double kWallCost = 70;     // to test a line against one
constexpr int kCellColumns = sim::Blockmap::kCellSize;

std::int64_t whole_count(double count) { return std::llround(std::ceil(std::min(count, 1e18))); }

double cost_of_sight(const Survey& survey, int columns) {
  return 150 + kWallCost * survey.walls.most_within(columns) + columns * (survey.hilly ? 12 : 2);
}

double cost_of_masks(int side) {
  const int words = (side + 63) / 64;
  return side * (words == 1 ? 8.0 : 40.0 * (words + 1));
}

double cells_under(const Survey& survey, int columns) {
  const auto cells_in = [&](int extent) {
    return std::min(columns + 2 * survey.margin, extent) / kCellColumns + 1;
  };
  return cells_in(static_cast<int>(survey.mission.ground.size())) * cells_in(survey.mission.height);
}

// What flies near a plane, and is not placed.
double small_things_near(const Survey& survey, bool with_debris) {
  double count = 0;
  for (std::size_t index = 0; index < survey.mission.kinds.size(); ++index) {
    const sim::Category category = survey.mission.kinds[index].category;
    if (sim::is_weapon(category) || category == sim::Category::Bird ||
        (with_debris && category == sim::Category::Debris)) {
      count += survey.near.kinds[index].at_once;
    }
  }
  return std::min<double>(count, survey.mission.limits.things);
}

struct KindInPlay {
  const sim::Kind& kind;
  int side;
  Numbers whole;
  Numbers near;
};

// `charge(KindInPlay)` gives a count and the cost of each.
Bill bill_kinds(const Survey& survey, auto&& charge, double limit = std::numeric_limits<double>::max()) {
  std::vector<Charge> charges;
  for (std::size_t index = 0; index < survey.mission.kinds.size(); ++index) {
    const KindInPlay each{survey.mission.kinds[index], survey.sides[index], survey.whole.kinds[index],
                          survey.near.kinds[index]};
    if (each.whole.at_once == 0) continue;
    const std::pair<double, double> charged = charge(each);
    charges.push_back({each.kind.name, charged.first, charged.second});
  }
  return add_up(std::move(charges), limit);
}

// `cause` has a place for the largest charge's count, and one for its name.
CostPart part_for(const Bill& bill, fmt::format_string<std::int64_t, std::string> cause, std::string remedy) {
  return {bill.instructions,
          fmt::format(cause, whole_count(bill.largest.count), text::quote(bill.largest.name)),
          std::move(remedy)};
}

CostPart cost_of_moves(const Survey& survey) {
  const auto charge = [&](const KindInPlay& each) {
    const double end = 2 * kEventCost + (each.kind.points > 0 ? 100 * survey.seats : 0);
    return std::pair(each.whole.at_once,
                     1200 + 12 * each.side + end * each.whole.in_a_tick / each.whole.at_once);
  };
  return part_for(bill_kinds(survey, charge, survey.mission.limits.things),
                  "moving up to {} things of kind {}", "Have fewer, or lower limits.things");
}

CostPart cost_of_walls(const Survey& survey) {
  const auto charge = [&](const KindInPlay& each) {
    const bool prop = each.kind.category == sim::Category::Prop;
    const bool flies = sim::is_weapon(each.kind.category) || each.kind.category == sim::Category::Debris ||
                       each.kind.category == sim::Category::Plane;
    const int lines = prop ? 2 : static_cast<int>(flies);
    // When hits go in turn, a missile explodes once on each plane in a heap of them.
    const double from_heap =
        each.kind.category == sim::Category::Debris ? 5.0 * survey.seats * survey.seats : 0;
    return std::pair(each.whole.at_once + from_heap,
                     lines * kWallCost * survey.walls.most_within(each.side + 64));
  };
  return part_for(bill_kinds(survey, charge, survey.mission.limits.things),
                  "up to {} things of kind {} moving among the walls",
                  "Have fewer walls in the same columns");
}

// Each thing that moves is compared with all in the cells that it is in, whether or not they touch.
CostPart cost_of_searches(const Survey& survey) {
  const double small = small_things_near(survey, false);
  const auto charge = [&](const KindInPlay& each) {
    const double cells = std::pow(std::floor(each.side / 64.0) + 1, 2);
    const double placed = survey.crowd(each.side + 2 * survey.margin + kCellColumns);
    return std::pair(each.whole.at_once, cells * (100 + 4 * small) + 14 * placed);
  };
  return part_for(bill_kinds(survey, charge, survey.mission.limits.things),
                  "looking for what up to {} things of kind {} touch", "Have fewer, or spread them out");
}

// A weapon ends at what it hits, so no more of them hit in a tick than are fired in one.
CostPart cost_of_contacts(const Survey& survey) {
  const auto charge = [&](const KindInPlay& each) {
    const sim::Kind& kind = each.kind;
    const double placed = survey.crowd(each.side);
    const double quiet = 1000 + cost_of_masks(each.side);
    const double loud = quiet + 3 * kEventCost;
    if (kind.category == sim::Category::Debris)
      return std::pair(each.whole.at_once * survey.seats / 32, quiet);
    if (kind.category == sim::Category::Plane) return std::pair(survey.seats * (survey.seats + placed), loud);
    if (sim::is_weapon(kind.category))
      return std::pair(each.whole.in_a_tick * (placed + each.near.in_a_tick), loud);
    const bool stands = kind.category == sim::Category::Prop && kind.speed == sim::Fixed{};
    return std::pair(each.whole.at_once * placed / 2, stands ? quiet : loud);
  };
  return part_for(bill_kinds(survey, charge, survey.mission.limits.contacts),
                  "up to {} contacts of things of kind {}",
                  "Spread them out, give them a smaller sprite, or lower limits.contacts");
}

CostPart cost_of_guns(const Survey& survey) {
  const auto charge = [&](const KindInPlay& each) {
    if (!is_armed(each.kind)) return std::pair(0.0, 0.0);
    // A plane is in range of only some of them.
    const double aim = each.kind.category == sim::Category::Prop
                           ? 1500 + cost_of_sight(survey, each.kind.range + each.side)
                           : 100;
    const double in_range = std::min(each.near.at_once / each.whole.at_once, 1.0);
    return std::pair(each.whole.at_once, survey.seats * (40 + in_range * aim) + 20 * each.side);
  };
  return part_for(bill_kinds(survey, charge, survey.mission.limits.things),
                  "up to {} things of kind {} aiming at every plane",
                  "Have fewer, lower their range, or have fewer walls");
}

// Of the symbols that an L-system goes through, in all its rewritings.
double symbols_rewritten(const sim::CascadeOptions& cascade) {
  double growth = 1;
  for (const sim::Rewrite& rule : cascade.rules) growth = std::max(growth, 1.0 * rule.becomes.size());
  double symbols = 0;
  auto word = static_cast<double>(cascade.axiom.size());
  for (int level = 0; level < cascade.depth; ++level) {
    symbols += word;
    word = std::min(word * growth, 1024 + 32.0 * cascade.max_nodes);
  }
  return symbols + 20 * word;  // The turtle's part.
}

double cost_of_layout(const sim::CascadeOptions& cascade) {
  const bool rewrites = cascade.layout == sim::Layout::LSystem;
  const double tried = rewrites || cascade.prune_percent == 0 ? 0 : 100.0 * cascade.children;
  return most_puffs(cascade) * (1500 + tried) + (rewrites ? 30 * symbols_rewritten(cascade) : 0);
}

// For a blast or a burst. Its work is as sim::work_to_hit counts it.
Charge charge_for_hits(const Survey& survey, int reach, int searched, bool sight) {
  const double listed = survey.crowd(2 * (searched + survey.margin) + kCellColumns) + survey.seats / 8.0;
  const double hits = survey.crowd(2 * reach) + survey.seats / 8.0;
  const double hit = 800 + kEventCost + (sight ? cost_of_sight(survey, reach + survey.margin) : 0);
  const double cells = cells_under(survey, 2 * searched);
  const std::size_t wall_factor = 1 + survey.mission.walls.size() / 16;
  return {.each = kEventCost + 10 * cells + 150 * listed + hit * hits,
          .work = (1 + cells + listed) * static_cast<double>(wall_factor)};
}

Charge charge_for_blast(const Survey& survey, const sim::BlastOptions& blast) {
  const int reach = blast.reach > 0 ? blast.reach : blast.power;
  Charge charge = charge_for_hits(survey, reach, std::max(reach, blast.noise), blast.sight);
  if (blast.tracers) charge.each += 4 * (kEventCost + 3 * kWallCost * survey.walls.most_within(reach));
  if (blast.terrain_hit) charge.each += kEventCost + 6.0 * survey.mission.pools.size();
  return charge;
}

Charge charge_for_running(const Survey& survey, const sim::ExplosionType& type, Numbers numbers) {
  Charge charge;
  if (type.style == sim::Style::Blast) {
    charge = charge_for_blast(survey, type.blast);
  } else if (type.style == sim::Style::Burst) {
    const int reach = (type.burst.radius + 1) * type.burst.cell;
    charge = charge_for_hits(survey, type.burst.damage > 0 ? reach : 0, reach, type.burst.occluded);
  } else if (type.style == sim::Style::Cascade) {
    const int rewriting = type.cascade.layout == sim::Layout::LSystem ? 2048 : 0;
    charge = {.each = cost_of_layout(type.cascade) + most_puffs(type.cascade) * kEventCost,
              .work = 1.0 * type.cascade.max_nodes + rewriting};
  } else if (type.style == sim::Style::Fireball) {
    const double touched = survey.crowd(type.fireball.width * type.fireball.tile);
    charge = {.each = 500 * touched, .work = 1 + touched};
  }
  charge.name = type.name;
  charge.count = type.style == sim::Style::Blast ? numbers.in_a_tick : numbers.at_once;
  return charge;
}

// `charge(type, whole, near)` gives a Charge.
Bill bill_explosions(const Survey& survey, auto&& charge, double limit = std::numeric_limits<double>::max()) {
  std::vector<Charge> charges;
  for (std::size_t index = 0; index < survey.mission.explosions.size(); ++index)
    if (const Numbers whole = survey.whole.explosions[index]; whole.at_once > 0)
      charges.push_back(charge(survey.mission.explosions[index], whole, survey.near.explosions[index]));
  return add_up(std::move(charges), limit);
}

CostPart cost_of_running_explosions(const Survey& survey) {
  const auto charge = [&](const sim::ExplosionType& type, Numbers whole, Numbers /*near*/) {
    return charge_for_running(survey, type, whole);
  };
  return part_for(bill_explosions(survey, charge, survey.mission.limits.blast_work),
                  "up to {} of the explosion {} going off",
                  "Make it smaller, spread things out, or lower limits.blast_work");
}

// What no limit on work covers: each is made, measured, sorted and hashed, even if it then has to wait.
CostPart cost_of_keeping_explosions(const Survey& survey) {
  const auto charge = [&](const sim::ExplosionType& type, Numbers whole, Numbers near) {
    double each = 2000;
    if (type.style == sim::Style::Blast)
      each += 6 * cells_under(survey, 2 * std::max({type.blast.reach, type.blast.noise, type.blast.power}));
    if (type.style == sim::Style::Fireball)
      each += 3 * kEventCost + survey.seats * (30 + kEventCost * std::min(near.at_once / whole.at_once, 1.0));
    return Charge{type.name, whole.at_once, each};
  };
  const sim::Limits& limits = survey.mission.limits;
  return part_for(
      bill_explosions(survey, charge, 8.0 * limits.things + limits.blast_work + limits.explosions),
      "up to {} of the explosion {} at once",
      "Have fewer things set it off, make it shorter, or lower limits.things and limits.explosions");
}

// For thin clients. The server stops drawing once it has done this much in a tick.
CostPart cost_of_drawing(const Survey& survey) {
  constexpr double kDrawingWork = 100'000;
  const auto charge = [&](const sim::ExplosionType& type, Numbers whole, Numbers /*near*/) {
    Charge drawn{type.name, whole.in_a_tick};
    if (type.style == sim::Style::Burst) {
      const sim::BurstOptions& burst = type.burst;
      drawn.work = 1 + std::pow(2 * burst.radius + 1, 3) / 3;
      drawn.each =
          drawn.work * (800 + (burst.occluded ? cost_of_sight(survey, burst.radius * burst.cell) : 0));
    } else if (type.style == sim::Style::Cascade) {
      const double poses = most_puffs(type.cascade) * type.cascade.frames;
      drawn.work = type.cascade.max_nodes + poses;
      drawn.each = cost_of_layout(type.cascade) + 400 * poses;
    }
    // One that is larger than all that is drawn whole.
    drawn.work = std::min(drawn.work, kDrawingWork);
    return drawn;
  };
  return part_for(bill_explosions(survey, charge, kDrawingWork), "drawing up to {} of the explosion {}",
                  "Make it smaller, or not occluded");
}

CostPart cost_of_triggers(const Survey& survey) {
  const sim::Mission& mission = survey.mission;
  const auto members = static_cast<double>(std::ranges::count_if(
      mission.things, [](const sim::Placement& thing) { return !thing.group.empty(); }));
  std::vector<Charge> charges;
  for (const sim::Trigger& trigger : mission.triggers) {
    const bool about_all = trigger.on == sim::Condition::Destroy || trigger.on == sim::Condition::Collect;
    const double subjects = survey.seats + (about_all ? 1.0 * mission.things.size() : members);
    const double events = 1 + static_cast<double>(trigger.then.size()) * (1 + survey.seats + members);
    const double gate = trigger.counter.empty() ? 0 : 100.0 * survey.seats;
    const std::string_view name = trigger.name.empty() ? sim::name_of(trigger.on) : trigger.name;
    charges.push_back({name, subjects * mission.zones.size(), 30});
    charges.push_back({name, subjects, 100 + gate});
    charges.push_back({name, subjects * events, 2 * kEventCost, 8});
  }
  return part_for(add_up(std::move(charges), mission.limits.trigger_work),
                  "up to {} tests or actions of the trigger {}", "Lower limits.trigger_work");
}

// A bot tries hundreds of places for its plane against what is near it, up to its allowances. A plane also
// wakes guns, digs craters and picks things up, which no allowance covers.
CostPart cost_of_pilots(const Survey& survey) {
  double things = 0;
  for (const Numbers& kind : survey.whole.kinds) things += kind.at_once;
  const double placed = survey.crowd(kNearColumns + 2 * survey.margin);
  const double near = placed + small_things_near(survey, true);
  const double walls = survey.walls.most_within(kNearColumns);
  const bool pickups = std::ranges::any_of(
      survey.mission.kinds, [](const sim::Kind& kind) { return kind.pickup != sim::Pickup::None; });
  const double each = 1'000'000 + 50 * std::min(things, 4096.0) + 400 * std::min(near, 4096.0) + 100 * walls +
                      placed * (pickups ? 800 : 200);
  return {survey.seats * each,
          fmt::format("{} bots finding their way among up to {} things and {} walls", survey.seats,
                      whole_count(near), whole_count(walls)),
          "Spread things out, or give what walks a territory"};
}

// Between two rounds the next one's stage is made, in the match's own time.
CostPart cost_of_sprites(const Survey& survey) {
  double pixels = 0;
  for (const sim::Sprite& sprite : survey.mission.sprites)
    for (const sim::Frame& frame : sprite.frames)
      pixels += 1.0 * frame.rows.size() * (frame.rows[0].size() + 8);
  return {160 * pixels, "making masks of the sprites, when a round starts", "Have fewer or smaller frames"};
}

}  // namespace

TickCost worst_tick_cost(const sim::Mission& mission, int seats) {
  const Survey survey(mission, seats);
  TickCost cost;
  for (const auto cost_of : {cost_of_moves, cost_of_walls, cost_of_searches, cost_of_contacts, cost_of_guns,
                             cost_of_running_explosions, cost_of_keeping_explosions, cost_of_drawing,
                             cost_of_triggers, cost_of_pilots, cost_of_sprites}) {
    if (CostPart part = cost_of(survey); part.instructions > 0) {
      cost.instructions += part.instructions;
      cost.parts.push_back(std::move(part));
    }
  }
  std::ranges::sort(cost.parts, std::greater{}, &CostPart::instructions);
  return cost;
}

std::int64_t in_millions(double instructions) { return whole_count(instructions / 1e6); }

std::optional<std::string> excess_cost(const TickCost& cost, int millions) {
  if (in_millions(cost.instructions) <= millions) return std::nullopt;
  const CostPart& largest = cost.parts.front();
  return fmt::format(
      "its worst tick could take {} million instructions, and the limit is {}. {} million are for {}. {}",
      in_millions(cost.instructions), millions, in_millions(largest.instructions), largest.cause,
      largest.remedy);
}

}  // namespace sortie::mission
