// Seeking and searching, as a viewer does.
#include <gmock/gmock.h>

#include "codec/event.h"
#include "pilot/pilot.h"
#include "recording/analysis/causal_chain.h"
#include "recording/format/snapshot.h"
#include "recording/writer.h"
#include "replay/event_search.h"
#include "replay/playhead.h"
#include "replay/take_over.h"
#include "sim/world/hash.h"
#include "support/test_world.h"

namespace sortie::replay {
namespace {

using testing::HasSubstr;

// Four bots fight, and half way Zoe takes Ann's seat.
struct RecordedFight {
  static constexpr sim::Tick kTicks = 2600;

  RecordedFight() {
    sim::World world = support::TestWorld(sim::Ruleset::Fair, 4).world();
    const auto sink = std::make_shared<recording::ByteSink>();
    recording::Writer writer(sink, world, {.names = {"Ann", "Bob", "Cy", "Di"}});
    sim::Scratch scratch;
    sim::Events events;
    hashes.push_back(sim::state_hash(world));
    while (world.tick < kTicks) {
      recording::TickInputs tick;
      for (int seat = 0; seat < 4; ++seat)
        tick.inputs.push_back(pilot::fly(world, seat) | (world.tick == 0 ? sim::input::kJoin : 0));
      if (world.tick == kTicks / 2) writer.rename(0, "Zoe");
      sim::step(world, tick.inputs, {}, scratch, events);
      hashes.push_back(sim::state_hash(world));
      writer.add(tick, world, hashes.back());
      for (int index = 0; index < events.size(); ++index) {
        sentences[events.id(index)] = codec::sentence(*world.stage, events, index, writer.ledger().names());
        if (events[index].type == sim::EventType::Kill && events[index].kind == world.stage->standard.plane)
          losses.emplace(events.id(index), events[index]);
      }
    }
    writer.finish(world);
    bytes = sink->bytes();
  }

  std::string bytes;
  std::vector<std::uint64_t> hashes;
  std::map<sim::EventId, std::string> sentences;
  std::map<sim::EventId, sim::Event> losses;
};

const RecordedFight& fight() {
  static const RecordedFight kFight;
  return kFight;
}

void finish(auto& job) {
  while (job.work()) {
  }
}

class Replay : public testing::Test {
 protected:
  // Returns the frames of the run-up.
  int seek(sim::Tick tick) {
    playhead.seek(tick);
    finish(playhead);
    int frames = 0;
    for (v1::FilmFrame frame; playhead.playback().world().tick < tick && playhead.next_frame(frame);)
      ++frames;
    return frames;
  }

  std::vector<sim::EventId> find(const EventFilter& filter) {
    finish(index);
    EventSearch search(index, filter);
    finish(search);
    std::vector<sim::EventId> ids;
    ids.reserve(search.size());
    for (std::size_t place = 0; place < search.size(); ++place) ids.push_back(search[place].id);
    return ids;
  }

  static std::vector<sim::EventId> losses_where(const auto& holds) {
    std::vector<sim::EventId> ids;
    for (const auto& [id, event] : fight().losses)
      if (holds(id, event)) ids.push_back(id);
    EXPECT_FALSE(ids.empty());
    return ids;
  }

