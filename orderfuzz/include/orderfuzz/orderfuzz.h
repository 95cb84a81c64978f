// orderfuzz finds out whether the order of a list changes what a simulation does.
//
//   auto result = orderfuzz::check([](orderfuzz::Order& order) {
//     Game game = make_scene();
//     order.permute("contacts", game.contacts);
//     game.resolve();
//     return game.scores;
//   });
//   if (!result.passed()) std::cout << result;
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "orderfuzz/order.h"
#include "orderfuzz/result.h"
#include "orderfuzz/search.h"
#include "orderfuzz/values.h"

namespace orderfuzz {

struct Options {
  std::size_t enumerate =
      5040;                    // every order is tried if there are at most so many: seven items, in one list
  std::size_t samples = 1000;  // orders to try if there are more
  std::uint64_t seed = 0;      // of those samples
  std::size_t shrink_runs = 10'000;
  // Tries only this order, as a result printed it. If empty, the variable ORDERFUZZ_REPLAY is read.
  std::string replay = {};
};

namespace detail {

[[noreturn]] inline void reject(const std::string& why) {
#ifdef __cpp_exceptions
  throw std::invalid_argument("orderfuzz: " + why);
#else
  std::fprintf(stderr, "orderfuzz: %s\n", why.c_str());
  std::abort();
#endif
}

inline Run planned_run(std::string_view text) {
  std::optional<Swaps> swaps = parse_swaps(text);
  if (!swaps) reject(quote(text) + " is not an order, which looks like contacts:0-2");
  Run run;
  run.planned = std::move(*swaps);
  return run;
}

inline std::string misfit_text(const Run& run) {
  return "the order " + to_string(run.planned) + " names a list or an item that this test does not have";
}

template <typename Test, typename Same>
class Checker {
 public:
  Checker(Test& test, const Same& same, const Options& options)
      : test_(test), same_(same), options_(options), natural_(play_naturally()) {
    result_.seed = options.seed;
  }

  Result check() && {
    if (natural_repeats() && !replay()) search();
    return std::move(result_);
  }

 private:
  using Outcome = std::decay_t<std::invoke_result_t<Test&, Order&>>;
  static_assert(!std::is_void_v<Outcome>, "the test must return its outcome");

  // A test that gives one of two outcomes at random passes for order-dependent once in 4^kConfirmations
  // times.
  static constexpr int kConfirmations = 12;

  Outcome play(Run& run) {
    Order order(run);
    return test_(order);
  }

  Outcome play_naturally() {
    Order order;
    return test_(order);
  }

  // An exception is one more outcome.
  bool differs(Run& run) {
#ifdef __cpp_exceptions
    try {
      return compare(run);
    } catch (const std::exception& error) {
      if (run.wants_details) show("throws " + quote(error.what()), {});
    } catch (...) {
      if (run.wants_details) show("throws an exception", {});
    }
    return true;
#else
    return compare(run);
#endif
  }

  bool compare(Run& run) {
    const Outcome outcome = play(run);
    if (same_(natural_, outcome)) return false;
    if (run.wants_details) show(to_text(outcome), first_difference(natural_, outcome, same_));
    return true;
  }

  void show(std::string other, std::string difference) {
    result_.natural = to_text(natural_);
    result_.other = std::move(other);
    result_.difference = std::move(difference);
  }

  bool natural_repeats() {
    Run run;
    run.wants_details = true;
    if (!differs(run)) return true;
    result_.status = Status::NotDeterministic;
    result_.swaps.clear();
    if (!same_(natural_, natural_)) {
      result_.note =
          "The outcome does not even equal itself. If it holds a NaN, compare with orderfuzz::within(0).";
    }
    return false;
  }

  // Returns whether there was an order to replay. The variable reaches every check in a program, so those
  // that it does not fit search as usual.
  bool replay() {
    const char* variable = std::getenv("ORDERFUZZ_REPLAY");
    const std::string text = options_.replay.empty() && variable != nullptr ? variable : options_.replay;
    if (text.empty()) return false;
    Run run = planned_run(text);
    const bool fails = differs(run);
    if (run.made.size() < run.planned.size() && !fails) {
      if (!options_.replay.empty()) reject(misfit_text(run));
      result_.note = "ORDERFUZZ_REPLAY was ignored: " + misfit_text(run) + '.';
      return false;
    }
    result_.replayed = true;
    result_.orders = 2;
    result_.swaps = run.made;
    summarize(run);
    if (fails) confirm(run.made, 1);
    return true;
  }

