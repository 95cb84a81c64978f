#include "sim/explosion/burst_layout.h"

#include <map>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace sortie::sim {
namespace {

constexpr BurstStart kBurstAt{.origin = {500, 300}, .seed = 7};

// All that a burst reads of a world: its ground and its walls.
World burst_backdrop(int ground, std::vector<Wall> walls) {
  auto stage = std::make_shared<Stage>();
  stage->width = 1000;
  stage->highest_ground = ground;
  stage->has_walls = !walls.empty();
  stage->walls = WallIndex(walls);
  stage->setup.mission.walls = std::move(walls);
  World world;
  world.ground.assign(stage->width, static_cast<std::int16_t>(ground));
  world.stage = std::move(stage);
  return world;
}

std::vector<BurstFrame> burst_frames(const BurstOptions& options, const BurstStart& start = kBurstAt,
                                     const World& world = {}) {
  std::vector<BurstFrame> frames(burst_frame_count(options));
  for (int frame = 0; frame < std::ssize(frames); ++frame)
    frames[frame] = burst_frame(world, options, start, frame);
  return frames;
}

BurstOptions any_burst() {
  return {.radius = *rc::gen::inRange(0, 6),
          .cell = *rc::gen::inRange(1, 33),
          .shape = *rc::gen::element(Shape::Square, Shape::Diamond, Shape::Circle),
          .milliseconds = *rc::gen::inRange(1, 60'001),
          .bolt_x = *rc::gen::inRange(-64, 65),
          .bolt_y = *rc::gen::inRange(-64, 65)};
}

TEST(BurstLayout, GrowsToItsRadiusAndShrinksAgainInAQuarterOfASecond) {
  std::vector<int> extents;
  for (const BurstFrame& frame : burst_frames({.radius = 5})) {
    extents.push_back(frame.extent);
    EXPECT_EQ(frame.end_milliseconds - frame.start_milliseconds, 25);
  }
  EXPECT_THAT(extents, testing::ElementsAre(1, 2, 3, 4, 5, 5, 4, 3, 2, 1));
}

TEST(BurstLayout, EachShapeHasItsOwnCells) {
  const auto widest = [](Shape shape) {
    return burst_frames({.radius = 3, .shape = shape, .outward_percent = 100})[2].cells.size();
  };
  EXPECT_EQ(widest(Shape::Square), 49U);
  EXPECT_EQ(widest(Shape::Diamond), 25U);
  EXPECT_EQ(widest(Shape::Circle), 29U);
}

TEST(BurstLayout, CellsAreLitByTheOddsAndInEvenColoursAndGlyphs) {
  const BurstOptions options{.radius = 32, .shape = Shape::Square, .glyphs = "*#"};
  const std::vector<BurstFrame> frames = burst_frames(options);
  std::array<double, 2> lit{};
  double considered = 0;
  std::map<Flame, double> colours;
  double stars = 0;
  for (int frame = 0; frame < std::ssize(frames); ++frame) {
    considered += (2 * frames[frame].extent + 1) * (2 * frames[frame].extent + 1) / 2.0;
    for (const BurstCell& cell : frames[frame].cells) {
      ++lit[frame / options.radius];
      ++colours[cell.colour];
      stars += cell.glyph == '*' ? 1 : 0;
    }
  }
  EXPECT_NEAR(lit[0] / considered, 0.65, 0.01);
  EXPECT_NEAR(lit[1] / considered, 0.25, 0.01);
  for (const Flame colour : {Flame::Yellow, Flame::Orange, Flame::Red})
    EXPECT_NEAR(colours[colour] / (lit[0] + lit[1]), 1.0 / 3, 0.01);
  EXPECT_NEAR(stars / (lit[0] + lit[1]), 0.5, 0.01);
}

TEST(BurstLayout, TheSeedAloneDecidesTheCells) {
  EXPECT_EQ(burst_frames({}), burst_frames({}));
  EXPECT_NE(burst_frames({}), burst_frames({}, {.origin = kBurstAt.origin, .seed = 8}));
}

TEST(BurstLayout, GroundAndWallsHideCellsOnlyWhenOccluded) {
  const World world = burst_backdrop(290, {{.x1 = 510, .y1 = 0, .x2 = 510, .y2 = 500}});
  const auto lit = [&](bool occluded) {
    const BurstOptions options{.shape = Shape::Square, .outward_percent = 100, .occluded = occluded};
    Box bounds = Box::around(kBurstAt.origin, 0);
    for (const BurstCell& cell : burst_frame(world, options, kBurstAt, 3).cells) {
      bounds.right = std::max(bounds.right, cell.centre.x);
      bounds.bottom = std::min(bounds.bottom, cell.centre.y);
    }
    return Pixel{bounds.right, bounds.bottom};
  };
  EXPECT_EQ(lit(false), (Pixel{532, 268}));
  EXPECT_EQ(lit(true), (Pixel{508, 292}));
}

RC_GTEST_PROP(BurstLayout, FramesFollowEachOtherWithoutAGap, ()) {
  const BurstOptions options = any_burst();
  int time = 0;
  for (const BurstFrame& frame : burst_frames(options)) {
    RC_ASSERT(frame.start_milliseconds == time);
    RC_ASSERT(burst_extent_before(options, time + 1) >= frame.extent);
    time = frame.end_milliseconds;
  }
  RC_ASSERT(time == burst_milliseconds(options));
}

RC_GTEST_PROP(BurstLayout, TheBoltFliesCellByCellAndTheBurstWaitsForIt, (bool faces_left)) {
  const BurstOptions options = any_burst();
  const BurstStart start{.origin = {40, 50}, .faces_left = faces_left};
  Pixel at = start.origin;
  for (const BurstFrame& frame : burst_frames(options, start)) {
    if (frame.extent == 0) {
      RC_ASSERT(frame.cells.size() == 1U);
      const Pixel next = frame.cells.front().centre;
      RC_ASSERT(std::max(magnitude(next.x - at.x), magnitude(next.y - at.y)) == options.cell);
      RC_ASSERT(burst_extent_before(options, frame.end_milliseconds) == 0);
      at = next;
    }
  }
  RC_ASSERT(at.x == 40 + (faces_left ? -1 : 1) * options.bolt_x * options.cell);
  RC_ASSERT(at.y == 50 + options.bolt_y * options.cell);
  RC_ASSERT(at == burst_centre(options, start));
}

RC_GTEST_PROP(BurstLayout, ItReachesExactlyWhatOverlapsACellOfTheExtent, ()) {
  BurstOptions options = any_burst();
  options.radius += 1;
  options.outward_percent = 100;
  const Pixel centre = burst_centre(options, kBurstAt);
  const int span = (options.radius + 1) * options.cell;
  const Box box =
      Box::around({centre.x + *rc::gen::inRange(-span, span), centre.y + *rc::gen::inRange(-span, span)},
                  *rc::gen::inRange(0, 9));
  const BurstFrame widest =
      burst_frame({}, options, kBurstAt, burst_frame_count(options) - options.radius - 1);
  const bool overlaps = std::ranges::any_of(widest.cells, [&](const BurstCell& cell) {
    const Pixel low{cell.centre.x - options.cell / 2, cell.centre.y - options.cell / 2};
    return box.overlaps({low.x, low.y, low.x + options.cell - 1, low.y + options.cell - 1});
  });
  RC_ASSERT(burst_reaches(options, centre, options.radius, box) == overlaps);
  RC_ASSERT(!burst_reaches(options, centre, 0, box));
}

}  // namespace
}  // namespace sortie::sim
