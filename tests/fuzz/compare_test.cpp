#include "fuzz/order/compare.h"

#include <gmock/gmock.h>

#include "sim/world/ground.h"
#include "sim/world/table.h"
#include "support/fuzzing.h"

namespace sortie::fuzz {
namespace {

class Comparison : public testing::Test {
 protected:
  sim::Thing thing(std::string_view kind, int x) const {
    return sim::make_thing(*before_.stage, before_.stage->find_kind(kind), sim::Vector::of(x, 150));
  }

  sim::Explosion explosion(std::string_view type) const {
    return {.type = before_.stage->find_explosion(type)};
  }

  // The most severe difference that the change makes.
  std::string_view differs(const std::function<void(sim::World&)>& change) const {
    Outcome changed{before_};
    change(changed.world);
    const Aspects found = differences(before_, {before_}, changed);
    return found.empty() ? "nothing" : sim::name_of(found.most_severe());
  }

  sim::World before_ = sim::make_world(sim::make_stage(support::builtin_setup("depot", sim::Ruleset::Fair)));
  sim::ThingId barrel_ = sim::add_thing(before_, thing("barrel", 300));
};

TEST_F(Comparison, TellsWhatDiffers) {
  EXPECT_EQ(differs([](sim::World& world) { world.winners = sim::SeatSet::of(1); }), "winner");
  EXPECT_EQ(differs([&](sim::World& world) { sim::remove_thing(world, barrel_); }), "harm");
  EXPECT_EQ(differs([&](sim::World& world) { --sim::wake(world, barrel_).health; }), "harm");
  EXPECT_EQ(differs([](sim::World& world) { ++world.seats[2].score; }), "score");
  EXPECT_EQ(differs([](sim::World& world) { sim::dig_crater(world, 300); }), "ground");
  EXPECT_EQ(differs([&](sim::World& world) { sim::add_thing(world, thing("shot", 1)); }), "things");
  EXPECT_EQ(differs([&](sim::World& world) { sim::wake(world, barrel_).vx.raw = 1; }), "trajectory");
  EXPECT_EQ(differs([](sim::World& world) { --world.seats[0].fuel; }), "trajectory");
  EXPECT_EQ(differs([&](sim::World& world) { world.explosions.push_back(explosion("blast")); }),
            "explosions");
  EXPECT_EQ(differs([](sim::World& world) { ++world.debris_seed; }), "seed");
}

TEST_F(Comparison, SetsCosmeticsApart) {
  EXPECT_EQ(differs([&](sim::World& world) { world.explosions.push_back(explosion("smoke")); }), "cosmetic");
  Outcome sparkling{before_};
  sparkling.events.add({.type = sim::EventType::Sparkle});
  EXPECT_EQ(differences(before_, {before_}, sparkling).most_severe(), Aspect::Cosmetic);
}

TEST_F(Comparison, DoesNotTakeTheNextThingInASlotForOneThatABurstHasPassed) {
  const auto outcome = [&](bool spent_first) {
    Outcome made{before_};
    made.world.explosions.push_back(explosion("burst"));
    made.world.explosions.back().reached = {barrel_};
    made.world.explosions.back().cause = {.index = spent_first ? 0 : 1};
    sim::remove_thing(made.world, barrel_);
    for (const bool spent : {spent_first, !spent_first}) {
      sim::Thing shot = thing("shot", 1);
      shot.status = spent ? sim::Status::Spent : sim::Status::Active;
      sim::add_thing(made.world, shot);
    }
    return made;
  };
  EXPECT_TRUE(differences(before_, outcome(true), outcome(false)).empty());
}

TEST_F(Comparison, IgnoresIdsAndTheOrderOfStorage) {
  const auto outcome = [&](int first, int second) {
    Outcome made{before_};
    for (const int x : {first, second}) {
      const sim::ThingId id = sim::add_thing(made.world, thing("shot", x));
      made.events.add({.x = x, .thing = id});
      made.world.explosions.push_back({.x = sim::Fixed::of(x), .thing = id});
    }
    return made;
  };
  EXPECT_TRUE(differences(before_, outcome(1, 2), outcome(2, 1)).empty());
  EXPECT_EQ(differences(before_, outcome(1, 2), outcome(3, 1)).most_severe(), Aspect::Trajectory);
  EXPECT_EQ(differs([](sim::World& world) { sim::wake_all(world); }), "nothing");
}

}  // namespace
}  // namespace sortie::fuzz
