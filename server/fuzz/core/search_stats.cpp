#include "fuzz/core/search_stats.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace sortie::fuzz {

Coverage::Coverage(std::size_t kind_count, std::size_t explosion_count)
    : kinds(kind_count), pairs(pair_index(kind_count, 0)), explosions(explosion_count) {}

std::size_t Coverage::pair_index(std::size_t kind, std::size_t other_kind) {
  const auto [low, high] = std::minmax(kind, other_kind);
  return high * (high + 1) / 2 + low;
}

void Coverage::note(const sim::Item& item, Reach reach) {
  const auto raise = [reach](Reach& entry) { entry = std::max(entry, reach); };
  if (item.kind != sim::kNone) raise(kinds[item.kind]);
  if (item.kind != sim::kNone && item.other_kind != sim::kNone && item.explosion == sim::kNone) {
    raise(kinds[item.other_kind]);
    raise(pairs[pair_index(item.kind, item.other_kind)]);
  }
  if (item.explosion != sim::kNone) raise(explosions[item.explosion]);
}

void Coverage::note(const sim::Events& events) {
  for (const sim::Event& event : events) {
    const bool met = event.type == sim::EventType::Collision;
    note(
        {.kind = event.kind, .other_kind = met ? event.other_kind : sim::kNone, .explosion = event.explosion},
        Reach::Seen);
  }
}

void Coverage::add(const Coverage& more) {
  for (const auto list : {&Coverage::kinds, &Coverage::pairs, &Coverage::explosions})
    std::ranges::transform(this->*list, more.*list, (this->*list).begin(), std::ranges::max);
}

std::uint64_t SearchStats::schedules() const {
  return std::accumulate(single.begin(), single.end(), combined);
}

void SearchStats::add(const SearchStats& more) {
  std::ranges::transform(single, more.single, single.begin(), std::plus{});
  for (const auto count : {&SearchStats::ticks, &SearchStats::combined, &SearchStats::cosmetic,
                           &SearchStats::groups_enumerated, &SearchStats::groups_sampled}) {
    this->*count += more.*count;
  }
  coverage.add(more.coverage);
}

SearchStats empty_stats(const sim::Stage& stage) {
  return {.coverage = {stage.kinds.size(), stage.explosions.size()}};
}

}  // namespace sortie::fuzz
