#include <map>
#include <set>
#include <tuple>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "flight.h"
#include "samples.h"

namespace sortie::mission {
namespace {

using sim::Category;
using sim::EventType;

TEST(BuiltIn, EachLoadsWithoutWarningsAndHasARunwayForEverySeat) {
  std::map<std::string_view, std::size_t> runways;
  for (const std::string_view name : builtin_names()) {
    const Loaded loaded = load_builtin(name);
    EXPECT_EQ(loaded.mission.name, name);
    EXPECT_THAT(loaded.warnings, testing::IsEmpty()) << name;
    runways[name] = loaded.mission.runways.size();
  }
  EXPECT_EQ(runways, (decltype(runways){{"armada", 64},
                                        {"convoy", 8},
                                        {"depot", 8},
                                        {"dogfight", 16},
                                        {"flags", 8},
                                        {"frontier", 4},
                                        {"hill", 8},
                                        {"race", 8},
                                        {"siege", 8}}));
}

TEST(BuiltIn, DogfightIsItsOwnMirrorImageToThePixel) {
  Flight flight(load("dogfight").mission, 16);
  flight.hold(30, 0);
  const sim::World& world = flight.world;
  EXPECT_TRUE(std::equal(world.ground.begin(), world.ground.end(), world.ground.rbegin()));

  using Pixels = std::set<std::tuple<int, int, int, int>>;  // x, y, kind, side
  Pixels seen;
  Pixels reflected;
  for (const sim::Thing& thing : world.things) {
    // The rules start a flock's stray bird to the right, and draw a flock one way round, on either side.
    if (!thing.exists() || thing.category == Category::Bird) continue;
    const sim::Picture& picture = world.picture_of(thing);
    for (int row = 0; row < picture.height; ++row) {
      for (int column = 0; column < picture.width; ++column) {
        if (!picture.solid(column, row) && thing.category != Category::Flock) continue;
        const sim::Pixel pixel{thing.corner().x + column, thing.corner().y - row};
        seen.emplace(pixel.x, pixel.y, thing.kind, thing.side);
        reflected.emplace(world.stage->width - 1 - pixel.x, pixel.y, thing.kind, (3 - thing.side) % 3);
      }
    }
  }
  EXPECT_GT(seen.size(), 1000U);
  EXPECT_TRUE(seen == reflected);
}

TEST(BuiltIn, EveryPlaneCanRollStraightAheadPastThoseThatAreParked) {
  for (const std::string_view name : builtin_names()) {
    const sim::Mission mission = load_builtin(name).mission;
    const Flight parked(mission, static_cast<int>(mission.runways.size()));
    for (int mover = 0; mover < parked.world.stage->seats(); ++mover) {
      Flight flight = parked;
      flight.play(18, [&](int seat) { return seat == mover ? sim::input::kThrottleUp : sim::Input{0}; });
      EXPECT_GE(std::abs(flight.world.plane_of(mover).corner().x - parked.world.plane_of(mover).corner().x),
                100);
      EXPECT_EQ(flight.count(EventType::Collision), 0) << name << ", seat " << mover;
    }
  }
}

TEST(BuiltIn, BotsSetOffEverythingInDepot) {
  std::set<std::string_view> wanted = {"alert", "breach", "drop", "splash", "rocket", "chained barrel"};
  for (const std::string_view style : names(sim::Style{})) wanted.insert(style);

  Flight flight(load("depot").mission, 8);
  const sim::Stage& stage = *flight.world.stage;
  for (int minute = 0; minute < 30 && !wanted.empty(); ++minute) {
    flight.events.clear();
    flight.let_bots_fly(600);
    for (const sim::Event& event : flight.events) {
      wanted.erase(sim::name_of(event.type));
      if (event.type == EventType::Explosion)
        wanted.erase(sim::name_of(stage.explosions[event.explosion].style));
      if (event.type == EventType::Spawn && flight.is(event.kind, Category::Rocket)) wanted.erase("rocket");
      if (event.type == EventType::Damage && event.kind == stage.find_kind("barrel") &&
          event.explosion == stage.find_explosion("blast")) {
        wanted.erase("chained barrel");
      }
    }
  }
  EXPECT_THAT(wanted, testing::IsEmpty());
}

TEST(StandardSprites, APlaneInLevelFlightNeverTouchesItsOwnWeapons) {
  const sim::Mission cliffs = from_json(R"("game": {"missiles": true}, "mirror": true,
      "ground": [[130, 150], 20, [1999, 20]], "runways": [{"x": 100}])");
  for (const sim::Input weapon : {sim::input::kBomb, sim::input::kMissile, sim::input::kFlare}) {
    Flight flight(cliffs, 2);
    flight.hold(1, sim::input::kThrottleUp);
    flight.hold(12, 0);
    flight.hold(45, weapon | sim::input::kThrottleUp);
    EXPECT_GE(flight.count(EventType::Spawn), 10);
    for (const sim::Event& event : flight.events)
      EXPECT_FALSE(event.type == EventType::Collision && flight.is(event.kind, Category::Plane)) << weapon;
  }
}

TEST(StandardSprites, NoGunHitsItself) {
  for (const sim::Kind& kind : standard_definitions().kinds) {
    if (kind.weapon != "shot" || kind.fire_period == 0) continue;
    // Two planes, too far apart to meet, pass over a gun each or under a balloon each.
    Flight flight(from_json(R"("game": {"level": 2, "wounded": true}, "mirror": true, "runways": [{"x": 6}],
        "ground": [[30, )" + std::string(kind.category == Category::Balloon ? "135" : "60") +
                            R"(], 20, [999, 20]],
        "things": [{"x": 150, "side": 2, "kind": ")" +
                            kind.name + "\"}]"),
                  2);
    flight.hold(100, sim::input::kThrottleUp);
    EXPECT_TRUE(std::ranges::any_of(flight.events, [&](const sim::Event& event) {
      return event.type == EventType::Spawn && flight.is(event.kind, Category::Shot);
    })) << kind.name;
    for (const sim::Event& event : flight.events) {
      EXPECT_FALSE(event.type == EventType::Collision && flight.is(event.kind, kind.category) &&
                   flight.is(event.other_kind, Category::Shot))
          << kind.name;
    }
  }
}

}  // namespace
}  // namespace sortie::mission
