// What a test is handed: the object through which it marks the lists whose order should not matter.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "orderfuzz/permutations.h"
#include "orderfuzz/swap.h"
#include "orderfuzz/values.h"

namespace orderfuzz {

// The name of a list, and the line that marks it. Any string converts to one.
struct Place {
  template <typename Text, typename = std::enable_if_t<detail::kIsText<Text>>>
  Place(const Text& text, const char* in_file = __builtin_FILE(), int at_line = __builtin_LINE())
      : name(text), file(in_file), line(at_line) {}

  std::string name;
  const char* file;
  int line;
};

// One call of `permute` in one run.
struct List {
  Place place;
  int occurrence = 0;
  int size = 0;
};

// A swap as it was made.
struct SwapDetails {
  List list;
  // The two items, or "?" if they cannot be printed.
  std::string first;
  std::string second;
};

namespace detail {

// What decides the order of each list in one run, and the record of that run.
struct Run {
  // Gives a permutation of the group. Where it is not set, `planned` is followed.
  std::function<Permutation(const Group&)> choose;
  Swaps planned;
  bool wants_details = false;

  std::vector<List> lists;
  Swaps made;
  std::vector<SwapDetails> details;  // of each swap made
};

// The fewest swaps that make the permutation. Their first positions rise.
inline Swaps swaps_for(const List& list, const Permutation& goal) {
  Permutation items = identity(list.size);
  Permutation positions = items;
  Swaps swaps;
  for (int first = 0; first < list.size; ++first) {
    if (const int second = positions[goal[first]]; second != first) {
      swaps.push_back({list.place.name, list.occurrence, first, second});
      std::swap(positions[items[first]], positions[items[second]]);
      std::swap(items[first], items[second]);
    }
  }
  return swaps;
}

struct NoHint {};

}  // namespace detail

class Order {
 public:
  // Leaves every list as it is, so code that takes an Order can also run outside a test.
  Order() = default;
  explicit Order(detail::Run& run) : run_(&run) {}
  Order(const Order&) = delete;
  Order& operator=(const Order&) = delete;

  // Puts a random-access range into this run's order. `independent(a, b)`, if given, is true of two items
  // that cannot affect each other; orders that differ only among such items are then tried once.
  template <typename Range, typename Independent = detail::NoHint,
            typename = std::enable_if_t<std::is_class_v<Independent> ||
                                        std::is_function_v<std::remove_pointer_t<Independent>>>,
            typename = decltype(std::begin(std::declval<Range&>()))>
  void permute(Place place, Range&& range, Independent independent = {}) {
    permute(std::move(place), std::begin(range), std::end(range), std::move(independent));
  }

  // The same for the items from `first` up to `last`.
  template <typename Iterator, typename Independent = detail::NoHint>
  void permute(Place place, Iterator first, Iterator last, Independent independent = {}) {
    using Traits = std::iterator_traits<Iterator>;
    static_assert(std::is_base_of_v<std::random_access_iterator_tag, typename Traits::iterator_category>,
                  "permute needs a random-access range: copy the items, or pointers to them, into a vector");
    if (run_ == nullptr) return;
    const int occurrence = occurrences_[place.name]++;
    const List list{std::move(place), occurrence, static_cast<int>(last - first)};
    run_->lists.push_back(list);
    for (Swap& swap :
         run_->choose ? chosen_swaps(list, groups_of(first, list.size, independent)) : planned_swaps(list)) {
      if (run_->wants_details) {
        const auto text = [&](int position) {
          return detail::to_text<typename Traits::value_type>(first[position]);
        };
        run_->details.push_back({list, text(swap.first), text(swap.second)});
      }
      std::iter_swap(first + swap.first, first + swap.second);
      run_->made.push_back(std::move(swap));
    }
  }

  // The numbers from 0 to `count` - 1 in this run's order, for a loop over something that cannot be moved.
  std::vector<int> indices(Place place, int count) {
    std::vector<int> numbers = identity(count);
    permute(std::move(place), numbers);
    return numbers;
  }

 private:
  template <typename Iterator, typename Independent>
  static std::vector<Group> groups_of([[maybe_unused]] Iterator items, int size,
                                      [[maybe_unused]] Independent& independent) {
    if constexpr (std::is_same_v<Independent, detail::NoHint>) {
      return std::vector<Group>(size < 2 ? 0 : 1, Group{identity(size), {}});
    } else {
      return find_groups(size, [&](int one, int another) {
        return !independent(items[one], items[another]) || !independent(items[another], items[one]);
      });
    }
  }

  [[nodiscard]] Swaps chosen_swaps(const List& list, const std::vector<Group>& groups) const {
    Permutation permutation = identity(list.size);
    for (const Group& group : groups) group.apply(run_->choose(group), permutation);
    return detail::swaps_for(list, permutation);
  }

  // An earlier swap may have made the list shorter than the plan expects.
  [[nodiscard]] Swaps planned_swaps(const List& list) const {
    Swaps swaps;
    std::copy_if(run_->planned.begin(), run_->planned.end(), std::back_inserter(swaps),
                 [&](const Swap& swap) {
                   return swap.occurrence == list.occurrence && swap.place == list.place.name &&
                          std::max(swap.first, swap.second) < list.size;
                 });
    return swaps;
  }

  detail::Run* run_ = nullptr;
  std::map<std::string, int> occurrences_;
};

}  // namespace orderfuzz
