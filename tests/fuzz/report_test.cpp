#include "fuzz/report/report.h"

#include <gmock/gmock.h>

#include "fuzz/report/formats.h"
#include "fuzz/report/known.h"
#include "support/fuzzing.h"

namespace sortie::fuzz {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Report report_of(Shard shard, int jobs) {
  const Source source = scenes(support::builtin_setup("depot", sim::Ruleset::Classic), 1);
  return make_report(describe("scenes", sim::make_world(source.stage), 1, {}), shard,
                     run_campaign({.source = source, .runs = 8, .shard = shard, .jobs = jobs}), "");
}

const Report& whole_report() {
  static const Report report = report_of({}, 1);
  return report;
}

TEST(Report, IsTheSameForAnyJobsOrShards) {
  ASSERT_GT(whole_report().findings.size(), 2U);
  EXPECT_EQ(to_json(report_of({}, 3)), to_json(whole_report()));
  Report merged = report_of({2, 3}, 1);
  merge(merged, report_of({0, 3}, 2));
  EXPECT_TRUE(merged.is_partial());
  merge(merged, report_of({1, 3}, 1));
  EXPECT_EQ(to_json(merged), to_json(whole_report()));
}

TEST(Report, MergesOnlyOtherShardsOfTheSameCampaign) {
  const auto merging = [](const std::function<void(Report&)>& change) {
    return [change] {
      Report first{.shard_count = 2};
      Report second{.shard_count = 2, .shards = {1}};
      change(second);
      merge(first, second);
    };
  };
  using Refusal = std::invalid_argument;
  EXPECT_NO_THROW(merging([](Report&) {})());
  EXPECT_THAT(merging([](Report& more) { more.shards = {0}; }),
              ThrowsMessage<Refusal>(HasSubstr("1/2 is given twice")));
  EXPECT_THAT(merging([](Report& more) { more.shard_count = 3; }),
              ThrowsMessage<Refusal>(HasSubstr("of 3 shards")));
  EXPECT_THAT(merging([](Report& more) { ++more.campaign.search.seed; }),
              ThrowsMessage<Refusal>(HasSubstr("another campaign")));
  Report whole;
  EXPECT_THAT([&] { merge(whole, {.shard_count = 2}); },
              ThrowsMessage<Refusal>(HasSubstr("cover the whole campaign already")));
}

TEST(Report, ComesBackFromJson) { EXPECT_TRUE(report_from_json(to_json(whole_report())) == whole_report()); }

TEST(Report, RefusesOtherJson) {
  for (const std::string& json : {std::string(), std::string("[]"), std::string(R"({"version":1})"),
                                  std::string(R"({"version":2})"), std::string(100'000, '[')}) {
    EXPECT_THROW(report_from_json(json), std::invalid_argument);
  }
}

TEST(Report, KeepsAMissionsNamesFromActingAsMarkupOrEscapeCodes) {
  Report report = whole_report();
  report.campaign.mission = report.findings[0].explanation = "<a> & \"\x1b[2J";
  EXPECT_THAT(to_junit(report),
              testing::Not(testing::AnyOf(HasSubstr("<a>"), HasSubstr("& "), HasSubstr("\x1b"))));
  EXPECT_THAT(to_text(report, true), testing::Not(HasSubstr("\x1b")));
}

TEST(Report, SpellsOutTheCharactersThatXmlCannotHold) {
  const Report report{.campaign = {.mission = "a\xEF\xBF\xBF\xEF\xBF\xBE\xEF\xBF\xBD"}};
  EXPECT_THAT(to_junit(report), HasSubstr("a\\uffff\\ufffe\xEF\xBF\xBD"));
}

TEST(Report, ExplainsEachCauseOnceAndEndsWithTheirCures) {
  const std::string words(60, 'x');
  const Report report{.findings = {{.signature = {"a", "b", "c", "harm"}, .cures = {{"one"}}, .count = 1},
                                   {.signature = {"a", "b", "c", "score"},
                                    .explanation = words + " and " + words,
                                    .cures = {{"one"}},
                                    .things = 2,
                                    .swaps = 1,
                                    .count = 3},
                                   {.signature = {"d", "e", "f", "harm"}, .cures = {{"one"}}},
                                   {.signature = {"g", "h", "i", "harm"}}}};
  const std::string text = to_text(report, false);
  EXPECT_THAT(text,
              testing::StartsWith("a/b/c/score\n  " + words + " and\n  " + words +
                                  "\n  Seen in 3 ticks; shrunk to 2 things and 1 swap; cured by turning "
                                  "off one.\n  The same cause also changes: harm.\n\n"));
  EXPECT_THAT(text, HasSubstr("by cure:\n    2  cured by turning off one\n    1  no switch cures it\n"));
  EXPECT_THAT(text, testing::EndsWith("4 findings from 3 causes.\n"));
}

TEST(Report, QuotesAPathInItsCommand) {
  const Finding finding{.replay = "it's here/a.sortie", .search_options = "--seed 1"};
  EXPECT_EQ(finding.command(), R"(sortie fuzz --replay 'it'\''s here/a.sortie' --seed 1 --no-save)");
}

TEST(Report, TellsHowFarAKindAPairOrAnExplosionWasReached) {
  const CampaignInfo campaign{.kinds = {"ox", "bomb"}, .explosions = {"blast"}};
  Coverage coverage(2, 1);
  coverage.note({.kind = 1, .other_kind = 0}, Reach::Permuted);
  coverage.note({.kind = 0, .explosion = 0}, Reach::Seen);
  EXPECT_EQ(reach_of(campaign, coverage, "OX"), Reach::Permuted);
  EXPECT_EQ(reach_of(campaign, coverage, "ox+bomb"), Reach::Permuted);
  EXPECT_EQ(reach_of(campaign, coverage, "ox+ox"), Reach::Never);
  EXPECT_EQ(reach_of(campaign, coverage, "blast"), Reach::Seen);
  EXPECT_THAT([&] { reach_of(campaign, coverage, "ox+bomd"); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("did you mean \"bomb\"")));
}

TEST(KnownList, ReadsLikeACleanFileWhateverItsLineEndsAndCase) {
  EXPECT_THAT(parse_known("\xEF\xBB\xBF# ours\r\n\r\n  A/b/c/d # why\r\ne/f/g/h\ri/j/k/l", "known.txt"),
              testing::ElementsAre("a/b/c/d", "e/f/g/h", "i/j/k/l"));
  EXPECT_THAT([] { parse_known("a/b/c/d\r\n\r\noops", "known.txt"); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("known.txt:3: \"oops\"")));
}

TEST(KnownList, GrowsWithoutLosingALine) {
  const Report report{.findings = {{.signature = {"a", "b", "c", "d"}},
                                   {.signature = {"e", "f", "g", "h"}, .explanation = "why"}}};
  EXPECT_EQ(extend_known("# ours\na/b/c/d", "known.txt", report), "# ours\na/b/c/d\ne/f/g/h  # why\n");
}

TEST(Campaign, KeepsWhatItFoundWhenItIsStopped) {
  const Results results = run_campaign(
      {.source = scenes(support::builtin_setup("depot", sim::Ruleset::Classic), 1), .runs = 1'000'000'000},
      [](const Progress& progress) { return progress.signatures == 0; });
  EXPECT_TRUE(results.stopped);
  EXPECT_FALSE(results.cases.empty());
}

TEST(Campaign, ExaminesEachTickOfARecordingOnce) {
  const sim::World start =
      sim::make_world(sim::make_stage(support::builtin_setup("dogfight", sim::Ruleset::Fair)));
  std::vector<sim::Tick> ticks;
  support::for_each_scene(recorded_match(start, std::vector<recording::TickInputs>(5), 3), 3,
                          [&](const Scene& scene) {
                            ticks.push_back(scene.world.tick);
                            return true;
                          });
  EXPECT_THAT(ticks, testing::ElementsAre(0, 1, 2, 3, 4));
}

}  // namespace
}  // namespace sortie::fuzz
