// The orders of one list that are worth a try, after partial-order reduction: two orders are equivalent if
// they differ only by swaps of neighbours that are independent, and only one of them is given.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

namespace orderfuzz {

// The item that naturally comes at position permutation[i] comes at position i.
using Permutation = std::vector<int>;

inline Permutation identity(int size) {
  Permutation permutation(static_cast<std::size_t>(size));
  std::iota(permutation.begin(), permutation.end(), 0);
  return permutation;
}

// SplitMix64. Unlike the standard distributions, it gives the same numbers with every compiler.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  // From 0 to `count` - 1.
  int below(int count) {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return static_cast<int>((bits ^ (bits >> 31)) % static_cast<std::uint64_t>(count));
  }

 private:
  std::uint64_t state_;
};

// Items of a list that are joined by a chain of dependences, and are independent of all its other items. Its
// permutations count its members from 0.
struct Group {
  std::vector<int> members;         // their positions in the list, rising
  std::vector<std::uint8_t> links;  // by pair of members; empty if all are dependent

  [[nodiscard]] int size() const { return static_cast<int>(members.size()); }
  [[nodiscard]] bool dependent(int one, int another) const {
    return links.empty() || links[one * members.size() + another] != 0;
  }

  // Writes a permutation of the group into one of the whole list.
  void apply(const Permutation& of_group, Permutation& of_list) const {
    for (int place = 0; place < size(); ++place) of_list[members[place]] = members[of_group[place]];
  }
};

// The connected components with two members or more. `dependent(i, j)` must be symmetric.
template <typename Dependent>
std::vector<Group> find_groups(int size, Dependent&& dependent) {
  std::vector<Group> groups;
  std::vector<int> loose = identity(size);
  while (!loose.empty()) {
    Group group{{loose.front()}, {}};
    loose.erase(loose.begin());
    for (int next = 0; next < group.size(); ++next) {
      std::size_t kept = 0;
      for (const int item : loose)
        if (dependent(group.members[next], item))
          group.members.push_back(item);
        else
          loose[kept++] = item;
      loose.resize(kept);
    }
    if (group.size() < 2) continue;
    std::sort(group.members.begin(), group.members.end());
    for (const int one : group.members)
      for (const int another : group.members)
        group.links.push_back(one == another || dependent(one, another));
    groups.push_back(std::move(group));
  }
  return groups;
}

namespace detail {

// Of equivalent orders, the normal form is the first in dictionary order. This is where `member` belongs in
// the normal form of `prefix` followed by it: ahead of the greater members that it can pass.
inline std::size_t normal_position(const Group& group, const Permutation& prefix, int member) {
  std::size_t position = prefix.size();
  for (std::size_t ahead = position; ahead > 0 && !group.dependent(prefix[ahead - 1], member); --ahead)
    if (prefix[ahead - 1] > member) position = ahead - 1;
  return position;
}

inline Permutation normal_form(const Group& group, const Permutation& permutation) {
  if (group.links.empty()) return permutation;
  Permutation normal;
  for (const int member : permutation)
    normal.insert(normal.begin() + static_cast<int>(normal_position(group, normal, member)), member);
  return normal;
}

// Appends the normal forms that start with `prefix`. Returns false once there are more than `limit`.
inline bool complete(const Group& group, Permutation& prefix, std::size_t limit,
                     std::vector<Permutation>& all) {
  if (prefix.size() == group.members.size()) all.push_back(prefix);
  for (int member = 0; member < group.size() && all.size() <= limit; ++member) {
    if (std::find(prefix.begin(), prefix.end(), member) == prefix.end() &&
        normal_position(group, prefix, member) == prefix.size()) {
      prefix.push_back(member);
      complete(group, prefix, limit, all);
      prefix.pop_back();
    }
  }
  return all.size() <= limit;
}

}  // namespace detail

// Every order, the natural one first. Empty if there are more than `limit`.
inline std::vector<Permutation> all_permutations(const Group& group, std::size_t limit = SIZE_MAX) {
  // The links of a spanning tree alone can be turned in 2^(size - 1) ways.
  std::size_t at_least = 1;
  for (int member = 1; member < group.size(); ++member, at_least *= 2)
    if (at_least > limit / 2) return {};
  std::vector<Permutation> all;
  Permutation prefix;
  if (!detail::complete(group, prefix, limit, all)) all.clear();
  return all;
}

// For a group with too many orders to try: at most 2n(n - 1) of them, the natural one first, among which any
// four members come in each of their orders. Each two lead in turn, and the rest follow forwards and
// backwards.
inline std::vector<Permutation> covering_permutations(const Group& group) {
  std::set<Permutation> all;
  for (int first = 0; first < group.size(); ++first) {
    for (int second = 0; second < group.size(); ++second) {
      if (first == second) continue;
      Permutation permutation{first, second};
      for (int member = 0; member < group.size(); ++member)
        if (member != first && member != second) permutation.push_back(member);
      all.insert(detail::normal_form(group, permutation));
      std::reverse(permutation.begin() + 2, permutation.end());
      all.insert(detail::normal_form(group, permutation));
    }
  }
  return {all.begin(), all.end()};
}

// Small changes find what a large one hides, and the other way round.
enum class Change { Reverse, SwapNeighbours, MoveOne, Shuffle };

// `size` is at least 2.
inline Permutation random_permutation(int size, Change change, Random& random) {
  Permutation permutation = identity(size);
  switch (change) {
    case Change::Reverse:
      std::reverse(permutation.begin(), permutation.end());
      break;
    case Change::SwapNeighbours: {
      const int first = random.below(size - 1);
      std::swap(permutation[first], permutation[first + 1]);
      break;
    }
    case Change::MoveOne: {
      const int member = random.below(size);
      // Rules favour the first and the last, so the ends get two moves in three.
      const int end = random.below(3);
      const int to = end == 2 ? random.below(size) : end * (size - 1);
      permutation.erase(permutation.begin() + member);
      permutation.insert(permutation.begin() + to, member);
      break;
    }
    case Change::Shuffle:
      for (int place = size - 1; place > 0; --place)
        std::swap(permutation[place], permutation[random.below(place + 1)]);
      break;
  }
  return permutation;
}

// At most `count` different orders other than the natural one. The first is the reverse order.
inline std::vector<Permutation> sample_permutations(const Group& group, int count, Random random) {
  std::set<Permutation> seen{identity(group.size())};
  std::vector<Permutation> samples;
  for (int turn = 0; turn <= 3 * count && static_cast<int>(samples.size()) < count; ++turn) {
    const Change change = turn == 0 ? Change::Reverse : static_cast<Change>(1 + turn % 3);
    Permutation normal = detail::normal_form(group, random_permutation(group.size(), change, random));
    if (seen.insert(normal).second) samples.push_back(std::move(normal));
  }
  return samples;
}

}  // namespace orderfuzz
