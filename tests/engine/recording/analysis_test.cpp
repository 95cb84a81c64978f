#include <set>

#include "recorded.h"
#include "recording/analysis/causal_chain.h"
#include "recording/analysis/copy.h"
#include "recording/analysis/statistics.h"
#include "sim/world/hash.h"
#include "support/test_world.h"

namespace sortie::recording {
namespace {

class Study : public RecordingTest {
 protected:
  // Seat 1, whose input is late on ticks 1 and 2, has bombed the first of three barrels in a row. Returns the
  // last one's death.
  sim::EventId record_a_chain_of_barrels() {
    support::TestWorld scene;
    sim::ThingId last;
    for (const int x : {500, 540, 580}) last = scene.stand("barrel", x);
    scene.put("bomb", {504, 48}, {0, -4}, 1);
    Writer writer(new_file(path), scene.world(), {});
    for (int tick = 0; tick < 20; ++tick) {
      scene.run();
      writer.add({.late = sim::SeatSet::of(tick == 1 || tick == 2 ? 1 : 0)}, scene.world(),
                 sim::state_hash(scene.world()));
    }
    writer.finish(scene.world());
    const support::TestWorld::Logged kill = scene.events(sim::EventType::Kill, last).at(0);
    history = scene.history(kill);
    return kill.id;
  }

