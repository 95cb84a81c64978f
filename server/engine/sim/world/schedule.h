// The order taken wherever a tick has a choice of order, and the log of those choices.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/geometry.h"
#include "sim/core/ids.h"

namespace sortie::sim {

enum class ChoicePoint : std::uint8_t {
  Moves,        // things, as they move
  Contacts,     // hits, as they are judged: two for a contact, one for the ground or a wall
  Detonations,  // explosions, as they start, are lit, grow or burn
  Victims,      // things, as a blast, a burst or the fireballs visit them; planes, as a gun picks one
  Triggers,     // planes, as they take things; triggers, as they fire
};
constexpr auto names(ChoicePoint /*tag*/) {
  return words("moves", "contacts", "detonations", "victims", "triggers");
}
constexpr std::uint32_t version_of(ChoicePoint point) { return point == ChoicePoint::Triggers ? 2 : 1; }

using Point = ChoicePoint;  // The name that released programs know it by.

struct Reordering {
  Tick tick = 0;
  ChoicePoint point = ChoicePoint::Moves;
  // Counts the lists of two or more items at this point in this tick, from 0.
  int occurrence = 0;
  // The item that would have come at place permutation[i] comes at place i. Unless it is a permutation of
  // the whole list, the list keeps its natural order.
  std::vector<int> permutation;

  bool operator==(const Reordering&) const = default;
  static constexpr void fields(auto&& field) {
    field("tick", &Reordering::tick, kAnyValue);
    field("point", &Reordering::point, kAnyValue);
    field("occurrence", &Reordering::occurrence, between(0, 1 << 30));
    field("permutation", &Reordering::permutation, between(0, 1 << 30));
  }
};

// In rising order of tick. The empty schedule is the natural order.
using Schedule = std::vector<Reordering>;

// One entry of a list whose order was open.
struct Item {
  ThingId thing;  // the mover, the victim, or what exploded
  int kind = kNone;
  ThingId other;  // a hit's cause, the gun that is choosing, or what exploded to make the victim
  int other_kind = kNone;
  int explosion = kNone;  // the one that is starting, or visiting
  Box area;               // the thing's pixels, or those that an explosion can reach
  int trigger = kNone;    // the one that is firing, about `thing`, for the seats of which `other` is a plane
};

struct Choice {
  ChoicePoint point = ChoicePoint::Moves;
  int occurrence = 0;
  std::vector<Item> items;  // in natural order
};

}  // namespace sortie::sim
