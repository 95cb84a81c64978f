#include <set>

#include <rapidcheck/gtest.h>

#include "fixtures.h"
#include "sim/core/random.h"
#include "sim/mission/picture.h"

namespace sortie::sim {
namespace {

TEST(Fixed, WholePartsRoundDownAndKeepTheirFraction) {
  const Fixed value = Fixed::ratio(-1, 4);
  EXPECT_EQ(value.whole(), -1);
  EXPECT_EQ(value.with_whole(2), Fixed::ratio(11, 4));
  EXPECT_EQ(value.floor(), Fixed::of(-1));
}

TEST(Fixed, SaturatesInsteadOfWrapping) {
  EXPECT_EQ((Fixed::of(32'000) + Fixed::of(32'000)).whole(), 32'767);
  EXPECT_EQ((Fixed::of(-32'000) * 9).whole(), -32'768);
}

RC_GTEST_PROP(Integer, LengthIsTheRootRoundedDown, (std::int32_t dx, std::int32_t dy)) {
  const auto root = static_cast<std::uint64_t>(length(dx / 2, dy / 2));
  const auto square =
      static_cast<std::uint64_t>(std::int64_t{dx / 2} * (dx / 2) + std::int64_t{dy / 2} * (dy / 2));
  RC_ASSERT(root * root <= square && square < (root + 1) * (root + 1));
}

TEST(SeatSet, IteratesInRisingOrderUpToTheLastSeat) {
  std::vector<int> seats;
  for (const int seat : SeatSet::of(63) | SeatSet::of(0) | SeatSet::of(5) | SeatSet::of(kNone))
    seats.push_back(seat);
  EXPECT_THAT(seats, ElementsAre(0, 5, 63));
  EXPECT_EQ(SeatSet::first(kMaxSeats).size(), kMaxSeats);
}

TEST(Random, CoversItsRangeAndDependsOnEveryPartOfTheKey) {
  std::set<int> drawn;
  for (int key = 0; key < 200; ++key) drawn.insert(random_between(-2, 2, 7, {key}));
  EXPECT_THAT(drawn, ElementsAre(-2, -1, 0, 1, 2));
  EXPECT_THAT(
      (std::set{random_bits(1, {2, 3}), random_bits(1, {3, 2}), random_bits(2, {2, 3}), random_bits(1, {2})}),
      SizeIs(4));
}

TEST(Picture, TransformsTurnAnticlockwiseAndThenFlip) {
  const Frame frame{{"*..", "#-."}};
  EXPECT_THAT(transformed(frame, Transform::Rotate90).rows, ElementsAre("..", ".-", "*#"));
  EXPECT_THAT(transformed(frame, Transform::Flip).rows, ElementsAre("#-.", "*.."));
  EXPECT_THAT(transformed(frame, Transform::Mirror).rows, ElementsAre("..*", ".-#"));
}

Picture sparse_picture() {
  const int width = *rc::gen::inRange(1, 150);
  Frame frame{std::vector(*rc::gen::inRange(1, 5), std::string(width, kClearPixel))};
  for (std::string& row : frame.rows)
    for (int pixel = 0; pixel < 8; ++pixel)
      row[*rc::gen::resize(100, rc::gen::inRange(0, width))] = kMainPixel;
  return make_picture({"", {frame}}, 0, 0, Transform::None);
}

RC_GTEST_PROP(Picture, MasksAgreeWithATestOfEveryPixel, ()) {
  const Picture a = sparse_picture();
  const Picture b = sparse_picture();
  const Pixel corner{*rc::gen::inRange(-70, 70) + 3, *rc::gen::inRange(0, 3)};
  std::optional<Pixel> expected;
  for (int row = 0; row < a.height; ++row) {
    for (int column = 0; column < a.width && !expected; ++column)
      if (a.solid(column, row) && b.solid(column - corner.x, corner.y + row)) expected = Pixel{column, -row};
  }
  RC_ASSERT(first_common_pixel(a, {}, b, corner) == expected);
  RC_ASSERT(first_common_pixel(b, corner, a, {}) == expected);
}

}  // namespace
}  // namespace sortie::sim
