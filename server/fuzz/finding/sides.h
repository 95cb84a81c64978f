// A finding laid out for a reader: for each of its recordings, the order taken, what came of it, and what to
// point at in the picture.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fuzz/order/witness.h"

namespace sortie::fuzz {

// A thing or an explosion of the scene, under the name that the words use for it.
struct Label {
  std::string name;
  std::uint32_t thing = 0;  // its id in this side's recording; 0 for an explosion
  // Its centre before the tick.
  int x = 0;
  int y = 0;
  bool differs = false;  // an outcome speaks of it
  std::string blame;     // "of seat 2", if a seat answers for it and its name does not say so

  bool operator==(const Label&) const = default;
};

struct Side {
  std::string title;
  std::vector<std::string> order;    // only the steps that change places
  std::vector<std::string> outcome;  // only what the other side lacks, or what breaks the invariant
  std::vector<Label> labels;

  bool operator==(const Side&) const = default;
};

// The natural order first. There is no other for an invariant that one recording shows.
std::vector<Side> sides_of(const Scene& scene, const Witness& witness);

}  // namespace sortie::fuzz
