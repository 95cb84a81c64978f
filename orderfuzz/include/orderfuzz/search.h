// Looks for an order that changes the outcome, and shrinks it. The test itself is behind one function, so
// none of this is compiled again for each test.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "orderfuzz/order.h"
#include "orderfuzz/permutations.h"
#include "orderfuzz/shrink.h"

namespace orderfuzz::detail {

// Runs the test, and says whether its outcome differs from the natural one.
using Differs = std::function<bool(Run&)>;

// Depth-first search of the tree of choices. Each run follows the path so far and takes the natural order
// beyond it, so lists that only some orders bring about are found as they appear.
class Enumerator {
 public:
  enum class End : std::uint8_t { Complete, Found, TooMany, Unrepeatable };

  explicit Enumerator(std::size_t limit) : limit_(limit) {}

  End search(const Differs& differs, Swaps& found) {
    do {
      Run run;
      run.choose = [this](const Group& group) { return choose(group); };
      depth_ = 0;
      if (differs(run)) {
        found = std::move(run.made);
        return End::Found;
      }
      if (!end_ && depth_ < path_.size()) end_ = End::Unrepeatable;
      while (!path_.empty() && ++path_.back().taken == path_.back().orders.size()) path_.pop_back();
    } while (!end_ && !path_.empty());
    return end_.value_or(End::Complete);
  }

 private:
  struct Choice {
    std::vector<Permutation> orders;
    std::size_t limit_below = 0;
    std::size_t taken = 0;
  };

  // A tree in which the choices along each path multiply to at most the limit has at most so many leaves.
  Permutation choose(const Group& group) {
    if (!end_ && depth_ == path_.size()) {
      const std::size_t limit = path_.empty() ? limit_ : path_.back().limit_below;
      std::vector<Permutation> orders = all_permutations(group, limit);
      if (const std::size_t count = orders.size(); count == 0)
        end_ = End::TooMany;
      else
        path_.push_back({std::move(orders), limit / count});
    }
    if (!end_ && path_[depth_].orders.front().size() != group.members.size()) end_ = End::Unrepeatable;
    if (end_) return identity(group.size());
    const Choice& choice = path_[depth_++];
    return choice.orders[choice.taken];
  }

  std::size_t limit_;
  std::vector<Choice> path_;
  std::size_t depth_ = 0;
  std::optional<End> end_;
};

// The first sample reverses every list. The rest take turns: every list shuffled, one list changed, and a
// random half of them changed.
inline std::optional<Swaps> sample(const Differs& differs, std::size_t samples, std::uint64_t seed) {
  Random random(seed);
  int groups = 1;  // in the last run
  for (std::size_t turn = 0; turn < samples; ++turn) {
    const int only = random.below(groups);
    int seen = 0;
    Run run;
    run.choose = [&](const Group& group) {
      const bool is_the_one = seen++ == only;
      if (turn == 0 || turn % 3 == 1)
        return random_permutation(group.size(), turn == 0 ? Change::Reverse : Change::Shuffle, random);
      if (!is_the_one && (turn % 3 == 2 || random.below(2) == 0)) return identity(group.size());
      return random_permutation(group.size(), static_cast<Change>(1 + random.below(3)), random);
    };
    if (differs(run)) return std::move(run.made);
    groups = std::max(seen, 1);
  }
  return std::nullopt;
}

class Shrinker {
 public:
  Shrinker(const Differs& differs, Swaps failing, std::size_t budget)
      : differs_(differs), best_(std::move(failing)), budget_(budget) {}

  // Returns whether it has shown that no fewer swaps change the outcome.
  bool shrink() {
    simplify();
    for (std::size_t count = 1; count < best_.size(); ++count)
      if (Swaps prefix; try_all(prefix, count))
        simplify();
      else if (budget_ == 0)
        return false;
    return true;
  }

  [[nodiscard]] const Swaps& best() const { return best_; }

 private:
  bool accept(Swaps swaps, std::vector<List>* lists = nullptr) {
    if (budget_ == 0) return false;
    --budget_;
    Run run;
    run.planned = std::move(swaps);
    const bool fails = differs_(run);
    if (lists != nullptr) *lists = std::move(run.lists);
    if (fails) best_ = std::move(run.planned);
    return fails;
  }

  void simplify() {
    do {
      // Without its last swap, it would be the natural order.
      remove_unneeded(best_.size(), [&](std::size_t first, std::size_t count) {
        Swaps fewer = best_;
        const auto start = fewer.begin() + static_cast<std::ptrdiff_t>(first);
        fewer.erase(start, start + static_cast<std::ptrdiff_t>(count));
        return !fewer.empty() && accept(std::move(fewer));
      });
    } while (narrow());
  }

  // A swap also carries its two items past all those between them. Bringing its ends together leaves the two
  // whose order matters.
  bool narrow() {
    bool narrowed = false;
    for (std::size_t index = 0; index < best_.size(); ++index) {
      for (const auto& ends :
           {std::pair(&Swap::second, &Swap::first), std::pair(&Swap::first, &Swap::second)}) {
        const Swap before = best_[index];
        narrowed |= before.*ends.first != bisect(before.*ends.second, before.*ends.first, [&](int position) {
                      Swaps nearer = best_;
                      nearer[index].*ends.first = position;
                      return accept(std::move(nearer));
                    });
      }
    }
    return narrowed;
  }

  // Tries every order that is `count` swaps on from `prefix`. Each order has one form in which the swaps go
  // by list and then by their first position, so only that is tried.
  bool try_all(Swaps& prefix, std::size_t count) {
    std::vector<List> lists;
    if (accept(prefix, &lists)) return true;
    if (count == 0) return false;
    bool reached = prefix.empty();
    for (const List& list : lists) {
      const bool is_last =
          !reached && list.place.name == prefix.back().place && list.occurrence == prefix.back().occurrence;
      reached = reached || is_last;
      const int start = is_last ? prefix.back().first + 1 : 0;
      for (int gap = 1; reached && gap < list.size; ++gap) {
        for (int first = start; first + gap < list.size && budget_ > 0; ++first) {
          prefix.push_back({list.place.name, list.occurrence, first, first + gap});
          if (try_all(prefix, count - 1)) return true;
          prefix.pop_back();
        }
      }
    }
    return false;
  }

  const Differs& differs_;
  Swaps best_;
  std::size_t budget_;
};

}  // namespace orderfuzz::detail
