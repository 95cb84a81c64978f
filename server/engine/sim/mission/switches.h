// The quirks of the original games, each a named switch. A ruleset is a preset of them.
#pragma once

#include <array>
#include <cstdint>

#include "sim/core/fields.h"

namespace sortie::sim {

enum class Ruleset : std::uint8_t { Fair, Classic };
constexpr auto names(Ruleset /*tag*/) { return words("fair", "classic"); }

// Each comment gives the quirk, then what happens without it.
enum class Switch : std::uint8_t {
  // A thing sees the moves made before its own. Off: all planes move, then everything else.
  MovesInTurn,
  // Each hit is applied before the next is judged. Off: all are judged first, and applied together.
  HitsInTurn,
  // Each blast's hits are applied at once, and set off other blasts inside it. Off: blasts go in waves.
  BlastsInTurn,
  // A blast follows the blockmap's links as they change, and can hit a thing twice. Implies BlastsInTurn.
  LiveLinks,
  // A blast inside another overwrites the outer one's centre and power. Implies BlastsInTurn.
  SharedBlastState,
  // A blast misses things whose centre is in a cell beyond its reach. Off: it allows for their size.
  NoMargin,
  // A thing feels only the fireballs lit before its turn. Off: all are lit first, and burn together.
  FireballsInTurn,
  // An eighth fireball is dropped.
  SevenSlots,
  // One seed runs through all debris. Off: each explosion draws its own.
  ChainedDebrisSeed,
  // Colliding planes are nudged by who is handled first. Off: away from each other.
  AlternatingNudge,
  // A gun tries only the first plane in range. Off: the nearest.
  FirstEnemy,
  // Points go to the victim's opponents, and side 1 pays for neutrals. Off: to those to blame.
  PointsToOpponent,
  // The last building decides the game on the spot and saves the winners. Off: at the tick's end.
  InstantVictory,
  // Each building levels the ground as those listed before it left it. Off: all start from the mission's.
  LevellingInTurn,
};

constexpr auto names(Switch /*tag*/) {
  return words("moves_in_turn", "hits_in_turn", "blasts_in_turn", "live_links", "shared_blast_state",
               "no_margin", "fireballs_in_turn", "seven_slots", "chained_debris_seed", "alternating_nudge",
               "first_enemy", "points_to_opponent", "instant_victory", "levelling_in_turn");
}

// The switches that `classic` turns on; `fair` turns on none. A recording names only its preset, so this list
// can never change: a later quirk is one that a mission asks for.
inline constexpr auto kClassicSwitches =
    std::to_array({Switch::MovesInTurn, Switch::HitsInTurn, Switch::BlastsInTurn, Switch::LiveLinks,
                   Switch::SharedBlastState, Switch::NoMargin, Switch::FireballsInTurn, Switch::SevenSlots,
                   Switch::ChainedDebrisSeed, Switch::AlternatingNudge, Switch::FirstEnemy,
                   Switch::PointsToOpponent, Switch::InstantVictory, Switch::LevellingInTurn});

// A mission's departure from the ruleset.
struct SwitchSetting {
  Switch name = Switch::MovesInTurn;
  bool on = false;

  bool operator==(const SwitchSetting&) const = default;
  static constexpr void fields(auto&& field) {
    field("name", &SwitchSetting::name, kAnyValue);
    field("on", &SwitchSetting::on, kAnyValue);
  }
};

class Switches {
 public:
  constexpr explicit Switches(Ruleset preset) {
    for (const Switch which : kClassicSwitches) set(which, preset == Ruleset::Classic);
  }

  [[nodiscard]] constexpr bool on(Switch which) const { return (bits_ & bit(which)) != 0; }
  constexpr void set(Switch which, bool value) { bits_ = value ? bits_ | bit(which) : bits_ & ~bit(which); }

  [[nodiscard]] constexpr bool blasts_in_turn() const {
    return (bits_ & (bit(Switch::BlastsInTurn) | bit(Switch::LiveLinks) | bit(Switch::SharedBlastState))) !=
           0;
  }

  constexpr bool operator==(const Switches&) const = default;

 private:
  static constexpr std::uint32_t bit(Switch which) { return 1U << static_cast<int>(which); }

  static_assert(kCountOf<Switch> <= 32);
  std::uint32_t bits_ = 0;
};

}  // namespace sortie::sim
