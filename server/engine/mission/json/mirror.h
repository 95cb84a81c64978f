// The mirror image of what stands on a map: as far from the right edge as the original is from the left,
// facing the other way, and of the facing side.
#pragma once

#include <map>
#include <string>

#include "sim/mission/mission.h"

namespace sortie::mission {

class Mirror {
 public:
  // Takes the map's width and the size of each kind as they are now.
  explicit Mirror(const sim::Mission& mission);

  [[nodiscard]] sim::Runway image_of(sim::Runway runway) const;
  [[nodiscard]] sim::Placement image_of(sim::Placement thing) const;
  [[nodiscard]] sim::Wall image_of(sim::Wall wall) const;
  [[nodiscard]] sim::Pool image_of(const sim::Pool& pool) const;
  [[nodiscard]] sim::Zone image_of(sim::Zone zone) const;

 private:
  struct Widths {
    int upright = 0;
    int turned = 0;  // By a quarter.
  };

  // Zero for a kind that does not exist, which validation goes on to report.
  [[nodiscard]] Widths widths_of(const std::string& kind) const;
  // Where the left edge of something `width` wide is in the mirror.
  [[nodiscard]] int across(int x, int width) const { return map_width_ - width - x; }
  void move_across(auto& item, int width, int territory_width) const;

  int map_width_;
  std::map<std::string, Widths> kinds_;
};

}  // namespace sortie::mission