  recording::Source source = recording::from_bytes(fight().bytes);
  Playhead playhead{source};
  EventIndex index{source};
};

TEST_F(Replay, NoSeekPlaysMoreThanTheTicksBetweenTwoSnapshots) {
  for (const sim::Tick tick : {0, 1, 1199, 1200, 1201, 1216, 1217, 2400, 2401, 2600}) {
    playhead = Playhead(source);
    const int frames = seek(tick);
    EXPECT_EQ(sim::state_hash(playhead.playback().world()), fight().hashes[tick]) << tick;
    EXPECT_LE(playhead.playback().ticks_played(), recording::kSnapshotTicks) << tick;
    EXPECT_EQ(frames, tick == 0 ? 0 : std::min((tick - 1) % recording::kSnapshotTicks + 1, kRunUpTicks))
        << tick;
  }
}

TEST_F(Replay, AStepBackIsShort) {
  seek(2399);
  const std::uint64_t before = playhead.playback().ticks_played();
  seek(2398);
  EXPECT_EQ(sim::state_hash(playhead.playback().world()), fight().hashes[2398]);
  EXPECT_LT(playhead.playback().ticks_played() - before, 100U);
}

TEST_F(Replay, ASeekPastTheDamageStopsAtTheLastGoodTick) {
  playhead = Playhead(recording::from_bytes(fight().bytes.substr(0, fight().bytes.size() * 3 / 4)));
  seek(RecordedFight::kTicks);
  const recording::Playback& playback = playhead.playback();
  ASSERT_TRUE(playback.flaw());
  EXPECT_EQ(sim::state_hash(playback.world()), fight().hashes[playback.flaw()->tick]);
}

TEST_F(Replay, TheIndexSaysWhatTheMatchSaidAtTheTime) {
  finish(index);
  EXPECT_THAT(index.pilots(), testing::ElementsAre("Ann", "Bob", "Cy", "Di", "Zoe"));
  ASSERT_GT(index.events().size(), fight().losses.size());
  for (const IndexedEvent& row : index.events()) EXPECT_EQ(index.sentence(row), fight().sentences.at(row.id));
}

TEST_F(Replay, APilotsKillsAndDeathsAreThoseOfItsTimeInTheSeat) {
  const auto as_zoe = [](sim::EventId id) { return id.tick >= RecordedFight::kTicks / 2; };
  EXPECT_EQ(
      find({.topic = Topic::Deaths, .pilot = "Zoe"}),
      losses_where([&](sim::EventId id, const sim::Event& loss) { return as_zoe(id) && loss.seat == 0; }));
  EXPECT_EQ(find({.topic = Topic::Kills, .pilot = "Bob"}),
            losses_where([](sim::EventId, const sim::Event& loss) {
              return loss.seat != 1 && loss.blame.contains(1);
            }));
}

TEST_F(Replay, ASearchNeedsEveryWordInAnyOrderAndCase) {
  const std::vector<sim::EventId> found = find({.type = sim::EventType::Kill, .words = " BOB  shot "});
  EXPECT_EQ(found, losses_where([](sim::EventId id, const sim::Event&) {
              return testing::Value(fight().sentences.at(id), AllOf(HasSubstr("Bob"), HasSubstr("shot")));
            }));
}

TEST_F(Replay, ASearchKeepsUpWithTheIndex) {
  EventSearch search(index, {.topic = Topic::Deaths});
  while (index.work()) {
    finish(search);
    EXPECT_FALSE(search.done());
  }
  EXPECT_TRUE(search.done());
  EXPECT_EQ(search.size(), fight().losses.size());
}

TEST_F(Replay, ALostPlaneOutweighsWhatIsAroundIt) {
  finish(index);
  EventSearch search(index, {});
  finish(search);
  const sim::EventId loss = fight().losses.begin()->first;
  EXPECT_EQ(search.marks(0, RecordedFight::kTicks, 260)[loss.tick / 10], Weight::PlaneLoss);
  EXPECT_EQ(search.near(loss.tick - 3, 3)->id, loss);
  EXPECT_EQ(search.near(RecordedFight::kTicks + 9, 3), nullptr);
}

TEST_F(Replay, AFullIndexStillVerifiesAndHasRoomForLostPlanes) {
  index = EventIndex(source, 4000);
  finish(index);
  ASSERT_TRUE(index.full_from());
  EXPECT_EQ(sim::state_hash(index.playback().world()), fight().hashes.back());
  EXPECT_LE(index.events().size() * sizeof(IndexedEvent), 6000U);
  EXPECT_GT(index.events().back().id.tick, *index.full_from());
  EXPECT_TRUE(index.is_plane_loss(index.events().back().event));
}

TEST_F(Replay, AChainIsTracedWithoutPlayingATickTwice) {
  recording::Playback playback(source);
  const sim::EventId loss = fight().losses.rbegin()->first;
  const recording::CausalChain chain = recording::trace_causes(playback, loss);
  ASSERT_GT(chain.chain.size(), 1U);
  for (const auto& [id, sentence] : chain.sentences) EXPECT_EQ(sentence, fight().sentences.at(id));
  const sim::Tick earliest = std::min(chain.chain.front().tick(), chain.lag_from);
  EXPECT_LE(playback.ticks_played(),
            loss.tick + 1 - earliest / recording::kSnapshotTicks * recording::kSnapshotTicks);
}

// Eve takes seat 2, and flies as its bot did. Returns her recording, played to its end.
recording::Playback fly_on(sim::Tick from, int ticks, std::optional<pilot::Skill> bots = {}) {
  client::Practice game(take_over(recording::from_bytes(fight().bytes), {from, 2, "Eve", bots}));
  for (; ticks > 0; --ticks) game.step(pilot::fly(game.world(), 2));
  recording::Playback saved(recording::from_bytes(game.recording()));
  while (saved.step()) {
  }
  EXPECT_TRUE(saved.finished() && !saved.flaw());
  return saved;
}

TEST(TakingOver, WithTheSameKeysItIsTheSameMatch) {
  const recording::Playback flight = fly_on(1500, 300);
  EXPECT_THAT(flight.names(), testing::ElementsAre("Zoe", "Bob", "Eve", "Di"));
  EXPECT_EQ(sim::state_hash(flight.world()), fight().hashes[1800]);
}

TEST(TakingOver, AgainstOtherBotsItIsAnother) {
  const recording::Playback flight = fly_on(1500, 300, pilot::Skill::Ace);
  EXPECT_THAT(flight.names(), testing::ElementsAre("ace-0", "ace-1", "Eve", "ace-3"));
  EXPECT_NE(sim::state_hash(flight.world()), fight().hashes[1800]);
  EXPECT_THROW(take_over(recording::from_bytes(fight().bytes), {.seat = 4}), std::out_of_range);
}

TEST(TakingOver, WhenTheRecordedKeysRunOutBotsFly) {
  EXPECT_EQ(sim::state_hash(fly_on(RecordedFight::kTicks - 10, 110).world()),
            sim::state_hash(fly_on(RecordedFight::kTicks, 100, pilot::kDefaultSkill).world()));
}

}  // namespace
}  // namespace sortie::replay
