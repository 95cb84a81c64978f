#include "codec/difference.h"

#include <gtest/gtest.h>

#include "support/test_world.h"

namespace sortie::codec {
namespace {

class FirstDifference : public testing::Test {
 protected:
  std::string found() {
    const auto difference = first_difference(*scene.world().stage, scene.world(), other);
    return difference ? to_string(*difference) : "none";
  }

  support::TestWorld scene;
  sim::ThingId bomb = scene.put("bomb", {500, 100}, {3, 0});
  sim::State other = scene.world().state();
};

TEST_F(FirstDifference, NamesTheThingAndItsField) {
  other.things[bomb.slot()].vx = sim::Fixed::ratio(7, 2);
  other.ground[7] = 31;
  EXPECT_EQ(found(), "thing 3 (bomb): vx is 3 against 3.5");
}

TEST_F(FirstDifference, NamesAThingThatOneSideLacks) {
  other.things.pop_back();
  EXPECT_EQ(found(), "thing 3 (bomb): status is active against gone");
}

TEST_F(FirstDifference, NamesSeatsColumnsAndLengths) {
  other.explosions.emplace_back();
  EXPECT_EQ(found(), "world: explosions.length is 0 against 1");
  other.explosions.clear();
  other.ground[7] = 31;
  EXPECT_EQ(found(), "world: ground[7] is 30 against 31");
  other.seats[1].score = -50;
  EXPECT_EQ(found(), "seat 1: score is 0 against -50");
}

TEST_F(FirstDifference, PutsWhatIsHashedBeforeBookkeeping) {
  other.things[bomb.slot()].cause = {4, 2};
  EXPECT_EQ(found(), "thing 3 (bomb): cause.tick is 0 against 4");
  other.winners = sim::SeatSet::of(1);
  EXPECT_EQ(found(), "world: winners is [] against [1]");
}

TEST_F(FirstDifference, IgnoresSleepAndWhatAFreeRowHeld) {
  other.things[bomb.slot()].asleep = true;
  other.things[0].health = 9;
  EXPECT_EQ(found(), "none");
}

TEST_F(FirstDifference, GivesThePathIntoASetup) {
  sim::Setup setup = scene.world().stage->setup;
  setup.mission.runways[1].faces_left = false;
  EXPECT_EQ(to_string(first_difference(scene.world().stage->setup, setup).value()),
            "setup: mission.runways[1].faces_left is true against false");
}

}  // namespace
}  // namespace sortie::codec