  void search() {
    const Differs counted = [this](Run& run) {
      const bool fails = differs(run);
      ++result_.orders;
      summarize(run);
      return fails;
    };
    std::optional<Swaps> found;
    Swaps enumerated;
    const Enumerator::End end = Enumerator(options_.enumerate).search(counted, enumerated);
    if (end == Enumerator::End::Found) found = std::move(enumerated);
    if (end == Enumerator::End::TooMany) found = sample(counted, options_.samples, options_.seed);
    result_.exhaustive = end == Enumerator::End::Complete;

    if (found) {
      const Differs uncounted = [this](Run& run) { return differs(run); };
      Shrinker shrinker(uncounted, std::move(*found), options_.shrink_runs);
      result_.fewest = shrinker.shrink();
      confirm(shrinker.best(), kConfirmations);
    } else if (end == Enumerator::End::Unrepeatable) {
      result_.status = Status::NotDeterministic;
      result_.note = "The outcomes were the same, but the lists given to permute were not.";
    } else if (std::none_of(result_.places.begin(), result_.places.end(),
                            [](const PlaceSummary& each) { return each.permuted; })) {
      result_.status = Status::NothingPermuted;
    }
  }

  // Order is to blame only if the natural order always gives its outcome, and this one never does.
  void confirm(const Swaps& swaps, int times) {
    result_.status = Status::DependsOnOrder;
    for (int time = 0; time < times && natural_repeats(); ++time) {
      if (time == 1 && !natural_repeats())
        return;  // Out of step, or a test that alternates would pass for this.
      Run run;
      run.planned = swaps;
      run.wants_details = true;
      const bool fails = differs(run);
      result_.swaps = std::move(run.made);
      result_.details = std::move(run.details);
      if (!fails || result_.swaps.empty()) {
        result_.status = Status::NotDeterministic;
        result_.note = "It gave the outcome " + to_text(natural_) + " in some runs, and another in others.";
        return;
      }
    }
  }

  void summarize(const Run& run) {
    const auto summary_of = [&](const std::string& name) {
      return std::find_if(result_.places.begin(), result_.places.end(),
                          [&](const PlaceSummary& each) { return each.place.name == name; });
    };
    for (const List& list : run.lists)
      if (const auto known = summary_of(list.place.name); known == result_.places.end())
        result_.places.push_back({list.place, list.size, false});
      else
        known->longest = std::max(known->longest, list.size);
    for (const Swap& swap : run.made) summary_of(swap.place)->permuted = true;
  }

  Test& test_;
  const Same& same_;
  const Options& options_;
  Outcome natural_;
  Result result_;
};

}  // namespace detail

// Runs `test(order)` in many orders, and compares what it returns by `same(natural, other)`. The test must
// start afresh each time. If it throws in the natural order, so does this.
template <typename Test, typename Same, typename = std::enable_if_t<!std::is_same_v<Same, Options>>>
[[nodiscard]] Result check(Test&& test, const Same& same, const Options& options = {}) {
  return detail::Checker<std::remove_reference_t<Test>, Same>(test, same, options).check();
}

template <typename Test>
[[nodiscard]] Result check(Test&& test, const Options& options = {}) {
  return orderfuzz::check(test, Equal(), options);
}

// Runs the test once, in the order that a result printed, and returns its outcome. This is the one to step
// through in a debugger. Throws std::invalid_argument if the order is malformed or does not fit the test.
template <typename Test>
auto replay(std::string_view swaps, Test&& test) {
  detail::Run run = detail::planned_run(swaps);
  Order order(run);
  auto outcome = test(order);
  if (run.made.size() < run.planned.size()) detail::reject(detail::misfit_text(run));
  return outcome;
}

}  // namespace orderfuzz
