// The facts that a tick reports, and what caused each.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/core/ids.h"

namespace sortie::sim {

// Each comment says what the fields of an Event hold for that type.
enum class EventType : std::uint8_t {
  Spawn,      // `thing` was launched by `other` or dropped, or a plane is back on its runway
  Collision,  // `thing` met `other` (with none, the ground or a wall) at x, y, and `result` befell it
  Explosion,  // `explosion` started at x, y, from `thing`, fired by `other`. `amount`: a blast's reach, the
              // number of pieces of debris, or for a burst -1 if it faces left; `number`: a fireball's slot
  Damage,     // `thing` lost `amount` health to `explosion`, or to a direct hit by `other`
  Kill,       // `thing` was shot down, destroyed or killed by those in `blame`
  Crater,     // `thing` dug the `amount` columns from x on
  Score,      // `seat` gained `amount` points, which may be negative, for `thing`
  Stall,      // the plane `thing` stalled
  Wound,      // the plane `thing` was wounded
  Crash,      // the plane `thing` hit the ground or a wall
  Landing,    // the plane `thing` is home
  Alert,      // the prop `thing` is no longer dormant; `amount` is 1 if it stepped aside
  Drop,       // `thing` leaves one of `other_kind` behind
  Bonus,      // the last of `kind` is gone, for `amount` points
  Scorch,     // a fireball touches `thing`; for a plane, the one in slot `number`
  Burn,     // the fireball in slot `number` is `amount` ticks old and shows `frame`; x, y is its bottom left
  Dropped,  // `explosion` found no free slot
  Puff,     // node `number` of a cascade started at x, y, with radius `amount`
  Resume,   // a blast inside another is over, and the outer one goes on
  Tracer,   // a ray from x, y at angle `number`, `amount` pixels long
  Breach,   // wall `number` broke
  Splash,   // of Surface `number`
  Sparkle,
  Smoke,    // from a fireball, or from the plane `thing`
  Shard,    // a tumbling copy of `thing` in its `frame`
  Popup,    // `amount` points float up from `thing`
  Flash,    // the palette flashes FlashColour `number`
  Ouch,     // the plane `thing` met its first fireball
  Limit,    // `amount` things, explosions or contacts were refused or put off by LimitMet `number`
  Join,     // a player took `seat`
  Leave,    // a player left `seat`
  Out,      // `seat` has no more planes
  End,      // the game ended with Ending `number`; `blame` holds the winners
  Trigger,  // trigger `number` fired for those in `blame`, about `thing` if there is one
  Count,    // counter `number` of those in `blame` is now `amount`
  Message,  // action `amount` of trigger `number` has a message about those in `blame`
  Collect,  // the plane `other` collected `thing`
  Carry,    // the plane `other` picked `thing` up
  Release,  // the plane `other` dropped `thing`
  Recall,   // `thing` is back where it was placed
  Remove,   // `thing` was taken off the map
  Refit,    // the plane `thing` was given `amount` of Store `number`, or with 0 its fill
};

constexpr auto names(EventType /*tag*/) {
  return words("spawn", "collision", "explosion", "damage", "kill", "crater", "score", "stall", "wound",
               "crash", "landing", "alert", "drop", "bonus", "scorch", "burn", "dropped", "puff", "resume",
               "tracer", "breach", "splash", "sparkle", "smoke", "shard", "popup", "flash", "ouch", "limit",
               "join", "leave", "out", "end", "trigger", "count", "message", "collect", "carry", "release",
               "recall", "remove", "refit");
}
constexpr std::uint32_t version_of(EventType type) { return type > EventType::End ? 2 : 1; }

// What the kill table does to the victim of a hit.
enum class Result : std::uint8_t {
  None,
  Crash,    // a plane hits the ground or a wall
  Heavy,    // a plane explodes and falls
  Light,    // a plane is wounded, or falls
  Shelter,  // a plane fresh from a shared runway passes through another
  Stop,     // a shot ends
  Burst,    // a bomb, missile or rocket explodes
  Hasten,   // a flare starts to drop
  Dent,     // a shot damages a target
  Hurt,     // it loses health
  Destroy,  // a target or balloon is destroyed, or an ox killed
  Strike,   // a bird is killed
  Startle,  // a bird turns away
  Scatter,  // a flock breaks up
  Block,    // a prop is stopped by another
};

constexpr auto names(Result /*tag*/) {
  return words("none", "crash", "heavy", "light", "shelter", "stop", "burst", "hasten", "dent", "hurt",
               "destroy", "strike", "startle", "scatter", "block");
}

// Why a Score event was given.
enum class Credit : std::uint8_t {
  None,
  Blamed,    // shared equally among the enemies to blame
  Penalty,   // shared among those to blame for an ally, their own or a neutral building, or an animal
  OwnLoss,   // the pilot lost a plane with no other seat to blame
  Opponent,  // Sopwith's rule: a side's loss is its opponents' gain
  Neutral,   // Sopwith's rule: side 1 pays for whatever is neutral
  Trigger,   // shared equally among the actors of trigger `number`
};

constexpr auto names(Credit /*tag*/) {
  return words("none", "blamed", "penalty", "own-loss", "opponent", "neutral", "trigger");
}

enum class FlashColour : std::uint8_t { Black, White, Yellow };
constexpr auto names(FlashColour /*tag*/) { return words("black", "white", "yellow"); }

enum class LimitMet : std::uint8_t { Things, Explosions, Contacts, BlastWork, TriggerWork };
constexpr auto names(LimitMet /*tag*/) {
  return words("things", "explosions", "contacts", "blast_work", "trigger_work");
}

struct Event {
  EventType type = EventType::Spawn;
  Result result = Result::None;
  Credit credit = Credit::None;
  // In pixels. Unless its type says otherwise, the centre of `thing`.
  int x = 0;
  int y = 0;
  // Two things, each with its kind and with the seat that flies or launched it.
  ThingId thing;
  int kind = kNone;
  int seat = kNone;
  ThingId other;
  int other_kind = kNone;
  int other_seat = kNone;
  int explosion = kNone;  // in Stage::explosions
  int amount = 0;
  int number = 0;
  int frame = 0;
  std::uint32_t seed = 0;  // from which a burst's or cascade's layout is rebuilt
  SeatSet blame;

  friend constexpr auto operator<=>(const Event&, const Event&) = default;
};

// One tick's events. Causes come before their effects, and may be in earlier ticks.
class Events {
 public:
  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] int size() const { return static_cast<int>(events_.size()); }
  [[nodiscard]] const Event& operator[](int index) const { return events_[index]; }
  [[nodiscard]] auto begin() const { return events_.begin(); }
  [[nodiscard]] auto end() const { return events_.end(); }

  [[nodiscard]] EventId id(int index) const { return {tick_, index}; }
  [[nodiscard]] std::span<const EventId> causes(int index) const {
    const std::uint32_t first = index == 0 ? 0 : cause_ends_[index - 1];
    return std::span(causes_).subspan(first, cause_ends_[index] - first);
  }

  // Empties the list, keeping its memory.
  void start(Tick tick);
  // Keeps only the first `count` events.
  void truncate(int count);
  // Empty ids among the causes are left out.
  EventId add(const Event& event, std::span<const EventId> causes = {});
  EventId add(const Event& event, EventId cause) { return add(event, std::span(&cause, 1)); }

  bool operator==(const Events&) const = default;

 private:
  Tick tick_ = 0;
  std::vector<Event> events_;
  std::vector<std::uint32_t> cause_ends_;
  std::vector<EventId> causes_;
};

}  // namespace sortie::sim
