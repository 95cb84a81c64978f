// The quick searches, against the plain ones that they stand for.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "sim/core/broad_phase.h"
#include "sim/core/column_filter.h"
#include "sim/core/square.h"
#include "sim/mission/sprite.h"
#include "sim/world/sleepers.h"

namespace sortie::sim {
namespace {

using OwnerPairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

int any_between(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

// Mostly small, and in heaps that lie a whole number of hashed periods apart, some of them off the map.
Box any_box() {
  const int side = any_between(0, 9) == 0 ? kMaxFrameSide : 24;
  return Box{0, 0, any_between(0, side - 1), any_between(0, side - 1)}.moved(
      {any_between(-1, 2) * 2048 + any_between(-100, 100), any_between(-100, 100)});
}

std::vector<Body> any_bodies(int count, std::uint32_t first_owner) {
  std::vector<Body> bodies(count);
  for (Body& body : bodies) body = {any_box(), first_owner++};
  return bodies;
}

RC_GTEST_PROP(Overlaps, EveryOverlappingPairIsMetOnce, ()) {
  constexpr int kFew = StripSearch::kMaxBodies;
  const std::vector<Body> bodies = any_bodies(*rc::gen::element(0, 1, 20, kFew, kFew + 1, 2 * kFew), 0);
  const std::vector<Body> probes = any_bodies(10, 1000);
  OwnerPairs expected;
  for (const auto* list : {&bodies, &probes}) {
    for (const Body& later : *list) {
      for (const Body& earlier : bodies)
        if (earlier.owner < later.owner && earlier.box.overlaps(later.box))
          expected.emplace_back(later.owner, earlier.owner);
    }
  }

  OverlapSearch overlaps;
  overlaps.search(probes, bodies, [](auto, auto) { return true; });  // It must leave no trace.
  OwnerPairs found;
  overlaps.search(bodies, probes, [&](std::uint32_t later, std::uint32_t earlier) {
    found.emplace_back(later, earlier);
    return true;
  });
  std::ranges::sort(found);
  RC_ASSERT(found == expected);
}

TEST(Overlaps, TheSearchEndsWhenItIsToldTo) {
  for (const int count : {10, 1000}) {
    const std::vector<Body> heap(count, Body{.box = {0, 0, 9, 9}});
    int met = 0;
    OverlapSearch().search(heap, heap, [&](auto, auto) { return ++met < 5; });
    EXPECT_EQ(met, 5) << count;
  }
}

RC_GTEST_PROP(Sleepers, NoSleeperIsRuledOutOfABoxThatItOverlaps, ()) {
  Sleepers sleepers(3000);
  std::vector<Body> asleep = any_bodies(12, 1);
  for (const Body& body : asleep) sleepers.add(body.owner, body.box, {body.box.left, body.box.top}, 0);
  for (int woken = 0; woken < 6; ++woken, asleep.pop_back()) sleepers.remove(asleep.back().owner);
  for (const Body& awake : any_bodies(30, 0)) {
    const bool touches =
        std::ranges::any_of(asleep, [&](const Body& body) { return body.box.overlaps(awake.box); });
    RC_ASSERT(!touches || sleepers.may_touch(awake.box));
  }
}

TEST(Sleepers, OneWhoseCentreCrossesIntoAnotherCellHasMovedThoughItsBoxHasNot) {
  Sleepers sleepers(3000);
  const Box box{119, 30, 135, 45};
  sleepers.add(1, box, {127, 38}, 0);
  EXPECT_TRUE(sleepers.has(1, box, 0));
  EXPECT_FALSE(sleepers.has(1, box, 1));
}

RC_GTEST_PROP(ColumnFilter, NoColumnWithinReachIsMissed, ()) {
  const int column = any_between(-5000, 40'000);
  const int reach = any_between(0, 3000);
  ColumnFilter filter;
  RC_ASSERT(!filter.may_have_any(column, reach));
  filter.add(column + *rc::gen::element(-reach, any_between(-reach, reach), reach));
  RC_ASSERT(filter.may_have_any(column, reach));
}

RC_GTEST_PROP(Square, TheGapIsTheLargerDistanceLessTheRadiusRoundedDown, ()) {
  const auto any_raw = [](int low, int high) {
    return Fixed{any_between(low * Fixed::kOne, high * Fixed::kOne)};
  };
  const int spread = *rc::gen::element(2, 200, 15'000);
  const Vector from{any_raw(-spread, spread), any_raw(-spread, spread)};
  const Vector centre{any_raw(-spread, spread), any_raw(-spread, spread)};
  const Fixed radius = any_raw(0, 512);
  const Vector offset = centre - from;
  const Fixed span{std::max(magnitude(offset.x.raw), magnitude(offset.y.raw))};
  Square square(from, radius);
  square.move_to(centre);
  RC_ASSERT(Square::Origin(from).gap_to(square) == (span - radius).whole());
  RC_ASSERT(square.centre() == centre);
  RC_ASSERT(square.radius() == radius);
}

}  // namespace
}  // namespace sortie::sim
