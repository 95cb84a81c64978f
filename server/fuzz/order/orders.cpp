#include "fuzz/order/orders.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace sortie::fuzz {
namespace {

// Stands for all the orders that are the same: the one in which no member could pass, by harmless swaps,
// ahead of one that naturally comes after it.
Order normal_form(const Group& group, const Order& order) {
  if (group.links.empty()) return order;
  Order normal;
  normal.reserve(order.size());
  for (const int member : order) {
    auto place = normal.end();
    for (auto ahead = normal.end(); ahead != normal.begin() && !group.linked(*(ahead - 1), member);) {
      --ahead;
      place = *ahead > member ? ahead : place;
    }
    normal.insert(place, member);
  }
  return normal;
}

Order with_member_moved(Order order, int from, int to) {
  const int member = order[from];
  order.erase(order.begin() + from);
  order.insert(order.begin() + to, member);
  return order;
}

Order shuffled(Order order, Rng& rng) {
  for (int place = static_cast<int>(order.size()) - 1; place > 0; --place)
    std::swap(order[place], order[rng.between(0, place)]);
  return order;
}

}  // namespace

Order natural_order(int size) {
  Order order(size);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

std::vector<Order> all_orders(const Group& group) {
  std::vector<Order> orders;
  Order order = natural_order(group.size());
  while (std::ranges::next_permutation(order).found)
    if (normal_form(group, order) == order) orders.push_back(order);
  return orders;
}

std::vector<Order> sampled_orders(const Group& group, int count, Rng rng) {
  const Order natural = natural_order(group.size());
  const Order neighbours = shuffled(natural_order(group.size() - 1), rng);
  std::set<Order> seen{natural};
  std::vector<Order> orders;
  const auto offer = [&](const Order& order) {
    Order normal = normal_form(group, order);
    if (std::ssize(orders) < count && seen.insert(normal).second) orders.push_back(std::move(normal));
  };

  offer(Order(natural.rbegin(), natural.rend()));
  for (int turn = 0; turn < count && std::ssize(orders) < count; ++turn) {
    if (turn < std::ssize(neighbours))
      offer(with_member_moved(natural, neighbours[turn], neighbours[turn] + 1));
    const int from = rng.below(natural.size());
    offer(with_member_moved(natural, from, rng.below(natural.size())));
    offer(shuffled(natural, rng));
  }
  return orders;
}

}  // namespace sortie::fuzz
