#include <array>
#include <cmath>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <unordered_map>

#include <gmock/gmock.h>
#include <gtest/gtest-spi.h>
#include <rapidcheck/gtest.h>

#include "orderfuzz/gtest.h"

namespace orderfuzz {
namespace {

using testing::HasSubstr;

int first_of_three(Order& order) { return order.indices("items", 3).front(); }

int sum_of(Order& order, const char* name, int count) {
  const std::vector<int> items = order.indices(name, count);
  return std::accumulate(items.begin(), items.end(), 0);
}

bool comes_before(const std::vector<int>& items, int one, int another) {
  return std::ranges::find(items, one) < std::ranges::find(items, another);
}

// The result for a test whose outcome is the first value in the natural order, and the second in the other.
template <typename T, typename Same = Equal>
Result result_of(const T& natural, const T& other, Same same = {}) {
  return check([&](Order& order) { return order.indices("x", 2)[0] == 0 ? natural : other; }, same);
}

TEST(Check, TriesEveryOrderOfEveryListOnce) {
  std::set<std::pair<std::vector<int>, std::vector<int>>> seen;
  const Result result = check([&](Order& order) {
    const std::vector<int> first = order.indices("a", 4);
    seen.emplace(first, order.indices("b", 3));
    return 0;
  });
  EXPECT_TRUE(result.passed() && result.exhaustive);
  EXPECT_EQ(result.orders, 24U * 6U);
  EXPECT_EQ(seen.size(), result.orders);
  EXPECT_THAT(to_string(result), HasSubstr("all 144 orders"));
}

TEST(Check, FollowsListsThatAppearOrChangeSize) {
  const auto test = [](bool faulty) {
    return [faulty](Order& order) {
      const int first = first_of_three(order);
      if (first == 0) return false;
      return order.indices("later", first + 1).front() == 2 && faulty;
    };
  };
  EXPECT_EQ(check(test(false)).orders, 2U * (1 + 2 + 6));
  const Result result = check(test(true));
  EXPECT_EQ(result.replay(), "items:0-2/later:0-2");
  EXPECT_TRUE(result.fewest);
  EXPECT_TRUE(replay(result.replay(), test(true)));
}

TEST(Check, SamplesOnceAListThatAppearsIsTooLong) {
  const Result result = check([](Order& order) {
    return first_of_three(order) == 2 && comes_before(order.indices("long", 40), 30, 20);
  });
  EXPECT_EQ(result.replay(), "items:0-2/long:20-30");
}

TEST(Check, SamplesLargeCasesFromTheSeed) {
  const auto orders_from = [](std::uint64_t seed) {
    std::vector<std::vector<int>> orders;
    const Result result =
        check([&](Order& order) { return orders.emplace_back(order.indices("a", 30)).size(); },
              {.samples = 20, .seed = seed});
    EXPECT_TRUE(result.passed() && !result.exhaustive);
    EXPECT_THAT(to_string(result), HasSubstr("21 orders, sampled from seed " + std::to_string(seed)));
    return orders;
  };
  EXPECT_EQ(orders_from(1), orders_from(1));
  EXPECT_NE(orders_from(1), orders_from(2));
}

RC_GTEST_PROP(Check, NamesTheTwoItemsOfALongListThatMatter, ()) {
  const int second = *rc::gen::inRange(1, 200);
  const int first = *rc::gen::inRange(0, second);
  const Result result =
      check([&](Order& order) { return comes_before(order.indices("a", 200), first, second); });
  RC_ASSERT(result.replay() == to_string({{"a", 0, first, second}}));
}

TEST(Check, NamesTheOneCallAmongManyThatMatters) {
  const Result result = check([](Order& order) {
    int outcome = 0;
    for (int step = 0; step < 100; ++step)
      outcome += step == 41 ? first_of_three(order) : sum_of(order, "items", 3);
    return outcome;
  });
  EXPECT_EQ(result.replay(), "items@41:0-1");
  EXPECT_THAT(to_string(result), HasSubstr("\"items\", on call 42"));
}

RC_GTEST_PROP(Check, ShrinksToTheFewestSwapsOfAnyFailingOrder, ()) {
  const std::vector<Permutation> all = all_permutations({identity(5)});
  std::set<Permutation> failing;
  std::size_t fewest = 5;
  for (int count = *rc::gen::inRange(1, 5); count > 0; --count) {
    const Permutation& order = *failing.insert(all[*rc::gen::resize(100, rc::gen::inRange(1, 120))]).first;
    std::size_t swaps = 0;
    Permutation sorted = order;
    for (int place = 0; place < 5; ++place)
      for (; sorted[place] != place; ++swaps) std::swap(sorted[place], sorted[sorted[place]]);
    fewest = std::min(fewest, swaps);
  }
  const Result result = check([&](Order& order) { return failing.contains(order.indices("a", 5)); });
  RC_ASSERT(result.fewest);
  RC_ASSERT(result.swaps.size() == fewest);
}

TEST(Check, SaysWhenItCouldNotShowThatTheSwapsAreTheFewest) {
  const Result result = check([](Order& order) { return order.indices("a", 4) == std::vector{3, 2, 1, 0}; },
                              {.shrink_runs = 3});
  EXPECT_FALSE(result.fewest);
  EXPECT_THAT(to_string(result), HasSubstr("2 swaps change it, the fewest that were found"));
}

TEST(Check, TellsATestThatIsNotDeterministicFromOneThatDependsOnOrder) {
  const auto status_with = [](const std::function<int(int run)>& noise) {
    int runs = 0;
    return check([&](Order& order) { return sum_of(order, "a", 4) + noise(runs++); }).status;
  };
  EXPECT_EQ(status_with([](int run) { return run; }), Status::NotDeterministic);
  EXPECT_EQ(status_with([](int run) { return run == 9; }), Status::NotDeterministic);
  EXPECT_EQ(status_with([](int run) { return run > 9; }), Status::NotDeterministic);
  EXPECT_EQ(status_with([](int run) { return run > 2 && run % 2 == 1; }), Status::NotDeterministic);
  for (int period = 2; period < 20; ++period)
    EXPECT_EQ(status_with([&](int run) { return run % period == period - 1; }), Status::NotDeterministic);
  for (int seed = 0; seed < 100; ++seed) {
    EXPECT_EQ(status_with([random = Random(seed)](int) mutable { return random.below(2); }),
              Status::NotDeterministic);
  }

  int runs = 0;
  EXPECT_EQ(check([&](Order& order) { return order.indices("a", 2 + runs++ % 2).empty(); }).status,
            Status::NotDeterministic);
  EXPECT_THAT(to_string(result_of(NAN, NAN)), HasSubstr("NaN"));
}

TEST(Check, FailsATestInWhichNothingWasPermuted) {
  const Result unmarked = check([](Order&) { return 0; });
  EXPECT_EQ(unmarked.status, Status::NothingPermuted);
  EXPECT_THAT(to_string(unmarked), HasSubstr("never called permute"));
  const Result too_short = check([](Order& order) { return sum_of(order, "a", 1) + sum_of(order, "b", 0); });
  EXPECT_EQ(too_short.status, Status::NothingPermuted);
  EXPECT_THAT(to_string(too_short), HasSubstr("up to 1 item, never permuted"));
}

TEST(Check, TriesOrdersThatDifferOnlyAmongIndependentItemsOnce) {
  const auto test = [](int modulus) {
    return [modulus](Order& order) {
      std::vector<int> items = identity(100);
      order.permute("a", items, [&](int one, int another) { return one % modulus != another % modulus; });
      return items.size();
    };
  };
  const Result three_pairs = check(test(97));
  EXPECT_TRUE(three_pairs.exhaustive);
  EXPECT_EQ(three_pairs.orders, 8U);
  EXPECT_EQ(check(test(100)).status, Status::NothingPermuted);
}

TEST(Check, TakesAnExceptionInAnotherOrderForAnOutcome) {
  const auto throwing_on = [](int first) {
    return
        [first](Order& order) { return first_of_three(order) == first ? throw std::logic_error("gone") : 0; };
  };
  const Result result = check(throwing_on(2));
  EXPECT_EQ(result.replay(), "items:0-2");
  EXPECT_EQ(result.other, "throws \"gone\"");
  EXPECT_THROW((void)check(throwing_on(0)), std::logic_error);
}

TEST(Check, PermutesAnyRandomAccessRange) {
  const auto swaps_in = [](auto make) {
    return check([&](Order& order) {
             auto items = make();
             const auto was_true = static_cast<bool>(items[0]);
             order.permute(std::string("a"), items);
             return was_true == static_cast<bool>(items[0]);
           })
        .replay();
  };
  EXPECT_EQ(swaps_in([] { return std::vector{true, false}; }), "a:0-1");
  EXPECT_EQ(swaps_in([] { return std::deque{1, 0}; }), "a:0-1");
  EXPECT_EQ(swaps_in([] { return std::array{std::make_unique<int>(), std::unique_ptr<int>()}; }), "a:0-1");
  const Result parts = check([](Order& order) {
    int items[3]{};
    std::vector<int> more(3);
    order.permute("array", items);
    order.permute("pointers", items, items + 2);
    order.permute("iterators", more.begin(), more.begin() + 2);
    order.permute("view", std::span(items).last(2));
    return 0;
  });
  EXPECT_EQ(parts.orders, 6U * 2 * 2 * 2);
}

TEST(Check, NeedsNothingOfAnOutcomeButEquality) {
  struct Opaque {
    const std::unique_ptr<int> value;
    bool operator==(const Opaque& other) const { return *value == *other.value; }
  };
  const Result result =
      check([](Order& order) { return Opaque{std::make_unique<int>(first_of_three(order))}; });
  EXPECT_EQ(result.status, Status::DependsOnOrder);
  EXPECT_THAT(to_string(result), HasSubstr("give the outcome's type an operator<<"));
}

TEST(Tolerance, ReachesNumbersInsideContainers) {
  using Outcome = std::tuple<int, std::unordered_map<std::string, std::vector<std::optional<double>>>>;
  const auto outcome = [](int count, double last) { return Outcome{count, {{"x", {NAN, {}, last}}}}; };
  EXPECT_TRUE(result_of(outcome(1, 5), outcome(1, 5.01), within(0.1)).passed());
  EXPECT_TRUE(result_of(outcome(1, 500), outcome(1, 501), within(0, 0.01)).passed());
  EXPECT_FALSE(result_of(outcome(1, 5), outcome(2, 5), within(10)).passed());
  EXPECT_FALSE(result_of(outcome(1, 5), outcome(1, INFINITY), within(1, 1)).passed());
  EXPECT_EQ(result_of(outcome(1, 5), outcome(1, 5.5), within(0.1)).difference,
            "[1][\"x\"][2]: 5 becomes 5.5");
  EXPECT_TRUE(result_of(1, 3, [](int one, int another) { return one % 2 == another % 2; }).passed());
}

TEST(Printing, ShowsOutcomesSoThatTheyCanBeToldApart) {
  enum class Team : std::uint8_t { Red, Blue };
  EXPECT_EQ(result_of(0.3, 0.1 + 0.2).other, "0.30000000000000004");
  EXPECT_EQ(result_of(0.3F, 0.1F).other, "0.1");
  EXPECT_EQ(result_of<std::string>("", "a\"\x1b").other, R"("a\"\x1b")");
  EXPECT_EQ(result_of<std::filesystem::path>("a", "a/b").other, "\"a/b\"");
  EXPECT_EQ((result_of<std::map<int, std::pair<Team, bool>>>({}, {{7, {Team::Blue, true}}}).other),
            "{7: (1, true)}");
  std::vector<std::uint8_t> changed(1000);
  changed[900] = 5;
  const Result result = result_of(std::vector<std::uint8_t>(1000), changed);
  EXPECT_THAT(result.other, testing::EndsWith("0, and 968 more}"));
  EXPECT_EQ(result.difference, "[900]: 0 becomes 5");
}

TEST(Replay, RunsJustThatOrder) {
  std::set<int> firsts;
  const auto test = [&](Order& order) { return *firsts.insert(first_of_three(order)).first; };
  EXPECT_EQ(check(test, {.replay = "items:0-2"}).status, Status::DependsOnOrder);
  EXPECT_THAT(firsts, testing::ElementsAre(0, 2));
  EXPECT_TRUE(check(test, {.replay = "items:1-2"}).passed());
  for (const char* wrong : {"items", "items:0-3", "other:0-1"}) {
    EXPECT_THROW((void)check(test, {.replay = wrong}), std::invalid_argument) << wrong;
    EXPECT_THROW(replay(wrong, test), std::invalid_argument) << wrong;
  }
}

TEST(Replay, FromTheEnvironmentReachesOnlyTheChecksThatItFits) {
  setenv("ORDERFUZZ_REPLAY", "items:1-2", 1);
  const Result fitting = check(first_of_three);
  const Result other = check([](Order& order) { return order.indices("other", 2); });
  unsetenv("ORDERFUZZ_REPLAY");
  EXPECT_TRUE(fitting.passed() && fitting.replayed);
  EXPECT_EQ(other.status, Status::DependsOnOrder);
  EXPECT_THAT(to_string(other), HasSubstr("ORDERFUZZ_REPLAY was ignored"));
}

TEST(GoogleTest, TakesOneLine) {
  EXPECT_ORDER_INDEPENDENT([](Order& order) { return std::pair<int, int>{sum_of(order, "a", 3), 0}; });
  ASSERT_ORDER_INDEPENDENT([](Order& order) { return 0.1 * first_of_three(order); }, within(1), {.seed = 1});
  EXPECT_NONFATAL_FAILURE(EXPECT_ORDER_INDEPENDENT(first_of_three), "ORDERFUZZ_REPLAY=items:0-1");
}

}  // namespace
}  // namespace orderfuzz
