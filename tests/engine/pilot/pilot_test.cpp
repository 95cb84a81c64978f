#include "pilot/pilot.h"

#include <functional>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "mission/load.h"
#include "pilot/duel.h"
#include "sim/step.h"
#include "sim/world/ground.h"
#include "sim/world/table.h"

namespace sortie::pilot {
namespace {

using sim::EventType;

sim::Mission mission_at(std::string_view name, int level) {
  sim::Mission mission = mission::load(name).mission;
  mission.game.level = level;
  return mission;
}

// Nothing in it shoots or flies about.
sim::Mission peaceful(sim::Mission mission) {
  mission.game.animals = false;
  for (sim::Kind& kind : mission.kinds) kind.fire_period = 0;
  std::erase_if(mission.things, [](const sim::Placement& thing) { return thing.kind == "blimp"; });
  return mission;
}

sim::World start(const sim::Mission& mission, int seats, std::uint64_t seed = 1) {
  return sim::make_world(sim::make_stage(sim::make_setup(mission, sim::Ruleset::Fair, seats, seed)));
}

void put_in_flight(sim::World& world, int number, sim::Pixel at, int angle) {
  sim::Seat& seat = world.seats[number];
  seat.parked = false;
  seat.speed = world.stage->speeds.max;
  seat.throttle = sim::kMaxThrottle;
  seat.roll = sim::cosine(angle) < 0 ? 1 : 0;
  sim::Thing& plane = sim::wake(world, seat.plane);
  plane.angle = angle;
  plane.set_position(sim::Vector::of(at.x, at.y));
  plane.set_velocity(sim::polar(seat.speed, angle));
  sim::relink(world, plane);
}

using Flyer = std::function<sim::Input(const sim::World&, int seat)>;

Flyer bots(Skill skill = kDefaultSkill) {
  return [skill](const sim::World& world, int seat) { return fly(world, seat, skill); };
}

Flyer only(int flown, const Flyer& flyer) {
  return
      [=](const sim::World& world, int seat) { return seat == flown ? flyer(world, seat) : sim::Input{0}; };
}

struct EventCounts : std::map<EventType, int> {
  int crashes = 0;  // Planes that were flown into the ground, a wall or a building.
};

// Plays that many ticks, or up to the first event of the type `until`, and counts the events.
EventCounts play(sim::World& world, const Flyer& flyer, int ticks, EventType until = EventType::End) {
  EventCounts counts;
  sim::Scratch scratch;
  sim::Events events;
  std::vector<sim::Input> inputs(world.seats.size());
  for (int tick = 0; tick < ticks && counts[until] == 0; ++tick) {
    sim::SeatSet flying;
    for (int seat = 0; seat < std::ssize(inputs); ++seat) {
      inputs[seat] = flyer(world, seat);
      flying |= sim::SeatSet::of(world.plane_of(seat).status == sim::Status::Flying ? seat : sim::kNone);
    }
    sim::step(world, inputs, {}, scratch, events);
    for (const sim::Event& event : events) {
      ++counts[event.type];
      if (event.type == EventType::Collision && event.kind == world.stage->standard.plane &&
          flying.contains(event.seat)) {
        counts.crashes +=
            !event.other || world.stage->kinds[event.other_kind].category == sim::Category::Target ? 1 : 0;
      }
    }
  }
  return counts;
}

bool gets_home(sim::World world, int seat) {
  play(world, only(seat, fly_home), 400, EventType::Landing);
  return world.seats[seat].parked && world.seats[seat].deaths == 0;
}

class AtLevel : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Pilots, AtLevel, testing::Range(0, 17));

TEST_P(AtLevel, TheAutopilotGetsHomeFromAGridOfPositions) {
  for (const char* name : {"dogfight", "depot", "armada"}) {
    const sim::World parked = start(peaceful(mission_at(name, GetParam())), 2);
    const int seat = GetParam() % 2;
    int flights = 0;
    for (const int dx : {-600, -250, 0, 250, 600}) {
      for (const int y : {135, 180}) {
        for (const int angle : {sim::kRight, sim::kLeft}) {
          const int x = parked.seats[seat].home_x + dx;
          // A fast plane that is put down low, or by the edge of the map, has no room to turn.
          const int room = 15 * parked.stage->speeds.max;
          if (x < room || x > parked.stage->width - room ||
              y < sim::highest_ground(parked, x - 60, x + 76) + 50) {
            continue;
          }
          sim::World world = parked;
          put_in_flight(world, seat, {x, y}, angle);
          EXPECT_TRUE(gets_home(world, seat)) << fmt::format("{} from {}, {} at angle {}", name, x, y, angle);
          ++flights;
        }
      }
    }
    EXPECT_GE(flights, 4) << name;
  }
}

TEST_P(AtLevel, ABotLeftAloneTakesOffAndScoresWithoutFlyingIntoAnything) {
  for (const char* name : {"dogfight", "depot", "armada"}) {
    sim::World world = start(peaceful(mission_at(name, GetParam())), 1);
    EXPECT_EQ(play(world, bots(static_cast<Skill>(GetParam() % 3)), 300).crashes, 0) << name;
    EXPECT_GT(world.seats[0].score, 0) << name;
  }
}

TEST(Autopilot, StaysOnTheRunwayAndNeverFires) {
  sim::World world = start(mission_at("dogfight", 1), 2);
  play(world, fly_home, 50);
  EXPECT_TRUE(world.seats[0].parked);
  EXPECT_EQ(world.seats[0].shots_fired, 0);
}

TEST(Autopilot, GetsAWoundedPlaneHome) {
  sim::World world = start(peaceful(mission_at("dogfight", 1)), 2);
  put_in_flight(world, 0, {1900, 160}, sim::kRight);
  sim::wake(world, world.seats[0].plane).status = sim::Status::Wounded;
  EXPECT_TRUE(gets_home(world, 0));
}

TEST(Autopilot, RecoversFromAStall) {
  sim::World world = start(peaceful(mission_at("dogfight", 0)), 2);
  put_in_flight(world, 0, {1500, 196}, sim::kUp);
  ASSERT_EQ(play(world, only(sim::kNone, fly_home), 3)[EventType::Stall], 1);
  EXPECT_TRUE(gets_home(world, 0));
}

TEST(Autopilot, GivesWayToAPlayerWhoSteersAndLeavesTheWeaponsToThem) {
  using namespace sim::input;
  sim::World world = start(mission_at("dogfight", 1), 2);
  put_in_flight(world, 0, {1900, 150}, sim::kRight);
  ASSERT_TRUE(sim::pressed(fly_home(world, 0), kPullUp | kPushDown));
  EXPECT_EQ(assist(world, 0, kGun), kGun);
  EXPECT_EQ(assist(world, 0, kHome | kThrottleDown), kHome | kThrottleDown);
  EXPECT_EQ(assist(world, 0, kHome | kGun), fly_home(world, 0) | kGun);
}

TEST(Bots, ScoreEarlyOnAnySeedAndNoTwoSeedsPlayAlike) {
  const sim::Mission mission = mission::load("dogfight").mission;
  std::set<std::vector<sim::Vector>> outcomes;
  constexpr int kSeeds = 20;
  for (int seed = 0; seed < kSeeds; ++seed) {
    sim::World world = start(mission, 4, seed);
    EXPECT_GT(play(world, bots(), 300)[EventType::Score], 0) << "seed " << seed;
    outcomes.insert(
        {world.plane_of(0).position(), world.plane_of(1).position(), world.plane_of(2).position()});
  }
  EXPECT_EQ(outcomes.size(), kSeeds);
}

TEST(Bots, DependOnNothingThatASnapshotLeavesOut) {
  sim::World world = start(mission::load("depot").mission, 6);
  for (int round = 0; round < 150; ++round) {
    play(world, bots(Skill::Ace), 3);
    sim::World restored = sim::restore(world.stage, world.state());
    sim::wake_all(restored);
    std::ranges::reverse(restored.awake);
    for (int seat = 0; seat < 6; ++seat)
      ASSERT_EQ(fly(restored, seat, Skill::Ace), fly(world, seat, Skill::Ace)) << "tick " << world.tick;
  }
}

TEST(Bots, FlyTheSameMatchWhenTheSeatsAreRenumbered) {
  sim::Setup setup = sim::make_setup(mission::load("dogfight").mission, sim::Ruleset::Fair, 4, 7);
  sim::World world = sim::make_world(sim::make_stage(setup));
  std::ranges::reverse(setup.berths);
  sim::World reversed = sim::make_world(sim::make_stage(setup));
  ASSERT_GT(play(world, bots(), 600)[EventType::Kill], 0);
  play(reversed, bots(), 600);
  for (int seat = 0; seat < 4; ++seat) {
    EXPECT_EQ(world.plane_of(seat).position(), reversed.plane_of(3 - seat).position());
    EXPECT_EQ(world.seats[seat].score, reversed.seats[3 - seat].score);
  }
}

TEST(Bots, RearmUntilEveryEnemyBuildingIsGoneAndSpareTheirOwn) {
  sim::World world = start(mission::load("dogfight").mission, 1);
  ASSERT_GT(world.holdings[2], sim::kFullRack);
  EXPECT_GT(play(world, bots(), 5000)[EventType::Landing], 1);
  EXPECT_EQ(world.holdings[2], 0);
  EXPECT_EQ(world.holdings[1], world.stage->first_holdings[1]);
}

TEST(Bots, GoHomeWithNoFuelToSpareOrNoRounds) {
  for (const auto& [fuel, rounds] : {std::pair{2000, 200}, std::pair{9000, 0}}) {
    sim::World world = start(peaceful(mission_at("dogfight", 1)), 1);
    put_in_flight(world, 0, {2200, 160}, sim::kRight);
    world.seats[0].fuel = fuel;
    world.seats[0].rounds = rounds;
    play(world, bots(), 200, EventType::Landing);
    EXPECT_TRUE(world.seats[0].parked);
    EXPECT_EQ(world.seats[0].deaths, 0);
  }
}

TEST(Bots, TurnBackForAnEnemyInTheirTerritoryButNotForOneOutsideIt) {
  const auto turns_back = [](int enemy_x) {
    sim::World world = start(peaceful(mission_at("dogfight", 1)), 2);
    put_in_flight(world, 0, {1750, 160}, sim::kRight);
    put_in_flight(world, 1, {enemy_x, 160}, sim::kLeft);
    play(world, only(0, bots()), 10);
    return world.plane_of(0).vx < sim::Fixed{};
  };
  EXPECT_TRUE(turns_back(1250));
  EXPECT_FALSE(turns_back(990));
}

TEST(Bots, FlyOverAWallThatStandsInTheWay) {
  sim::Mission mission = peaceful(mission_at("dogfight", 1));
  mission.walls.push_back({.x1 = 1470, .y1 = 20, .x2 = 1470, .y2 = 130});
  sim::World world = start(mission, 1);
  play(world, bots(), 100);
  EXPECT_EQ(world.seats[0].deaths, 0);
  EXPECT_GT(world.plane_of(0).x.whole(), 1470);
}

TEST(Bots, DecideAlikeInAnyOrderAmongMoreThingsThanTheyCanWatch) {
  for (const int barrels : {200, 1000, 5000}) {
    sim::World world = start(peaceful(mission_at("dogfight", 1)), 1);
    for (int barrel = 0; barrel < barrels; ++barrel) {
      const sim::Vector place = sim::Vector::of(1500 + barrel * 7 % 150, 90 + barrel * 11 % 100);
      sim::add_thing(world, sim::make_thing(*world.stage, world.stage->find_kind("barrel"), place));
    }
    sim::World reversed = world;
    std::ranges::reverse(reversed.awake);
    for (sim::Thing& thing : reversed.things | std::views::reverse) {
      if (!thing.exists()) continue;
      reversed.blockmap.unlink(thing.id.slot());
      sim::relink(reversed, thing);
    }
    for (int x = 1400; x < 1700; x += 10) {
      for (sim::World* each : {&world, &reversed}) put_in_flight(*each, 0, {x, 150}, x / 10 % sim::kAngles);
      EXPECT_EQ(fly(reversed, 0), fly(world, 0)) << barrels << " barrels, at " << x;
    }
  }
}

DuelSeries duels(Skill first, Skill second, int count) {
  const auto stage = make_duel_stage(mission::load("dogfight").mission, sim::Ruleset::Fair, 1);
  DuelSeries series;
  for (int number = 0; number < count; ++number) {
    const Duel duel = nth_duel(*stage, number);
    series.add(fight_duel(duel, first, second), duel.first_seat);
  }
  return series;
}

TEST(Duels, EachLevelBeatsTheOneBelowAtLeastSevenTimesInTen) {
  EXPECT_GE(duels(Skill::Veteran, Skill::Novice, 20).first.wins, 14);
  EXPECT_GE(duels(Skill::Ace, Skill::Veteran, 20).first.wins, 14);
}

TEST(Duels, EqualsShareTheWinsInEitherSeatAndAcesSeldomFlyIntoTheGround) {
  const DuelSeries series = duels(Skill::Ace, Skill::Ace, 40);
  EXPECT_THAT(series.first.wins, testing::AllOf(testing::Ge(18), testing::Le(22)));
  // Twenty different duels: a fair coin is outside these bounds less than once in 300 times.
  EXPECT_THAT(series.first_seat_wins / 2, testing::AllOf(testing::Ge(4), testing::Le(16)));
  EXPECT_LT(series.first.crashes * 15, series.first.deaths);
}

}  // namespace
}  // namespace sortie::pilot
