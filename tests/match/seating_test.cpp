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

std::vector<v1::Occupant> occupants_of(const FakeNetwork& network) {
  const v1::Roster roster = network.match.roster();
  std::vector<v1::Occupant> occupants;
  for (const v1::Place& place : roster.places()) occupants.push_back(place.occupant());
  return occupants;
}

// Every seat has a player.
struct AllSeated {
  explicit AllSeated(const Request& request) : settings(settings_for(request)) {
    for (int seat = 0; seat < seating.size(); ++seat)
      seating.put(members.emplace_back(Member{.playing = true}), seat);
  }

  Settings settings;
  std::list<Member> members;
  Seating seating{settings};
  SeatInputs inputs{settings, seating, 0};
  sim::World world = sim::make_world(settings.stage);
};

TEST(AddedBot, ItStaysForARematchThoughOneThatOnlyFilledASeatGoes) {
  FakeNetwork network(settings_for({.choices = {.ticks = 1}, .seats = 3, .fill = true}));
  const Probe& ann = network.person("Ann");
  network.send(ann, "add_bot {}");
  network.send(ann, "ready { ready: true }");
  network.run_for(1s);
  network.send(ann, "ready {}");
  EXPECT_THAT(occupants_of(network), ElementsAre(v1::OCCUPANT_PLAYER, v1::OCCUPANT_NOBODY, v1::OCCUPANT_BOT));
  EXPECT_EQ(network.match.roster().places(2).name(), "veteran 2");
}

TEST(AddedBot, ItOutlastsRestartsAndStillGivesWayToAPlayer) {
  FakeNetwork network(settings_for({.seats = 2}), 1, FakeNetwork::Disk::Present);
  const Probe& ann = network.person("Ann");
  network.send(ann, "add_bot {}");
  network.send(ann, "ready { ready: true }");
  for (int restart = 0; restart < 2; ++restart) {
    network.restart_server();
    EXPECT_THAT(occupants_of(network), ElementsAre(v1::OCCUPANT_AWAY, v1::OCCUPANT_BOT));
  }
  const std::string as_bot =
      "role: ROLE_PLAYER token: 'bot' match_id: '" + network.match.roster().match_id() + "'";
  EXPECT_EQ(network.probe(as_bot).refusal(), v1::Error::WRONG_TOKEN);
  EXPECT_EQ(network.person("Bob").seat(), 1);
  EXPECT_EQ(network.person("Bob").seat(), 1);
  EXPECT_EQ(network.disk.claims[1], player_key(secret_of("Bob")));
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
  AllSeated seated({.seats = 1});
  SeatInputs& inputs = seated.inputs;
  inputs.seal(seated.world, {});
  inputs.add(0, 0, kBomb, 1);
  EXPECT_THAT(inputs.preview_keys(0, 0, 1), ElementsAre(kBomb));
  inputs.add(0, 2, kGun, 1);
  EXPECT_THAT(inputs.preview_keys(0, 2, 1), ElementsAre(kBomb, kGun));
  EXPECT_THAT(inputs.preview_keys(0, 3, 1), IsEmpty());
  EXPECT_THAT(inputs.preview_keys(0, 0xffffffff, 0), IsEmpty());
  EXPECT_EQ(inputs.seal(seated.world, {}).inputs[0] & kPlayerBits, kBomb);
}

TEST(Preview, ASeatHasThreeBetweenTwoTicksAndAMatchSixteen) {
  AllSeated seated({.seats = 7});
  std::vector<int> given(7);
  for (int ask = 0; ask < 70; ++ask)
    given[ask / 10] += seated.inputs.preview_keys(ask / 10, 0, 0).empty() ? 0 : 1;
  EXPECT_THAT(given, ElementsAre(3, 3, 3, 3, 3, 1, 0));
  seated.inputs.seal(seated.world, {});
  EXPECT_THAT(seated.inputs.preview_keys(0, 1, 1), SizeIs(1));
}

TEST(Preview, ThereIsNoneInTheLobbyOrInLockstep) {
  FakeNetwork network(settings_for({}));
  const Probe& ann = network.person("Ann");
  network.send(ann, "control { preview: true }");
  EXPECT_THAT(ann.all(v1::Envelope::kPreview), IsEmpty());
  EXPECT_THAT(AllSeated({.pacing = wire::Pacing::Lockstep}).inputs.preview_keys(0, 0, 0), IsEmpty());
}

}  // namespace
}  // namespace sortie::match
