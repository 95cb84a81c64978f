// The bots and the fly-home autopilot. A pilot is a pure function of the world: it remembers nothing, and
// gives the inputs that a player could, so tuning one never breaks a recording.
#pragma once

#include <cstdint>

#include "sim/world/input.h"
#include "sim/world/world.h"

namespace sortie::pilot {

enum class Skill : std::uint8_t { Novice, Veteran, Ace };
constexpr auto names(Skill /*tag*/) { return sim::words("novice", "veteran", "ace"); }

inline constexpr Skill kDefaultSkill = Skill::Veteran;

// What a bot in this seat presses on the world's next tick.
sim::Input fly(const sim::World& world, int seat, Skill skill = kDefaultSkill);

// An enemy in the solo game. It attacks the plane of the seat `intruder` while that is over its runway's
// territory, and otherwise stays parked or patrols. It never bombs, and never lands.
sim::Input guard(const sim::World& world, int seat, int intruder, Skill skill);

// Steers for the seat's runway with sim::input::kHome held, so that the plane lands and stays. It never
// fires.
sim::Input fly_home(const sim::World& world, int seat);

// A player's input with the autopilot's steering added, if it holds kHome and does not steer by itself.
sim::Input assist(const sim::World& world, int seat, sim::Input keys);

}  // namespace sortie::pilot
