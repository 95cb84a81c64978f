#include "orderfuzz/permutations.h"

#include <bit>
#include <set>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "orderfuzz/shrink.h"
#include "orderfuzz/swap.h"

namespace orderfuzz {
namespace {

using Inversions = std::set<std::pair<int, int>>;

// All that can matter about an order: which dependent pairs it turns round.
std::set<Inversions> distinct(const Group& group, const std::vector<Permutation>& orders) {
  std::set<Inversions> all;
  for (const Permutation& order : orders) {
    Inversions inversions;
    for (auto early = order.begin(); early != order.end(); ++early) {
      for (auto late = early + 1; late != order.end(); ++late)
        if (*early > *late && group.dependent(*early, *late)) inversions.emplace(*late, *early);
    }
    all.insert(inversions);
  }
  return all;
}

Group any_group(int most) {
  const int size = *rc::gen::inRange(2, most + 1);
  Group group{identity(size), std::vector<std::uint8_t>(size * size)};
  for (int one = 0; one < size; ++one)
    for (int another = 0; another < one; ++another)
      group.links[one * size + another] = group.links[another * size + one] = *rc::gen::element(0, 1);
  return group;
}

RC_GTEST_PROP(Permutations, EnumerationGivesEachDistinctOrderOnce, ()) {
  const Group group = any_group(5);
  std::vector<Permutation> every{identity(group.size())};
  for (Permutation order = every[0]; std::ranges::next_permutation(order).found;) every.push_back(order);
  const std::vector<Permutation> orders = all_permutations(group);
  RC_ASSERT(orders.front() == every.front());
  RC_ASSERT(distinct(group, orders) == distinct(group, every));
  RC_ASSERT(orders.size() == distinct(group, every).size());
}

RC_GTEST_PROP(Permutations, SamplesAreDistinctAndUnnatural, (std::uint64_t seed)) {
  const Group group = any_group(9);
  const std::vector<Permutation> orders = sample_permutations(group, 12, Random(seed));
  RC_ASSERT(orders.size() <= 12U);
  RC_ASSERT(distinct(group, orders).size() == orders.size());
  RC_ASSERT(!distinct(group, orders).contains({}));
}

TEST(Permutations, ACoveringSetHasEveryOrderOfAnyFour) {
  const std::vector<Permutation> orders = covering_permutations({identity(7)});
  EXPECT_EQ(orders.front(), identity(7));
  EXPECT_EQ(orders.size(), 2U * 7 * 6);
  for (unsigned chosen = 0; chosen < 1U << 7; ++chosen) {
    if (std::popcount(chosen) != 4) continue;
    std::set<Permutation> seen;
    for (Permutation order : orders) {
      std::erase_if(order, [&](int member) { return (chosen >> member & 1) == 0; });
      seen.insert(order);
    }
    EXPECT_EQ(seen.size(), 24U);
  }
}

TEST(Permutations, AreEnumeratedUpToTheLimitAndNoFurther) {
  EXPECT_EQ(all_permutations({identity(4)}, 24).size(), 24U);
  EXPECT_THAT(all_permutations({identity(4)}, 23), testing::IsEmpty());
  EXPECT_THAT(all_permutations({identity(1000)}), testing::IsEmpty());
}

TEST(Permutations, GroupsFollowChainsOfDependence) {
  const auto groups =
      find_groups(6, [](int one, int another) { return std::abs(one - another) == 2 && one % 2 == 0; });
  ASSERT_EQ(groups.size(), 1U);
  EXPECT_THAT(groups[0].members, testing::ElementsAre(0, 2, 4));
  EXPECT_EQ(all_permutations(groups[0]).size(), 4U);
}

RC_GTEST_PROP(Shrinking, LeavesJustThePartsThatAreNeeded, (std::vector<bool> needed)) {
  const auto wanted = std::count(needed.begin(), needed.end(), true);
  remove_unneeded(needed.size(), [&](std::size_t first, std::size_t count) {
    const auto start = needed.begin() + static_cast<int>(first);
    const auto end = start + static_cast<int>(count);
    if (std::find(start, end, true) != end) return false;
    needed.erase(start, end);
    return true;
  });
  RC_ASSERT(needed == std::vector<bool>(wanted, true));
}

TEST(Shrinking, BisectsFromEitherSide) {
  EXPECT_EQ(bisect(0, 100, [](int number) { return number >= 37; }), 37);
  EXPECT_EQ(bisect(100, 0, [](int number) { return number <= 37; }), 37);
}

RC_GTEST_PROP(ReplayString, HoldsAnyNameAndNeedsNoQuotes,
              (const std::string& name, std::uint16_t occurrence)) {
  const std::string text =
      to_string({{name, occurrence, 0, 2}, {name, occurrence, 1, 3}, {"b", 70'000, 4, 5}});
  RC_ASSERT(testing::Value(text, testing::MatchesRegex("[-A-Za-z0-9_.%@:,/]+")));
  const Swaps swaps = parse_swaps(text).value();
  RC_ASSERT(swaps.at(1).place == name);
  RC_ASSERT(swaps.at(1).occurrence == occurrence);
  RC_ASSERT(to_string(swaps) == text);
}

TEST(ReplayString, IsRefusedUnlessWellFormed) {
  for (const char* text : {"", "a", "a:", "a:1", "a:1-", "a:1-1", "a:-1-2", "a:0-1,", "a:0-1/", "a@:0-1",
                           "%:0-1", "a:0-1x", "a:0-99999999999"}) {
    EXPECT_FALSE(parse_swaps(text)) << text;
  }
}

}  // namespace
}  // namespace orderfuzz
