// A failure here means that the rules have changed: see "Changing the rules" in docs/recordings.md.
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "golden_files.h"
#include "recording/file.h"

namespace sortie::recording {
namespace {

using Words = std::set<std::string>;

struct Coverage {
  Words defined;
  Words seen;
  std::map<std::string, Words> seen_by_rules;
};

void note_definitions(const sim::Stage& stage, Coverage& coverage) {
  for (const sim::Kind& kind : stage.kinds) coverage.defined.insert("kind " + kind.name);
  for (const sim::ExplosionType& type : stage.explosions) coverage.defined.insert("explosion " + type.name);
}

// Plays the whole recording.
void note_sightings(Playback& playback, Coverage& coverage) {
  const sim::Stage& stage = *playback.world().stage;
  std::set<int> kinds;
  std::set<int> explosions;
  while (playback.step()) {
    for (const sim::Thing& thing : playback.world().things)
      if (thing.exists()) kinds.insert(thing.kind);
    for (const sim::Event& event : playback.events())
      if (event.type == sim::EventType::Explosion) explosions.insert(event.explosion);
  }
  Words& of_rules = coverage.seen_by_rules[std::string(sim::rules_name(stage.setup))];
  for (const int kind : kinds) {
    coverage.seen.insert("kind " + stage.kinds[kind].name);
    of_rules.emplace(sim::name_of(stage.kinds[kind].category));
  }
  for (const int type : explosions) {
    coverage.seen.insert("explosion " + stage.explosions[type].name);
    of_rules.insert("style " + std::string(sim::name_of(stage.explosions[type].style)));
  }
}

Words lacking(Words wanted, const Words& seen) {
  std::erase_if(wanted, [&](const std::string& word) { return seen.contains(word); });
  return wanted;
}

TEST(GoldenRecordings, StillVerify) {
  ASSERT_THAT(golden_files(), testing::Not(testing::IsEmpty()));
  for (const auto& path : golden_files()) {
    Playback playback = open_playback(path);
    while (playback.step()) {
    }
    EXPECT_TRUE(playback.finished()) << path;
    EXPECT_FALSE(playback.flaw()) << path << " " << playback.flaw()->message;
  }
}

TEST(GoldenRecordings, CoverEveryKindAndExplosionAndBothRulesets) {
  Coverage coverage;
  for (const auto& path : golden_files()) {
    Playback playback = open_playback(path);
    note_definitions(*playback.world().stage, coverage);
    note_sightings(playback, coverage);
  }
  EXPECT_THAT(lacking(coverage.defined, coverage.seen), testing::IsEmpty());

  Words all;
  for (const std::string_view category : names(sim::Category{})) all.emplace(category);
  for (const std::string_view style : names(sim::Style{})) all.insert("style " + std::string(style));
  for (const std::string_view rules : names(sim::Ruleset{}))
    EXPECT_THAT(lacking(all, coverage.seen_by_rules[std::string(rules)]), testing::IsEmpty()) << rules;
}

}  // namespace
}  // namespace sortie::recording
