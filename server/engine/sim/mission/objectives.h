// What a mission is about, beyond destroying things: zones, counters, and the triggers that act on them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/fields.h"
#include "sim/core/geometry.h"
#include "sim/mission/kind.h"
#include "sim/mission/map_size.h"
#include "sim/mission/side.h"

namespace sortie::sim {

inline constexpr int kMaxCount = 1'000'000'000;

// A rectangle of the map, edges included. Zones may share a name, and a trigger then watches them all.
struct Zone {
  std::string name;
  int left = 0;
  int right = 0;
  int bottom = 0;
  int top = kMaxAltitude;
  int side = kNeutral;  // Only this side can enter or hold it; with none, anybody can.

  [[nodiscard]] constexpr Box box() const { return {left, bottom, right, top}; }
  [[nodiscard]] constexpr bool admits(int other) const { return side == kNeutral || side == other; }

  bool operator==(const Zone&) const = default;
  static constexpr void fields(auto&& field) {
    field("name", &Zone::name, kAnyValue);
    field("left", &Zone::left, between(0, kMaxWidth));
    field("right", &Zone::right, between(0, kMaxWidth));
    field("bottom", &Zone::bottom, between(0, kMaxAltitude));
    field("top", &Zone::top, between(0, kMaxAltitude));
    field("side", &Zone::side, between(kNeutral, kMaxSides));
  }
};

// Who has a value of a counter. Under free-for-all each seat is a side of its own.
enum class Scope : std::uint8_t { Match, Side, Seat };
constexpr auto names(Scope /*tag*/) { return words("match", "side", "seat"); }

struct Counter {
  std::string name;
  Scope scope = Scope::Side;
  int start = 0;
  bool hidden = false;  // from players

  bool operator==(const Counter&) const = default;
  static constexpr void fields(auto&& field) {
    field("name", &Counter::name, kAnyValue);
    field("scope", &Counter::scope, kAnyValue);
    field("start", &Counter::start, between(-kMaxCount, kMaxCount));
    field("hidden", &Counter::hidden, kAnyValue);
  }
};

// A firing is for some seats, its actors, and may be about a thing, its subject. Each comment says when a
// trigger fires, and then who the actors are.
enum class Condition : std::uint8_t {
  Time,     // after `ticks`, and then `every` so many; everybody
  Enter,    // a plane, or a thing of `group` or `kind`, comes to be in `zone`; its seat, or its side's
  Hold,     // one team has had `zone` to itself for another `ticks`; its seats in the zone
  Destroy,  // a thing of `group` or `kind` is destroyed; those to blame who are not on its side
  Collect,  // such a thing is collected or picked up; those who took it
  Drop,     // such a thing is dropped; its carrier
  Clear,    // the last thing of `group` is destroyed, collected or removed; everybody
  Count,    // `counter` reaches `value`; those whose counter it is
};

constexpr auto names(Condition /*tag*/) {
  return words("time", "enter", "hold", "destroy", "collect", "drop", "clear", "count");
}

// The four that take a `group` work on the subject when they have none.
enum class Verb : std::uint8_t {
  Score,     // the actors share `amount` points
  Count,     // adds `amount` to the actors' `counter`
  Refit,     // adds `amount` to their `store`, or with 0 fills it
  Message,   // shows `text`, in which {who} stands for the actors
  Detonate,  // destroys the things of `group`, with nobody to blame
  Remove,    // takes them off the map, quietly
  Recall,    // puts them back where they were placed
  Spawn,     // places those that are not on the map, or are destroyed
  Win,       // ends the game for the actors' team
  Lose,      // ends it against them
};

constexpr auto names(Verb /*tag*/) {
  return words("score", "count", "refit", "message", "detonate", "remove", "recall", "spawn", "win", "lose");
}

constexpr bool works_on_things(Verb verb) { return verb >= Verb::Detonate && verb <= Verb::Spawn; }
constexpr bool ends_the_game(Verb verb) { return verb == Verb::Win || verb == Verb::Lose; }

struct Action {
  Verb verb = Verb::Score;
  int side = kNeutral;  // Its seats stand in for the actors; of a group, only its things are meant.
  int amount = 0;       // For a count, 0 stands for 1.
  std::string counter;
  std::string group;
  Store store = Store::All;
  std::string text;

  bool operator==(const Action&) const = default;
  static constexpr void fields(auto&& field) {
    field("do", &Action::verb, kAnyValue);
    field("side", &Action::side, between(kNeutral, kMaxSides));
    field("amount", &Action::amount, between(-kMaxPoints, kMaxPoints));
    field("counter", &Action::counter, kAnyValue);
    field("group", &Action::group, kAnyValue);
    field("store", &Action::store, kAnyValue);
    field("text", &Action::text, kAnyValue);
  }
};

struct Trigger {
  std::string name;  // for people; its condition's word if it has none
  Condition on = Condition::Time;
  int ticks = 0;
  int every = 0;
  std::string zone;
  std::string group;
  std::string kind;
  std::string carrying;  // A plane enters only with a thing of this group, which is then the subject.
  // Only for this side: that of what enters, holds, is destroyed or is cleared, of who collects or drops, or
  // whose counter it is.
  int side = kNeutral;
  // Under any condition but Count, it fires only for the actors whose `counter` is `value`.
  std::string counter;
  int value = 0;
  int times = 0;  // After so many firings it fires no more; 0 is no limit.
  std::vector<Action> then;

  bool operator==(const Trigger&) const = default;
  static constexpr void fields(auto&& field) {
    field("name", &Trigger::name, kAnyValue);
    field("on", &Trigger::on, kAnyValue);
    field("ticks", &Trigger::ticks, between(0, kMaxCount));
    field("every", &Trigger::every, between(0, kMaxCount));
    field("zone", &Trigger::zone, kAnyValue);
    field("group", &Trigger::group, kAnyValue);
    field("kind", &Trigger::kind, kAnyValue);
    field("carrying", &Trigger::carrying, kAnyValue);
    field("side", &Trigger::side, between(kNeutral, kMaxSides));
    field("counter", &Trigger::counter, kAnyValue);
    field("value", &Trigger::value, between(-kMaxCount, kMaxCount));
    field("times", &Trigger::times, between(0, kMaxCount));
    field("then", &Trigger::then, kAnyValue);
  }
};

}  // namespace sortie::sim
