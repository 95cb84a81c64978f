#include "sim/mission/wall_index.h"

#include <utility>

namespace sortie::sim {

WallIndex::WallIndex(const std::vector<Wall>& walls) {
  std::vector<Node> leaves;
  for (int wall = 0; wall < std::ssize(walls); ++wall) {
    leaves.push_back({box_around(walls[wall]), wall});
    top_ = std::max(top_, leaves.back().box.top);
  }
  if (!leaves.empty()) add_group(leaves);
}

// Halves the group across its longer side, until few enough are left to test one by one.
void WallIndex::add_group(std::span<Node> leaves) {
  constexpr std::size_t kFewWalls = 8;
  Box all = leaves[0].box;
  for (const Node& leaf : leaves) {
    all = {std::min(all.left, leaf.box.left), std::min(all.bottom, leaf.box.bottom),
           std::max(all.right, leaf.box.right), std::max(all.top, leaf.box.top)};
  }
  const std::size_t group = nodes_.size();
  nodes_.push_back({all});
  if (leaves.size() <= kFewWalls) {
    nodes_.insert(nodes_.end(), leaves.begin(), leaves.end());
  } else {
    const bool wide = all.right - all.left >= all.top - all.bottom;
    std::ranges::sort(leaves, {}, [&](const Node& leaf) {
      return std::pair(wide ? leaf.box.left + leaf.box.right : leaf.box.bottom + leaf.box.top, leaf.wall);
    });
    add_group(leaves.first(leaves.size() / 2));
    add_group(leaves.subspan(leaves.size() / 2));
  }
  nodes_[group].descendants = static_cast<int>(nodes_.size() - group - 1);
}

}  // namespace sortie::sim
