// The orders of a group that are worth a try. Two orders are the same if they differ only by swaps of members
// that are independent; each list here has no two that are, and none that is the same as the natural one.
#pragma once

#include <vector>

#include "fuzz/core/rng.h"
#include "fuzz/order/dependence.h"

namespace sortie::fuzz {

// A permutation of a group's members: the one that naturally comes at place order[i] comes at place i.
using Order = std::vector<int>;

Order natural_order(int size);

std::vector<Order> all_orders(const Group& group);

// At most `count`: the reverse order, then by turns a swap of neighbours, one member moved, and a shuffle.
std::vector<Order> sampled_orders(const Group& group, int count, Rng rng);

}  // namespace sortie::fuzz
