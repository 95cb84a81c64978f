// How closely things, or walls, can be packed along a map. Altitude is left out, which errs on the safe side.
#pragma once

#include <algorithm>
#include <vector>

namespace sortie::mission {

class Crowding {
 public:
  explicit Crowding(int map_width) : starts_(map_width / kBinColumns + 1), ends_(starts_.size()) {}

  // Something that may be anywhere from one column to another.
  void add(int left, int right) {
    ++starts_[bin_of(left)];
    ++ends_[bin_of(right)];
  }

  // The most that reach into any stretch of so many columns.
  [[nodiscard]] double most_within(int columns) const {
    const int bins = columns / kBinColumns + 1;
    int within = 0;
    int most = 0;
    for (int bin = 0; bin < std::ssize(starts_); ++bin) {
      within += starts_[bin] - (bin < bins ? 0 : ends_[bin - bins]);
      most = std::max(most, within);
    }
    return most;
  }

 private:
  static constexpr int kBinColumns = 16;

  [[nodiscard]] int bin_of(int column) const {
    return std::clamp(column / kBinColumns, 0, static_cast<int>(starts_.size()) - 1);
  }

  std::vector<int> starts_;
  std::vector<int> ends_;
};

}  // namespace sortie::mission
