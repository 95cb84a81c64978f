// The lists that a tick fills and empties. They live in the caller's Scratch so that their memory is reused.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <tuple>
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

// A plane that touches a thing which it may take.
struct Claim {
  ThingId thing;
  std::int64_t distance = 0;  // between their centres, squared
  int seat = 0;

  friend constexpr auto operator<=>(const Claim&, const Claim&) = default;
};

// A trigger whose condition is met.
struct Firing {
  int trigger = 0;
  SeatSet actors;
  ThingId subject;
  EventId cause;
  int side = kNeutral;  // that it is for, where that may have no seats
};

// What a trigger's action leaves to be done once all that fire with it have fired.
struct Effect {
  Verb verb = Verb::Count;
  int index = kNone;  // the counter or the member
  int owner = 0;      // of the counter
  ThingId thing;
  SeatSet seats;  // who win or lose
  int amount = 0;
  EventId cause;

  [[nodiscard]] constexpr auto target() const { return std::tuple(verb, index, owner, thing); }
  friend constexpr auto operator<=>(const Effect&, const Effect&) = default;
};

// What the triggers of a tick have said about the end of the game.
struct Verdict {
  SeatSet winners;
  SeatSet losers;
  bool won_by_nobody = false;  // by a side that has no seats
  std::vector<EventId> causes;
};

struct Scratch::Buffers {
  bool in_use = false;  // Still set if the last tick was cut short, and left these lists in any state.

  // A slot may not fall asleep on the tick whose serial number it holds here.
  std::uint64_t serial = 0;
  std::vector<std::uint64_t> kept_awake;

  // Slots.
  std::vector<std::uint32_t> movers;
  std::vector<std::uint32_t> spawned;    // since the moves began
  std::vector<std::uint64_t> misplaced;  // each under its rank, for sort_awake
  // What has moved, by what the search for contacts does with it. A body's owner is its slot.
  std::vector<Body> bodies;  // all but debris and what is still among the sleepers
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

  std::vector<std::int64_t> score_excess;  // by seat, or empty
  std::vector<Claim> claims;
  std::vector<int> watched_events;  // those that triggers have yet to see
  std::vector<Firing> firings;
  std::vector<Effect> effects;
  std::vector<EventId> effect_causes;
  Verdict verdict;
  std::vector<int> member_of_slot;  // An entry holds only if that member's thing is the slot's.
  std::vector<std::pair<ThingId, int>> replaced_members;  // Those of this tick, by their old things.
  std::vector<ThingId> inside;

  // For numbering a phase's events.
  Events unnumbered;
  std::vector<int> depths;
  std::vector<int> by_content;
  std::vector<int> numbers;
  std::vector<EventId> renumbered_causes;
  std::vector<int> first_causes;
  std::vector<std::pair<ThingId, EventId>> causes_of_things;

  std::vector<EventId> causes;  // of the event being made
};

inline void move_all(std::vector<Explosion>& from, std::vector<Explosion>& to) {
  std::ranges::move(from, std::back_inserter(to));
  from.clear();
}

}  // namespace sortie::sim
