#include "fuzz/order/knock_on.h"

#include <algorithm>
#include <tuple>

#include "fuzz/order/compare.h"
#include "orderfuzz/permutations.h"

namespace sortie::fuzz {
namespace {

// The permutation that turns one list into the other; empty if they hold different items.
std::vector<int> permutation_between(const sim::World& before, const sim::Choice& from,
                                     const sim::Choice& to) {
  const auto identity = [&](const sim::Item& item) {
    return std::tuple(stable_id(before, item.thing), stable_id(before, item.other), item.kind,
                      item.other_kind, item.explosion, item.area);
  };
  const auto sorted_places = [&](const sim::Choice& choice) {
    std::vector<int> places = orderfuzz::identity(static_cast<int>(choice.items.size()));
    std::ranges::sort(places, {}, [&](int place) { return std::pair(identity(choice.items[place]), place); });
    return places;
  };
  if (from.items.size() != to.items.size()) return {};
  const std::vector<int> sources = sorted_places(from);
  const std::vector<int> targets = sorted_places(to);
  std::vector<int> permutation(sources.size());
  for (std::size_t index = 0; index < sources.size(); ++index) {
    if (identity(from.items[sources[index]]) != identity(to.items[targets[index]])) return {};
    permutation[targets[index]] = sources[index];
  }
  return permutation;
}

}  // namespace

bool put_back_next_list(const sim::World& before, const sim::Trace& natural, const sim::Trace& played,
                        sim::Schedule& schedule) {
  for (const sim::Choice& choice : played.choices) {
    const auto same_list = [&](const auto& other) {
      return other.point == choice.point && other.occurrence == choice.occurrence;
    };
    const auto original = std::ranges::find_if(natural.choices, same_list);
    if (original == natural.choices.end() || std::ranges::any_of(schedule, same_list)) continue;
    if (std::vector<int> permutation = permutation_between(before, choice, *original);
        !std::ranges::is_sorted(permutation)) {
      schedule.push_back({before.tick, choice.point, choice.occurrence, std::move(permutation)});
      return true;
    }
  }
  return false;
}

}  // namespace sortie::fuzz
