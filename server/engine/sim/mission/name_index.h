// Finds a mission's sprites, kinds or explosions by name. Every thing placed names a kind, so a search from
// the top would let a small file cost seconds.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/ids.h"

namespace sortie::sim {

class NameIndex {
 public:
  NameIndex() = default;
  template <typename Named>
  explicit NameIndex(const std::vector<Named>& list) {
    for (int place = 0; place < std::ssize(list); ++place) places_.emplace(list[place].name, place);
  }

  // The place in the list of the first with this name, or kNone.
  [[nodiscard]] int find(std::string_view name) const {
    const auto found = places_.find(name);
    return found == places_.end() ? kNone : found->second;
  }

 private:
  std::map<std::string, int, std::less<>> places_;
};

}  // namespace sortie::sim
