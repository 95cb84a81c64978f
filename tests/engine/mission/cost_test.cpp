// The estimate of a mission's worst tick: what it lets through, and what it names when it does not.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "mission/cost/tick_cost.h"
#include "mission/parse.h"

namespace sortie::mission {
namespace {

// `keys` are laid over a wide, level map.
TickCost cost_with(const std::string& keys) {
  const std::string text = R"({"version": 1, "ground": [[31999, 30]], "runways": [{"x": 20}], )" + keys + "}";
  return worst_tick_cost(load_texts({{"costly.json", text}}).mission);
}

std::string excess_with(const std::string& keys) {
  return excess_cost(cost_with(keys), kDefaultMaxTickCost).value_or("none");
}

TEST(TickCost, OfEveryBuiltInMissionIsFarBelowWhatAServerAllows) {
  for (const std::string_view name : builtin_names()) {
    EXPECT_EQ(excess_cost(worst_tick_cost(load_builtin(name).mission), kDefaultMaxTickCost / 3),
              std::nullopt);
  }
}

TEST(TickCost, GrowsWithTheSeats) {
  const sim::Mission depot = load_builtin("depot").mission;
  EXPECT_LT(worst_tick_cost(depot, 2).instructions, worst_tick_cost(depot, 64).instructions);
}

TEST(TickCost, AllowsLargeMissionsThatAreSpreadOut) {
  for (const char* keys :
       {R"("things": [{"kind": "flak", "x": 100, "repeat": 1000, "spacing": 30}])",
        R"("things": [{"kind": "barrel", "x": 100, "repeat": 1900, "spacing": 16}])",
        R"("things": [{"kind": "walker", "x": 100, "repeat": 100, "spacing": 300, "alert": true}])",
        R"("walls": [{"x1": 100, "y1": 0, "x2": 100, "y2": 60, "repeat": 1024, "spacing": 30}])",
        R"("kinds": {"crate": {"drops": "crate"}},
              "things": [{"kind": "crate", "x": 100, "repeat": 500, "spacing": 60}])",
        R"("kinds": {"plane": {"drops": "crate"}, "bomb": {"explosions": ["blast", "fireball"]}})"}) {
    EXPECT_EQ(excess_with(keys), "none") << keys;
  }
}

TEST(TickCost, NamesWhatCostsMostAndWhatToLower) {
  using testing::HasSubstr;
  EXPECT_THAT(excess_with(R"("kinds": {"walker": {"speed": 0, "range": 1024}},
      "walls": [{"x1": 900, "y1": 0, "x2": 900, "y2": 9, "repeat": 1000, "spacing": 0}],
      "things": [{"kind": "walker", "x": 100, "repeat": 4000, "spacing": 1}])"),
              HasSubstr(R"(up to 4000 things of kind "walker" aiming at every plane. Have fewer)"));
  EXPECT_THAT(excess_with(R"("explosions": {"blast": {"blast": {"reach": 2048}}},
      "things": [{"kind": "barrel", "x": 100, "repeat": 1900, "spacing": 16}])"),
              HasSubstr(R"(of the explosion "blast" going off. Make it smaller)"));
  EXPECT_THAT(excess_with(R"("explosions": {"cascade": {"cascade": {"layout": "l-system", "depth": 64,
      "max_nodes": 4096, "rules": {"A": "AFA"}}}}, "kinds": {"shot": {"explosions": ["cascade"]}})"),
              HasSubstr(R"(of the explosion "cascade")"));
}

TEST(TickCost, SeesThatWhatMultipliesWillMeetItsLimit) {
  const auto most_of = [](const std::string& keys) {
    std::string causes;
    for (const CostPart& part : cost_with(keys).parts) causes += part.cause + "\n";
    return causes;
  };
  EXPECT_THAT(most_of(R"("kinds": {"debris": {"explosions": ["debris"]}})"),
              testing::HasSubstr(R"(moving up to 19936 things of kind "debris")"));
  EXPECT_NE(
      excess_with(R"("kinds": {"rocket": {"drops": "walker"}}, "things": [{"kind": "walker", "x": 900}])"),
      "none");
}

}  // namespace
}  // namespace sortie::mission
