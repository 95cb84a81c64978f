// What a seat has besides its plane's row in the table of things: controls, stores and tallies.
#pragma once

#include "sim/core/ids.h"
#include "sim/mission/mission.h"

namespace sortie::sim {

inline constexpr int kMaxThrottle = 4;
// A plane lands when it is less than this from home on both axes.
inline constexpr int kLandingDistance = 16;

struct Seat {
  ThingId plane;
  int home_x = 0;
  int home_y = 0;

  int roll = 0;  // inverted unless 0; above 1 only in a tailspin
  int speed = 0;
  int throttle = 0;
  bool parked = false;
  bool homing = false;
  int shelter = 0;        // ticks of flight for which it still passes through other planes
  int grace = 0;          // ticks for which fireballs still spare it
  bool scorched = false;  // a fireball has injured it before

  int fuel = 0;
  int rounds = 0;
  int bombs = 0;
  int missiles = 0;
  int flares = 0;
  int bomb_delay = 0;
  int missile_delay = 0;

  bool present = false;  // a player has joined and not left
  bool gave_up = false;
  int score = 0;
  int kills = 0;  // of enemy planes
  int deaths = 0;
  int shots_fired = 0;
  int shots_hit = 0;

  ThingId cargo;       // what its plane carries
  int protection = 0;  // ticks for which nothing hurts it, unless it fires
  int gun_delay = 0;
  int flare_delay = 0;

  [[nodiscard]] constexpr bool inverted() const { return roll != 0; }

  bool operator==(const Seat&) const = default;

  static constexpr void fields(auto&& field) {
    constexpr FieldInfo kTally = between(0, 2'000'000'000);
    field("plane", &Seat::plane, kAnyValue);
    field("home_x", &Seat::home_x, between(0, kMaxWidth));
    field("home_y", &Seat::home_y, between(0, kMaxWidth));
    field("roll", &Seat::roll, kTally);
    field("speed", &Seat::speed, between(-64, 64));
    field("throttle", &Seat::throttle, between(0, kMaxThrottle));
    field("parked", &Seat::parked, kAnyValue);
    field("homing", &Seat::homing, kAnyValue);
    field("shelter", &Seat::shelter, between(0, kMaxDelayTicks));
    field("grace", &Seat::grace, between(0, kMaxDelayTicks));
    field("scorched", &Seat::scorched, kAnyValue);
    field("fuel", &Seat::fuel, between(-kFullFuel, kMaxStore));
    field("rounds", &Seat::rounds, between(0, kMaxStore));
    field("bombs", &Seat::bombs, between(0, kMaxStore));
    field("missiles", &Seat::missiles, between(0, kMaxStore));
    field("flares", &Seat::flares, between(0, kMaxStore));
    field("bomb_delay", &Seat::bomb_delay, between(0, kMaxDelayTicks));
    field("missile_delay", &Seat::missile_delay, between(0, kMaxDelayTicks));
    field("present", &Seat::present, kAnyValue);
    field("gave_up", &Seat::gave_up, kAnyValue);
    field("score", &Seat::score, kAnyValue);
    field("kills", &Seat::kills, kTally);
    field("deaths", &Seat::deaths, kTally);
    field("shots_fired", &Seat::shots_fired, kTally);
    field("shots_hit", &Seat::shots_hit, kTally);
    field("cargo", &Seat::cargo, since(2));
    field("protection", &Seat::protection, since(2, between(0, kMaxProtection)));
    field("gun_delay", &Seat::gun_delay, since(2, between(0, kMaxDelayTicks)));
    field("flare_delay", &Seat::flare_delay, since(2, between(0, kMaxDelayTicks)));
  }
};

}  // namespace sortie::sim
