// The lists that a tick fills and empties. They live in the caller's Scratch so that their memory is reused.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

#include "sim/core/broad_phase.h"
#include "sim/rules/harm.h"
#include "sim/tick/scratch.h"

namespace sortie::sim {

// A hit has no cause when it comes from the ground or a wall.
struct Hit {
  ThingId victim;
  ThingId cause;
  Pixel point;
  bool wall = false;
};

// A hit by the earlier thing in the sweep, with the two things' places in it.
struct Contact {
  std::uint64_t first = 0;
  std::uint64_t second = 0;
  Hit hit;
};

struct Deflection {
  ThingId plane;
  Pixel velocity;
};

// An event, keyed by the harm, wall or kind that it is a cause for.
struct KeyedCause {
  int key = 0;
  EventId event;

  friend constexpr auto operator<=>(const KeyedCause&, const KeyedCause&) = default;
};

// A blast's values, as the hits read them.
struct Blast {
  int type = 0;
  Vector centre;
  int power = 0;
  int reach = 0;
  ThingId thing;
  int kind = kNone;
  ThingId source;
  SeatSet blame;
  EventId event;
};

// How far a blast has got through its victims.
struct BlastWalk {
  Blast blast;
  bool inner = false;  // It runs inside another blast.
  // Following live links: the cells to walk, the next of them, and the thing last visited.
  Box cells;
  Pixel next_cell;
  std::uint32_t last_slot = 0;
  // Otherwise: its part of Buffers::victims, which ends where that list does.
  std::size_t first_victim = 0;
  std::size_t next_victim = 0;
};

// An entry of the stack of explosions inside explosions.
struct NestedExplosion {
  Explosion explosion;
  bool inner = false;
  bool walking = false;
  BlastWalk walk;
};

// A thing that a fireball covers or, if `lights`, that sets it off.
struct FireTouch {
  std::uint32_t rank = 0;
  ThingId thing;
  int fire = 0;  // in Buffers::fires
  bool lights = false;

  friend constexpr auto operator<=>(const FireTouch&, const FireTouch&) = default;
};

struct Scratch::Buffers {
  bool in_use = false;  // Still set if the last tick was cut short, and left these lists in any state.

  // A slot may not fall asleep on the tick whose serial number it holds here.
  std::uint64_t serial = 0;
  std::vector<std::uint64_t> kept_awake;

  // Slots.
  std::vector<std::uint32_t> movers;
  std::vector<std::uint32_t> spawned;  // since the moves began
  // What has moved, by what the search for contacts does with it. A body's owner is its slot.
  std::vector<Body> bodies;  // all but debris
  std::vector<Body> debris;

  std::vector<std::uint32_t> airborne;  // to be tested against the ground
  std::vector<std::uint32_t> sleep_candidates;
  std::vector<ThingId> stopped_by_walls;
  std::vector<ThingId> enemies;

  OverlapSearch overlaps;
  std::vector<Contact> contacts;
  std::vector<Hit> hits;
  std::vector<Deflection> deflections;

  // Effects that wait for the next commit.
  std::vector<Harm> harms;
  std::vector<int> harm_of_slot;  // in `harms`, or kNone
  std::vector<KeyedCause> harm_causes;
  std::vector<KeyedCause> breaches;     // by wall
  std::vector<KeyedCause> bonus_kills;  // by kind
  std::vector<Thing> spawns;
  std::vector<Thing> drops;  // these wait for the tick's end, so that no chain reaction feeds on them

  std::vector<Explosion> due;   // to start or go on in this tick
  std::vector<Explosion> wave;  // doing so now
  std::vector<Explosion> fires;
  std::vector<Explosion> kept;  // for later ticks
  std::vector<NestedExplosion> stack;
  std::vector<ThingId> victims;
  std::vector<FireTouch> fire_touches;
  std::vector<int> turns;

  // For numbering a phase's events.
  Events unnumbered;
  std::vector<int> depths;
  std::vector<int> by_content;
  std::vector<int> numbers;
  std::vector<EventId> renumbered_causes;
  std::vector<int> first_causes;

  std::vector<EventId> causes;  // of the event being made
};

inline void move_all(std::vector<Explosion>& from, std::vector<Explosion>& to) {
  std::ranges::move(from, std::back_inserter(to));
  from.clear();
}

}  // namespace sortie::sim
