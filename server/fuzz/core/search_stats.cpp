#include "fuzz/core/search_stats.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "sim/rules/kill_table.h"

namespace sortie::fuzz {
namespace {

// Contacts are between solid pixels, and the only planes are those of the seats.
bool can_touch_anything(const sim::Stage& stage, int index) {
  const sim::StagedKind& kind = stage.kinds[index];
  bool solid =
      kind.first_wreck_picture != sim::kNone && stage.pictures[kind.wreck_picture(0)].solid_pixels > 0;
  for (int frame = 0; frame < sim::frame_count(kind) && !solid; ++frame)
    solid = stage.pictures[kind.picture(frame)].solid_pixels > 0;
  return solid && (kind.category != sim::Category::Plane || !seats_flying(stage, index).empty());
}

}  // namespace

Coverage::Coverage(std::size_t kind_count, std::size_t explosion_count)
    : kinds(kind_count), pairs(pair_index(kind_count, 0)), explosions(explosion_count) {}

std::size_t Coverage::pair_index(std::size_t kind, std::size_t other_kind) {
  const auto [low, high] = std::minmax(kind, other_kind);
  return high * (high + 1) / 2 + low;
}

void Coverage::note(const sim::Item& item, Reach reach) {
  const auto raise = [reach](Reach& entry) { entry = std::max(entry, reach); };
  if (item.kind != sim::kNone) raise(kinds[item.kind]);
  if (item.kind != sim::kNone && item.other_kind != sim::kNone && item.explosion == sim::kNone &&
      item.trigger == sim::kNone) {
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
  for (const auto count :
       {&SearchStats::ticks, &SearchStats::combined, &SearchStats::cosmetic, &SearchStats::groups_enumerated,
        &SearchStats::groups_covered, &SearchStats::groups_sampled}) {
    this->*count += more.*count;
  }
  coverage.add(more.coverage);
}

sim::SeatSet seats_flying(const sim::Stage& stage, int kind) {
  sim::SeatSet seats;
  for (int seat = 0; seat < stage.seats(); ++seat)
    if (stage.loadouts[seat].plane == kind) seats |= sim::SeatSet::of(seat);
  return seats;
}

bool can_meet(const sim::Stage& stage, int kind, int other_kind) {
  const bool two_planes = stage.kinds[kind].category == sim::Category::Plane && other_kind == kind;
  return sim::can_interact(stage.kinds[kind].category, stage.kinds[other_kind].category) &&
         can_touch_anything(stage, kind) && can_touch_anything(stage, other_kind) &&
         (!two_planes || seats_flying(stage, kind).size() > 1);
}

SearchStats empty_stats(const sim::Stage& stage) {
  SearchStats stats{.coverage = {stage.kinds.size(), stage.explosions.size()}};
  for (int kind = 0; kind < std::ssize(stage.kinds); ++kind) {
    for (int other = 0; other <= kind; ++other)
      if (!can_meet(stage, kind, other))
        stats.coverage.pairs[Coverage::pair_index(kind, other)] = Reach::Impossible;
  }
  return stats;
}

}  // namespace sortie::fuzz