  std::filesystem::path other_path = folder / "other.sortie";
  std::vector<support::TestWorld::Logged> history;
};

TEST_F(Study, WhyFollowsAChainBackToThePlayerWhoStartedIt) {
  const sim::EventId kill = record_a_chain_of_barrels();
  Playback playback = open_playback(path);
  const CausalChain causal_chain = trace_causes(playback, kill);

  std::set<sim::EventId> expected;
  for (const auto& event : history) expected.insert(event.id);
  std::vector<sim::EventId> found;
  found.reserve(causal_chain.chain.size());
  for (const v1::Event& event : causal_chain.chain)
    found.push_back({event.tick(), static_cast<int>(event.index())});
  EXPECT_THAT(found, testing::ElementsAreArray(expected));
  EXPECT_EQ(causal_chain.chain.front().type(), v1::EVENT_TYPE_COLLISION);

  ASSERT_EQ(causal_chain.credits.size(), 1U);
  EXPECT_EQ(causal_chain.credits[0].seat(), 1U);
  EXPECT_EQ(causal_chain.credits[0].credit(), v1::Event::CREDIT_BLAMED);
  ASSERT_EQ(causal_chain.participants.size(), 1U);
  EXPECT_TRUE(causal_chain.participants.at(1).blamed);
  EXPECT_EQ(causal_chain.participants.at(1).late_ticks, 2);
}

TEST_F(Study, WhySaysWhenACauseIsFromBeforeTheClip) {
  const sim::EventId kill = record_a_chain_of_barrels();
  Playback whole = open_playback(path);
  cut_clip(whole, kill.tick, kill.tick + 1, {new_file(other_path), sha256_of(path)});
  Playback clip = open_playback(other_path);
  EXPECT_THAT(trace_causes(clip, kill).before_start, testing::Not(testing::IsEmpty()));
  EXPECT_THROW(trace_causes(clip, {kill.tick, 999}), std::invalid_argument);
  EXPECT_THROW(trace_causes(clip, {kill.tick + 1, 0}), std::invalid_argument);
}

TEST_F(Study, StatisticsCountWhatEachSeatDid) {
  record_a_chain_of_barrels();
  Playback playback = open_playback(path);
  const Statistics statistics = gather_statistics(playback);
  EXPECT_EQ(statistics.seats[1].destroyed, (Counts{{"barrel", 3}}));
  EXPECT_EQ(statistics.seats[0].destroyed, Counts{});
  EXPECT_EQ(statistics.seats[0].late_ticks, 18U);
  EXPECT_EQ(statistics.explosions.at("blast"), 3U);
}

TEST_F(Study, AClipVerifiesByItselfAndIsTheSameMatch) {
  match.record(other_path, 1500);
  Playback whole = open_playback(other_path);
  cut_clip(whole, 100, 1400, {new_file(path), sha256_of(other_path)});
  std::filesystem::remove(other_path);
  EXPECT_EQ(verdict(), "sound");
  Playback clip = open_playback(path);
  EXPECT_EQ(clip.first_tick(), 100U);
  EXPECT_EQ(clip.last_tick(), 1400U);
  expect_start_of(match, clip);
  EXPECT_EQ(clip.lineup(), whole.lineup());
}

TEST_F(Study, ACopyToTheEndKeepsWhatWasSaidAfterTheLastTick) {
  {
    Writer writer(new_file(path), match.world, {.names = {"Ann", "Bob"}});
    match.play(writer, 5);
    writer.rename(1, "Cy");
    writer.chat(1, "Cy", "good game");
    writer.finish(match.world);
  }
  Playback playback = open_playback(path);
  cut_clip(playback, 2, 5, {new_file(folder / "clip")});
  rerun(playback, sim::Ruleset::Classic, {}, CopyTarget{new_file(folder / "rerun")});
  for (const char* name : {"clip", "rerun"}) {
    Playback copy = open_playback(folder / name);
    copy.seek(5);
    EXPECT_FALSE(copy.step());
    EXPECT_FALSE(copy.flaw());
    EXPECT_THAT(copy.chat(), testing::ElementsAre(Chat{5, 1, "Cy", "good game"})) << name;
    EXPECT_THAT(copy.lineup().names, testing::ElementsAre("Ann", "Cy")) << name;
  }
}

TEST_F(Study, ComparingNamesTheFirstInputAndTheFirstThingThatDiffer) {
  std::vector inputs(10, std::vector<sim::Input>(2));
  record(new_file(path), match.world, inputs);
  inputs[3][0] = 128;  // No key.
  inputs[6][1] = sim::input::kThrottleUp;
  record(new_file(other_path), match.world, inputs);

  Playback left = open_playback(path);
  Playback right = open_playback(other_path);
  const Comparison found = compare(left, right);
  EXPECT_FALSE(found.setup);
  EXPECT_EQ(found.input.value().tick, 3U);
  EXPECT_EQ(to_string(found.input->difference), "seat 0: input is 0 against 128");
  EXPECT_EQ(found.world.value().tick, 6U);

  Playback same = open_playback(path);
  const Comparison none = compare(left, same);
  EXPECT_FALSE(none.setup || none.input || none.world);
}

TEST_F(Study, ARerunUnderTheSameRulesGoesTheSameWay) {
  match.record(path, 300);
  Playback playback = open_playback(path);
  const Rerun outcome = rerun(playback, sim::Ruleset::Fair, {});
  EXPECT_FALSE(outcome.first);
  EXPECT_EQ(sim::state_hash(outcome.last), match.hashes.back());
}

TEST_F(Study, ARerunOverlooksBookkeepingAndFindsTheRuleThatMatters) {
  support::TestWorld scene(sim::Ruleset::Classic);
  scene.stand("ox", 500);
  scene.put("shot", {470, 34}, {8, 0}, 1);
  record(new_file(other_path), scene.world(), std::vector(10, std::vector<sim::Input>{}));
  scene.run(10);

  Playback playback = open_playback(other_path);
  const Rerun outcome =
      rerun(playback, sim::Ruleset::Fair, {}, CopyTarget{new_file(path), sha256_of(other_path)});
  // Under Sopwith's rules the first side pays for every dead animal.
  EXPECT_EQ(outcome.first.value().tick, scene.events(sim::EventType::Kill).at(0).id.tick);
  EXPECT_EQ(to_string(outcome.of_seats.value().difference), "seat 0: score is -200 against 0");
  EXPECT_EQ(outcome.last.seats[1].score, -200);
  EXPECT_EQ(verdict(), "sound");
}

}  // namespace
}  // namespace sortie::recording
