#include "solo/high_scores.h"

#include <gmock/gmock.h>

namespace sortie::solo {
namespace {

TEST(HighScores, StartAsTenFrom6500DownTo2000) {
  const HighScores table;
  ASSERT_EQ(table.entries().size(), 10U);
  EXPECT_EQ(table.entries().front().score, 6500);
  EXPECT_EQ(table.place_for({.score = 2000}), std::nullopt);
  EXPECT_EQ(table.place_for({.score = 2001}), 9);
}

TEST(HighScores, RankByScoreThenMedalsThenRibbonsThenAge) {
  HighScores table;
  table.add({.name = "old", .score = 7000, .medals = 1, .ribbons = 1});
  EXPECT_EQ(table.place_for({.score = 7001}), 0);
  EXPECT_EQ(table.place_for({.score = 7000, .medals = 2}), 0);
  EXPECT_EQ(table.place_for({.score = 7000, .medals = 1, .ribbons = 2}), 0);
  EXPECT_EQ(table.place_for({.score = 7000, .medals = 0, .ribbons = 6}), 1);
  EXPECT_EQ(table.place_for({.score = 7000, .medals = 1, .ribbons = 1}), 1);
}

TEST(HighScores, KeepThreeCapitalsAndNothingWithoutAName) {
  HighScores table;
  EXPECT_EQ(table.add({.name = " \x1b", .score = 9000}), std::nullopt);
  EXPECT_EQ(table.add({.name = "a.n nabel", .score = 9000})->score, 2000);
  EXPECT_EQ(table.entries()[0].name, "ANN");
  EXPECT_EQ(table.entries().size(), 10U);
}

TEST(HighScores, ComeBackFromTheirTextHoweverItWasSaved) {
  HighScores table;
  table.add({"ann", 6000, 1, 2, 3, 44});
  table.add({"bob", 6000, 1, 2, 3, 45});
  std::string saved = "\xEF\xBB\xBF";
  for (const char each : table.text()) saved += each == '\n' ? "\r\n\r\n" : std::string(1, each);
  EXPECT_THAT(HighScores(saved).entries(), testing::ElementsAreArray(table.entries()));
  EXPECT_THAT([] { HighScores("\nANN 6000 many"); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("line 2")));
}

}  // namespace
}  // namespace sortie::solo
