#include "sim/explosion/cascade_layout.h"

#include <cmath>
#include <numbers>
#include <set>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "sim/core/degrees.h"

namespace sortie::sim {
namespace {

using testing::ElementsAre;

CascadeOptions l_system(int depth, std::string becomes) {
  return {.layout = Layout::LSystem, .depth = depth, .rules = {{"A", std::move(becomes)}}};
}

std::vector<int> puffs_by_level(const CascadeOptions& options, std::uint32_t seed = 1) {
  std::vector<int> counts;
  for (const Puff& puff : cascade_layout(options, seed)) {
    counts.resize(puff.level);
    ++counts.back();
  }
  return counts;
}

TEST(Degrees, TheTableHoldsTheNearestValues) {
  for (int degrees = -360; degrees <= 720; ++degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    EXPECT_EQ(sine_of_degrees(degrees).raw, std::lround(std::sin(radians) * Fixed::kOne)) << degrees;
    EXPECT_EQ(cosine_of_degrees(degrees).raw, std::lround(std::cos(radians) * Fixed::kOne)) << degrees;
  }
}

TEST(CascadeLayout, ChildrenFallOffWithDepth) {
  const auto counts = [](Falloff falloff) {
    return puffs_by_level({.depth = 4, .max_nodes = 4096, .children = 8, .falloff = falloff});
  };
  EXPECT_THAT(counts(Falloff::None), ElementsAre(1, 8, 8 * 8, 8 * 8 * 8));
  EXPECT_THAT(counts(Falloff::Linear), ElementsAre(1, 8, 8 * 6, 8 * 6 * 3));
  EXPECT_THAT(counts(Falloff::Exponential), ElementsAre(1, 8, 8 * 4, 8 * 4 * 2));
}

TEST(CascadeLayout, EachLevelIsLaterSmallerNearerAndFaster) {
  const CascadeOptions options{.depth = 4, .scale_percent = 50, .rate_percent = 200, .step = 80};
  const std::vector<Puff> puffs = cascade_layout(options, 3);
  for (const Puff& puff : puffs) {
    EXPECT_EQ(puff_start_tick(options, puff), 2 * (puff.level - 1));
    EXPECT_NEAR(puff.scale_percent, 200.0 / (1 << puff.level), 0.5);
    EXPECT_NEAR(puff.frame_milliseconds, 200.0 / (1 << puff.level), 0.5);
    if (puff.parent != kNone) {
      const Pixel from = puffs[puff.parent].offset;
      EXPECT_NEAR(std::hypot(puff.offset.x - from.x, puff.offset.y - from.y), 320 >> puff.level, 1.5);
    }
  }
}

TEST(CascadeLayout, TheTurtleStartsUpwardsAndTurnsAnticlockwiseOnPlus) {
  CascadeOptions options = l_system(3, "F[+A][-A]");
  options.angle = 90;
  options.scale_percent = 50;
  std::vector<Pixel> offsets;
  for (const Puff& puff : cascade_layout(options, 0)) offsets.push_back(puff.offset);
  EXPECT_THAT(offsets, ElementsAre(Pixel{0, 0}, Pixel{0, 24}, Pixel{-12, 24}, Pixel{12, 24}));
}

TEST(CascadeLayout, AnLSystemThatDoublesForSixtyLevelsStopsAtTheCapWithWholeLevelsFirst) {
  EXPECT_THAT(puffs_by_level(l_system(60, "[+FA][-FA]")), ElementsAre(1, 2, 4, 8, 16, 32, 64, 1));
}

TEST(CascadeLayout, AnLSystemThatNeverDrawsLeavesTheFirstPuff) {
  for (const char* becomes : {"AA", "[[A[A", "]]A]A", "", "A"}) {
    CascadeOptions options = l_system(64, becomes);
    options.max_nodes = 4096;
    EXPECT_THAT(puffs_by_level(options), ElementsAre(1)) << becomes;
  }
}

TEST(CascadeLayout, AnglesRotationsAndPruningAreEven) {
  constexpr int kTrees = 400;
  std::array<double, 4> headings{};
  std::array<double, 4> rotations{};
  double children = 0;
  std::set<int> spins;
  for (int seed = 0; seed < kTrees; ++seed) {
    for (const Puff& puff :
         cascade_layout({.depth = 2, .step = 256, .children = 32, .prune_percent = 25}, seed)) {
      if (puff.level == 2) {
        ++children;
        ++headings[(puff.offset.x > 0 ? 1 : 0) + (puff.offset.y > 0 ? 2 : 0)];
        ++rotations[puff.rotation / 90];
        spins.insert(magnitude(puff.spin_percent));
      }
    }
  }
  EXPECT_NEAR(children / (32 * kTrees), 0.75, 0.02);
  for (int quarter = 0; quarter < 4; ++quarter) {
    EXPECT_NEAR(headings[quarter] / children, 0.25, 0.02);
    EXPECT_NEAR(rotations[quarter] / children, 0.25, 0.02);
  }
  EXPECT_EQ(*spins.begin(), 80);
  EXPECT_EQ(*spins.rbegin(), 120);
}

TEST(CascadeLayout, NoiseFillsItsRangeAndNoMore) {
  CascadeOptions options = l_system(2, "F");
  options.step = options.scale_percent = 100;
  options.position_noise = options.scale_noise = 10;
  options.rate_noise = 25;
  std::set<int> across;
  std::set<int> scales;
  std::set<int> frames;
  for (int seed = 0; seed < 600; ++seed) {
    const Puff puff = cascade_layout(options, seed).back();
    across.insert(puff.offset.x);
    scales.insert(puff.scale_percent);
    frames.insert(puff.frame_milliseconds);
  }
  const auto ends = [](const std::set<int>& values) { return std::pair(*values.begin(), *values.rbegin()); };
  EXPECT_EQ(ends(across), std::pair(-10, 10));
  EXPECT_EQ(ends(scales), std::pair(90, 110));
  EXPECT_EQ(ends(frames), std::pair(80, 133));
}

TEST(CascadeLayout, APuffPlaysItsFramesDriftingWithTheWindAndSpinningEverFaster) {
  CascadeOptions options{.frames = 4, .spin = 8};
  const Puff puff{.level = 2, .frame_milliseconds = 100, .rotation = 350, .spin_percent = 100};
  const auto over_its_life = [&](auto read) {
    std::vector<int> values;
    for (int milliseconds = 0; milliseconds < 1000; milliseconds += 100)
      if (const auto pose = puff_pose(options, puff, {64, -32}, milliseconds))
        values.push_back(read(*pose, milliseconds));
    return values;
  };
  EXPECT_THAT(over_its_life([](PuffPose, int time) { return time; }), ElementsAre(200, 300, 400, 500));
  EXPECT_THAT(over_its_life([](PuffPose pose, int) { return pose.rotation; }), ElementsAre(350, 358, 8, 20));
  EXPECT_THAT(over_its_life([](PuffPose pose, int) { return pose.offset.y; }), ElementsAre(0, -8, -16, -24));
  options.wind_exponent = 2;
  EXPECT_THAT(over_its_life([](PuffPose pose, int) { return pose.offset.x; }), ElementsAre(0, 4, 16, 36));
}

RC_GTEST_PROP(CascadeLayout, WithoutNoiseASymmetricRuleGivesASymmetricFigure, (std::uint32_t seed)) {
  CascadeOptions options = l_system(*rc::gen::inRange(1, 6), "F[+A][-A][++FA][--FA]");
  options.max_nodes = 512;
  options.angle = *rc::gen::inRange(0, 361);
  options.step = *rc::gen::inRange(0, 257);
  std::multiset<Pixel> figure;
  std::multiset<Pixel> mirrored;
  for (const Puff& puff : cascade_layout(options, seed)) {
    figure.insert(puff.offset);
    mirrored.insert({-puff.offset.x, puff.offset.y});
  }
  RC_ASSERT(figure == mirrored);
}

RC_GTEST_PROP(CascadeLayout, AnyOptionsGiveOneBoundedTreeLevelByLevel,
              (std::uint32_t seed, bool random_tree)) {
  CascadeOptions options = l_system(
      *rc::gen::inRange(1, 65), *rc::gen::container<std::string>(rc::gen::elementOf(std::string("AF+-[]"))));
  options.layout = random_tree ? Layout::RandomTree : Layout::LSystem;
  options.max_nodes = *rc::gen::inRange(1, 100);
  options.children = *rc::gen::inRange(0, 33);
  options.rate_percent = *rc::gen::inRange(25, 401);
  options.scale_noise = options.rate_noise = options.prune_percent = *rc::gen::inRange(0, 91);

  const std::vector<Puff> puffs = cascade_layout(options, seed);
  RC_ASSERT(puffs == cascade_layout(options, seed));
  RC_ASSERT(std::ssize(puffs) <= options.max_nodes);
  RC_ASSERT(std::ranges::is_sorted(puffs, {}, &Puff::level));
  RC_ASSERT(puffs.back().level <= options.depth);
  for (const Puff& puff : puffs) {
    RC_ASSERT(puff.level == (puff.parent == kNone ? 1 : puffs[puff.parent].level + 1));
    RC_ASSERT(puff.scale_percent >= 0 && puff.scale_percent <= 200);
    RC_ASSERT(puff.frame_milliseconds >= 10 && puff.frame_milliseconds <= 1000);
  }
}

}  // namespace
}  // namespace sortie::sim
