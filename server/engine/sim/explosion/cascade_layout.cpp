#include "sim/explosion/cascade_layout.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>

#include "sim/core/degrees.h"
#include "sim/core/random.h"

namespace sortie::sim {
namespace {

constexpr int kShortestPuffFrame = 10;  // milliseconds
constexpr int kLongestPuffFrame = 1000;
constexpr int kSpinSpreadPercent = 20;
// An L-system's word may grow to this many symbols, and this many more for each node allowed.
constexpr std::size_t kSpareSymbols = 1024;
constexpr std::size_t kSymbolsPerNode = 32;

enum class PuffDraw : std::uint8_t { Prune, Heading, ShiftX, ShiftY, Scale, Rate, Rotation, Spin, Clockwise };

int draw_for_puff(int low, int high, std::uint32_t seed, int node, PuffDraw purpose) {
  return random_between(low, high, seed, {node, static_cast<int>(purpose)});
}

// A node of the tree, before it has a place, a size or a spin. Parents come before their children.
struct TreeNode {
  int parent = kNone;
  int level = 1;
  int heading = 0;  // degrees, from its parent
};

bool is_pruned(const CascadeOptions& options, std::uint32_t seed, int node) {
  return options.prune_percent > 0 &&
         draw_for_puff(0, 99, seed, node, PuffDraw::Prune) < options.prune_percent;
}

// Rounded up, so that a tree reaches its depth.
int children_at(const CascadeOptions& options, int level) {
  if (level >= options.depth || options.children == 0) return 0;
  switch (options.falloff) {
    case Falloff::None:
      return options.children;
    case Falloff::Linear:
      return (options.children * (options.depth - level) - 1) / (options.depth - 1) + 1;
    case Falloff::Exponential:
      return static_cast<int>(std::int64_t{options.children - 1} >> (level - 1)) + 1;
  }
  return 0;
}

std::vector<TreeNode> grow_random_tree(const CascadeOptions& options, std::uint32_t seed) {
  std::vector<TreeNode> tree(1);
  int tried = 0;
  for (int parent = 0; parent < std::ssize(tree); ++parent) {
    const int level = tree[parent].level;
    for (int left = children_at(options, level); left > 0 && std::ssize(tree) < options.max_nodes; --left) {
      if (!is_pruned(options, seed, ++tried)) {
        tree.push_back(
            {parent, level + 1, draw_for_puff(0, kDegreesInTurn - 1, seed, tried, PuffDraw::Heading)});
      }
    }
  }
  return tree;
}

// Rewrites once for each level after the first. When the word is full, what is left of it stays as it is.
std::string expand_axiom(const CascadeOptions& options) {
  std::array<const std::string*, 256> rules{};
  for (const Rewrite& rule : options.rules)
    if (!rule.symbol.empty()) rules[static_cast<unsigned char>(rule.symbol.front())] = &rule.becomes;
  const std::size_t room = kSpareSymbols + kSymbolsPerNode * static_cast<std::size_t>(options.max_nodes);
  std::string word = options.axiom;
  bool full = false;
  for (int level = 1; level < options.depth && !full; ++level) {
    std::string next;
    for (const char symbol : word) {
      const std::string* becomes = rules[static_cast<unsigned char>(symbol)];
      full = full || next.size() > room;
      next += becomes == nullptr || full ? std::string_view(&symbol, 1) : std::string_view(*becomes);
    }
    word = std::move(next);
  }
  return word;
}

std::vector<TreeNode> walk_turtle(const CascadeOptions& options, std::uint32_t seed, std::string_view word) {
  struct Turtle {
    int node = 0;  // kNone on a branch that is left out
    int heading = kDegreesInTurn / 4;
  };
  std::vector<TreeNode> tree(1);
  std::vector<Turtle> forks;
  Turtle turtle;
  int tried = 0;
  for (const char symbol : word) {
    if (symbol == 'F' && turtle.node != kNone) {
      const int level = tree[turtle.node].level + 1;
      if (level > options.depth || is_pruned(options, seed, ++tried)) {
        turtle.node = kNone;
      } else {
        tree.push_back({turtle.node, level, turtle.heading});
        turtle.node = static_cast<int>(tree.size()) - 1;
      }
    } else if (symbol == '+' || symbol == '-') {
      turtle.heading = (turtle.heading + (symbol == '+' ? options.angle : -options.angle)) % kDegreesInTurn;
    } else if (symbol == '[') {
      forks.push_back(turtle);
    } else if (symbol == ']' && !forks.empty()) {
      turtle = forks.back();
      forks.pop_back();
    }
  }
  return tree;
}

// A turtle finishes one branch before the next. The cap must cut the deepest level, not the last branch.
std::vector<TreeNode> shallowest_nodes(const std::vector<TreeNode>& tree, int most) {
  std::vector<int> order(tree.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int node) { return std::pair(tree[node].level, node); });
  order.resize(std::min(order.size(), static_cast<std::size_t>(most)));

