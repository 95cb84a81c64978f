// Adds up like pieces of work, as far as a limit lets them be done, and remembers which cost most.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <string_view>
#include <vector>

namespace sortie::mission {

struct Charge {
  std::string_view name;  // of a kind or an explosion
  double count = 0;
  double each = 0;  // instructions
  double work = 1;  // what each counts against the limit
};

struct Bill {
  double instructions = 0;
  Charge largest;
};

// The worst is that the limit is spent on what costs most for its work.
inline Bill add_up(std::vector<Charge> charges, double limit = std::numeric_limits<double>::max()) {
  std::ranges::sort(charges, std::greater{}, [](const Charge& one) { return one.each / one.work; });
  Bill bill;
  for (Charge& charge : charges) {
    charge.count = std::clamp(limit / charge.work, 0.0, charge.count);
    limit -= charge.count * charge.work;
    bill.instructions += charge.count * charge.each;
    if (charge.count * charge.each > bill.largest.count * bill.largest.each) bill.largest = charge;
  }
  return bill;
}

}  // namespace sortie::mission
