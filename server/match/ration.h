// Lets something be done once in each period, or several times at once by one who has saved up.
#pragma once

#include <algorithm>

#include "wire/terms.h"

namespace sortie::match {

class Ration {
 public:
  constexpr Ration(wire::Duration period, int burst) : period_(period), credit_((burst - 1) * period) {}

  // When `take` will next succeed.
  [[nodiscard]] wire::Time ready() const { return paid_until_ - credit_; }

  bool take(wire::Time now) {
    if (now < ready()) return false;
    paid_until_ = std::max(paid_until_, now) + period_;
    return true;
  }

 private:
  wire::Duration period_;
  wire::Duration credit_;
  wire::Time paid_until_;
};

}  // namespace sortie::match
