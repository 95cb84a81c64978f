// SDL Sopwith's traces: one line of state after each tick of a two-seat match.
#include <algorithm>

#include <fmt/format.h>

#include "mission/load.h"
#include "sim/step.h"
#include "suites.h"

namespace sortie::conformance {
namespace {

// Traces count in 512ths of a pixel.
int trace_units(sim::Fixed value) { return value.raw / (sim::Fixed::kOne / 512); }

std::string place(const sim::Thing& thing) {
  return fmt::format("{} {}", trace_units(thing.x), trace_units(thing.y));
}

std::string motion(const sim::Thing& thing) {
  return fmt::format("{} {} {}", place(thing), trace_units(thing.vx), trace_units(thing.vy));
}

std::string plane_record(const sim::Thing& plane, const sim::Seat& seat) {
  return fmt::format("plane {} {} {} {} {} {} {} {:d} {} {} {} {} {}", plane.side, name_of(plane.status),
                     motion(plane), plane.angle, seat.roll, seat.speed, seat.throttle, seat.parked, seat.fuel,
                     seat.rounds, seat.bombs, seat.missiles, seat.flares);
}

std::string thing_record(const sim::World& world, const sim::Thing& thing) {
  const bool active = thing.status == sim::Status::Active;
  const sim::Kind& kind = world.kind_of(thing);
  switch (thing.category) {
    case sim::Category::Plane:
      return plane_record(thing, world.seats[thing.seat]);
    case sim::Category::Target:
      return fmt::format("target {} {} {} {}", thing.side, kind.frame, active ? "standing" : "ruin",
                         place(thing));
    case sim::Category::Balloon:
      return fmt::format("balloon {} {} {}", thing.side, kind.frame / frame_count(kind), motion(thing));
    case sim::Category::Ox:
      return fmt::format("ox {} {}", active ? "alive" : "dead", place(thing));
    case sim::Category::Shot:
    case sim::Category::Bomb:
      return fmt::format("{} {} {}", name_of(thing.category), thing.side, motion(thing));
    case sim::Category::Missile:
      return fmt::format("missile {} {} {} {}", thing.side, active ? "powered" : "falling", motion(thing),
                         thing.angle);
    case sim::Category::Debris:
      return fmt::format("debris {} {}", thing.frame, motion(thing));
    default:
      return fmt::format("{} {}", name_of(thing.category), motion(thing));
  }
}

std::string ground_record(const sim::World& world, const std::vector<std::int16_t>& before) {
  std::string changes;
  for (std::size_t column = 0; column < before.size(); ++column)
    if (world.ground[column] != before[column])
      changes += fmt::format(" {}:{}", column, world.ground[column]);
  return changes.empty() ? "" : ";ground" + changes;
}

std::string tick_line(const sim::World& world) {
  const int winner = world.winners.empty() ? 0 : world.plane_of(*world.winners.begin()).side;
  std::string line = fmt::format("tick {} {} {} {} {}", world.tick - 1, world.seats[0].score,
                                 world.seats[1].score, world.debris_seed, winner);
  std::vector<sim::Thing> things = world.things;
  std::ranges::sort(things, {}, &sim::Thing::rank);
  for (const sim::Thing& thing : things)
    if (thing.exists() && thing.status != sim::Status::Spent) line += ";" + thing_record(world, thing);
  return line;
}

sim::Setup sopwith_setup(const nlohmann::json& test, const std::filesystem::path& folder) {
  sim::Mission level = mission::load((folder / test.at("mission").get<std::string>()).string()).mission;
  const nlohmann::json& options = test.at("options");
  level.game.level = test.at("level");
  level.game.missiles = options.at("missiles");
  level.game.wounded = options.at("wounded");
  level.game.animals = options.at("animals");
  level.game.big_explosions = options.at("big_explosions");
  return sim::make_setup(std::move(level), sim::Ruleset::Classic, 2, test.at("seed"));
}

}  // namespace

Lines run_sopwith(const nlohmann::json& test, const std::filesystem::path& folder) {
  sim::World world = sim::make_world(sim::make_stage(sopwith_setup(test, folder)));
  const std::vector<int>& first_ground = world.stage->mission().ground;
  std::vector<std::int16_t> ground(first_ground.begin(), first_ground.end());
  sim::Scratch scratch;
  sim::Events events;
  Lines lines;
  for (const nlohmann::json& inputs : test.at("inputs")) {
    sim::step(world, inputs.get<std::vector<sim::Input>>(), {}, scratch, events);
    lines.push_back(tick_line(world) + ground_record(world, ground));
    ground = world.ground;
  }
  return lines;
}

}  // namespace sortie::conformance
