// Bots that players add, and previews of a player's keys.
#include "match/seating.h"

#include <gmock/gmock.h>

#include "fake_network.h"
#include "support/test_world.h"
#include "view/view.h"

namespace sortie::match {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

std::vector<v1::Occupant> occupants_of(const Seating& seating) {
  v1::Roster roster;
  seating.write_places(roster);
  std::vector<v1::Occupant> occupants;
  for (const v1::Place& place : roster.places()) occupants.push_back(place.occupant());
  return occupants;
}

Seating started_with_players(const Settings& settings) {
  Seating seating(settings);
  for (int seat = 0; seat < settings.stage->seats(); ++seat)
    seating.seat_newcomer({}, std::to_string(seat), 0);
  seating.fill();
  return seating;
}

TEST(AddedBot, ItStaysForARematchThoughOneThatOnlyFilledASeatGoes) {
  Seating seating(settings_for({.seats = 3, .fill = true}));
  seating.seat_newcomer({}, "ann", 0);
  seating.add_bot();
  seating.fill();
  seating.start_over();
  EXPECT_THAT(occupants_of(seating), ElementsAre(v1::OCCUPANT_PLAYER, v1::OCCUPANT_NOBODY, v1::OCCUPANT_BOT));
  EXPECT_EQ(seating.lineup().names[2], "veteran 2");
}

TEST(AddedBot, ItOutlastsRestartsAndStillGivesWayToAPlayer) {
  const Settings settings = settings_for({.seats = 2});
  Seating seating(settings);
  seating.seat_newcomer({}, "ann", 0);
  seating.add_bot();
  for (int restart = 0; restart < 2; ++restart) {
    Seating resumed(settings);
    resumed.restore(seating.lineup(), seating.claims());
    seating = resumed;
    EXPECT_THAT(occupants_of(seating), ElementsAre(v1::OCCUPANT_AWAY, v1::OCCUPANT_BOT));
  }
  EXPECT_THROW(seating.seat_returning_player("bot", 0), wire::ProtocolError);
  EXPECT_EQ(seating.seat_newcomer({}, "bob", 0), 1);
  EXPECT_EQ(seating.seat_returning_player("bob", 0), 1);
  EXPECT_NE(seating.claims()[1], "bot");
}

TEST(Preview, ItShowsThePlaneAndWhatItLaunchesAsTheTickWillLeaveThem) {
  using namespace sim::input;
  support::TestWorld scene;
  scene.fly(1, {500, 120});
  scene.put("bomb", {900, 150}, {}, 1);
  const std::vector<sim::Input> keys{kPullUp | kGun | kThrottleUp};
  const v1::Preview preview = view::preview_of(scene.world(), 1, keys).preview();
  EXPECT_EQ(preview.tick(), 0);
  ASSERT_EQ(preview.view().things_size(), 2);
  EXPECT_EQ(preview.view().things(0).angle(), 1);
  EXPECT_EQ(preview.view().things(1).category(), "shot");

  scene.run(1, {0, keys[0]});
  v1::View sealed;
  view::write_view(scene.world(), sealed);
  for (const v1::ThingView& thing : preview.view().things())
    EXPECT_THAT(sealed.ShortDebugString(), testing::HasSubstr(thing.ShortDebugString()));
  EXPECT_EQ(preview.view().seats(0).ShortDebugString(), sealed.seats(1).ShortDebugString());
}

TEST(Preview, ItNeverShowsAPlaneLost) {
  support::TestWorld scene;
  scene.fly(0, {500, support::TestWorld::kGround + 4}, sim::kDown);
  EXPECT_FALSE(view::preview_of(scene.world(), 0, std::vector<sim::Input>(1)).preview().has_view());
}

TEST(Preview, ItHasTheKeysThatWillBeSealedAndUsesNoneUp) {
  using namespace sim::input;
  const Settings settings = settings_for({.seats = 1});
  const sim::World world = sim::make_world(settings.stage);
  Seating seating = started_with_players(settings);
  seating.seal(world);
  seating.add_input(0, 0, kBomb, 1);
  EXPECT_THAT(seating.preview_keys(0, 0, 1), ElementsAre(kBomb));
  seating.add_input(0, 2, kGun, 1);
  EXPECT_THAT(seating.preview_keys(0, 2, 1), ElementsAre(kBomb, kGun));
  EXPECT_THAT(seating.preview_keys(0, 3, 1), IsEmpty());
  EXPECT_THAT(seating.preview_keys(0, 0xffffffff, 0), IsEmpty());
  EXPECT_EQ(seating.seal(world).inputs[0] & kPlayerBits, kBomb);
}

TEST(Preview, ASeatHasThreeBetweenTwoTicksAndAMatchSixteen) {
  const Settings settings = settings_for({.seats = 7});
  Seating seating = started_with_players(settings);
  std::vector<int> given(7);
  for (int ask = 0; ask < 70; ++ask) given[ask / 10] += seating.preview_keys(ask / 10, 0, 0).empty() ? 0 : 1;
  EXPECT_THAT(given, ElementsAre(3, 3, 3, 3, 3, 1, 0));
  seating.seal(sim::make_world(settings.stage));
  EXPECT_THAT(seating.preview_keys(0, 1, 1), SizeIs(1));
}

TEST(Preview, ThereIsNoneInTheLobbyOrInLockstep) {
  EXPECT_THAT(Seating(settings_for({})).preview_keys(0, 0, 0), IsEmpty());
  EXPECT_THAT(started_with_players(settings_for({.pacing = wire::Pacing::Lockstep})).preview_keys(0, 0, 0),
              IsEmpty());
}

}  // namespace
}  // namespace sortie::match