  std::vector<int> new_index(tree.size());
  std::vector<TreeNode> kept;
  for (const int index : order) {
    TreeNode node = tree[index];
    node.parent = node.parent == kNone ? kNone : new_index[node.parent];
    new_index[index] = static_cast<int>(kept.size());
    kept.push_back(node);
  }
  return kept;
}

// What a node hands down to its children, free of its own noise in scale and rate. All in 65,536ths.
struct Inherited {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t scale = Fixed::kOne;
  std::int64_t frame_milliseconds = 0;
};

// Halves go away from zero, which keeps a symmetric figure symmetric.
int nearest_whole(std::int64_t value) {
  return sign(value) * static_cast<int>((magnitude(value) + Fixed::kOne / 2) / Fixed::kOne);
}

std::int64_t noise_of(std::int64_t value, int percent, std::uint32_t seed, int node, PuffDraw purpose) {
  return percent == 0 ? 0 : value * draw_for_puff(-percent, percent, seed, node, purpose) / 100;
}

std::int64_t playable_frame(std::int64_t milliseconds) {
  return std::clamp<std::int64_t>(milliseconds, Fixed::of(kShortestPuffFrame).raw,
                                  Fixed::of(kLongestPuffFrame).raw);
}

Inherited descend_from(const Inherited& parent, const CascadeOptions& options, std::uint32_t seed, int node,
                       int heading) {
  const std::int64_t step = options.step * parent.scale;
  const auto stride = [&](Fixed share, PuffDraw shift) {
    return step * share.raw / Fixed::kOne + noise_of(step, options.position_noise, seed, node, shift);
  };
  return {.x = parent.x + stride(cosine_of_degrees(heading), PuffDraw::ShiftX),
          .y = parent.y + stride(sine_of_degrees(heading), PuffDraw::ShiftY),
          .scale = parent.scale * options.scale_percent / 100,
          .frame_milliseconds = playable_frame(parent.frame_milliseconds * 100 / options.rate_percent)};
}

Puff make_puff(const CascadeOptions& options, std::uint32_t seed, int node, const TreeNode& tree_node,
               const Inherited& inherited) {
  const std::int64_t scale =
      inherited.scale + noise_of(inherited.scale, options.scale_noise, seed, node, PuffDraw::Scale);
  const std::int64_t rate_percent = 100 + noise_of(100, options.rate_noise, seed, node, PuffDraw::Rate);
  const int spin =
      draw_for_puff(100 - kSpinSpreadPercent, 100 + kSpinSpreadPercent, seed, node, PuffDraw::Spin);
  return {
      .parent = tree_node.parent,
      .level = tree_node.level,
      .offset = {nearest_whole(inherited.x), nearest_whole(inherited.y)},
      .scale_percent = nearest_whole(scale * 100),
      .frame_milliseconds = nearest_whole(playable_frame(inherited.frame_milliseconds * 100 / rate_percent)),
      .rotation = draw_for_puff(0, kDegreesInTurn - 1, seed, node, PuffDraw::Rotation),
      .spin_percent = draw_for_puff(0, 1, seed, node, PuffDraw::Clockwise) == 0 ? spin : -spin};
}

}  // namespace

std::vector<Puff> cascade_layout(const CascadeOptions& options, std::uint32_t seed) {
  const std::vector<TreeNode> tree =
      options.layout == Layout::RandomTree
          ? grow_random_tree(options, seed)
          : shallowest_nodes(walk_turtle(options, seed, expand_axiom(options)), options.max_nodes);
  std::vector<Inherited> inherited;
  std::vector<Puff> puffs;
  for (const TreeNode& tree_node : tree) {
    const int node = static_cast<int>(puffs.size());
    inherited.push_back(
        tree_node.parent == kNone
            ? Inherited{.frame_milliseconds = Fixed::of(options.frame_milliseconds).raw}
            : descend_from(inherited[tree_node.parent], options, seed, node, tree_node.heading));
    puffs.push_back(make_puff(options, seed, node, tree_node, inherited.back()));
  }
  return puffs;
}

std::optional<PuffPose> puff_pose(const CascadeOptions& options, const Puff& puff, Pixel wind,
                                  int milliseconds) {
  const int age = milliseconds - puff_start_tick(options, puff) * kTickMilliseconds;
  const int frame = age / puff.frame_milliseconds;
  if (age < 0 || frame >= options.frames) return std::nullopt;

  std::int64_t blown = 1;
  std::int64_t whole_life = 1;
  for (int power = 0; power < options.wind_exponent; ++power) {
    blown *= frame;
    whole_life *= options.frames;
  }
  const auto drift = [&](int pixels) { return static_cast<int>(pixels * blown / whole_life); };

  // The spin doubles over the puff's life: on frame f it is (1 + f / frames) times the first. This is its
  // sum.
  const int turned =
      options.spin * puff.spin_percent * frame * (2 * options.frames + frame - 1) / (200 * options.frames);
  return PuffPose{.frame = frame,
                  .offset = {puff.offset.x + drift(wind.x), puff.offset.y + drift(wind.y)},
                  .rotation = floor_mod(puff.rotation + turned, kDegreesInTurn)};
}

}  // namespace sortie::sim
