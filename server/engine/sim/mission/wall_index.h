// Finds the walls near an area: a bounding volume hierarchy over a mission's walls, which never move.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sim/core/geometry.h"
#include "sim/mission/mission.h"

namespace sortie::sim {

constexpr Box box_around(const Wall& wall) {
  return {std::min(wall.x1, wall.x2), std::min(wall.y1, wall.y2), std::max(wall.x1, wall.x2),
          std::max(wall.y1, wall.y2)};
}

class WallIndex {
 public:
  WallIndex() = default;
  explicit WallIndex(const std::vector<Wall>& walls);

  // The altitude of the highest end of any wall, or 0.
  [[nodiscard]] int top() const { return top_; }

  // Whether `test(wall)` holds for any wall whose box overlaps the area, broken or not. Walls are given by
  // their place in the mission, in no particular order.
  bool any_near(const Box& area, auto&& test) const {
    for (const Node *node = nodes_.data(), *end = node + nodes_.size(); node != end; ++node)
      if (!node->box.overlaps(area))
        node += node->descendants;
      else if (node->wall != kNone && test(node->wall))
        return true;
    return false;
  }

  void for_each_near(const Box& area, auto&& visit) const {
    any_near(area, [&](int wall) { return visit(wall), false; });
  }

 private:
  // A wall, or a group of the nodes that follow it.
  struct Node {
    Box box;
    int wall = kNone;
    int descendants = 0;
  };

  void add_group(std::span<Node> leaves);

  std::vector<Node> nodes_;
  int top_ = 0;
};

}  // namespace sortie::sim
