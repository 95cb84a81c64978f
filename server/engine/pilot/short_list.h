// A list that needs no heap, and costs nothing to make. One that is given more than it can hold reads as
// empty: which of them it kept would depend on their order.
#pragma once

#include <algorithm>

namespace sortie::pilot {

template <typename Item, int kCapacity>
class ShortList {
 public:
  ShortList() {}  // `= default` would be deleted, because of the union.

  // The new item, to be filled in.
  Item& add() { return items_[std::min(given_++, kCapacity - 1)]; }

  [[nodiscard]] int size() const { return given_ <= kCapacity ? given_ : 0; }
  [[nodiscard]] const Item* begin() const { return items_; }
  [[nodiscard]] const Item* end() const { return items_ + size(); }

 private:
  int given_ = 0;
  union {
    Item items_[kCapacity];
  };
};

}  // namespace sortie::pilot
