// A set of the map's columns in one word. It may claim a column that was never added, but never misses one.
#pragma once

#include <bit>
#include <cstdint>

namespace sortie::sim {

class ColumnFilter {
 public:
  constexpr void add(int column) { strips_ |= std::rotl(std::uint64_t{1}, column >> kStripBits); }

  // No more than `reach` columns from this one.
  [[nodiscard]] constexpr bool may_have_any(int column, int reach) const {
    const int first = (column - reach) >> kStripBits;
    const int last = (column + reach) >> kStripBits;
    return strips_ != 0 && std::countr_zero(std::rotr(strips_, first)) <= last - first;
  }

 private:
  static constexpr int kStripBits = 6;

  std::uint64_t strips_ = 0;  // A bit for each strip of columns. They repeat along the map.
};

}  // namespace sortie::sim
