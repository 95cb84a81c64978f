// An explosion that is waiting to start, or one of the styles that last (fireball, burst, cascade) running.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/world/thing.h"

namespace sortie::sim {

struct Explosion {
  int type = 0;  // in Stage::explosions
  // Its origin: the centre of the thing that exploded.
  Fixed x;
  Fixed y;
  bool running = false;
  int delay = 0;            // ticks still to wait or, for a running cascade, that it lasts
  int age = 0;              // ticks that it has run
  int scale_percent = 100;  // of a blast that a cascade's puff set off
  bool faces_left = false;

  // The thing that exploded, if any, as it was then.
  int kind = kNone;
  int width = 0;
  int height = 0;
  int drift_x = 0;
  int drift_y = 0;
  bool piloted = false;  // a plane under control, whose pilot may be among the debris
  int side = kNeutral;
  SeatSet blame;
  ThingId thing;
  ThingId source;  // who fired that thing, or else the thing itself

  std::uint32_t seed = 0;        // of a running burst's or cascade's layout
  int slot = 0;                  // a fireball's, under the seven_slots switch
  std::vector<ThingId> reached;  // by a burst so far, in rising order
  EventId cause;                 // what set it off or, once running, its own Explosion event

  [[nodiscard]] Vector origin() const { return {x, y}; }

  friend auto operator<=>(const Explosion&, const Explosion&) = default;

  static constexpr void fields(auto&& field) {
    field("type", &Explosion::type, between(0, 1 << 20));
    field("x", &Explosion::x, kAnyValue);
    field("y", &Explosion::y, kAnyValue);
    field("running", &Explosion::running, kAnyValue);
    field("delay", &Explosion::delay, between(0, kMaxDelayTicks));
    field("age", &Explosion::age, between(0, kMaxDelayTicks));
    field("scale_percent", &Explosion::scale_percent, between(0, 200));
    field("faces_left", &Explosion::faces_left, kAnyValue);
    field("kind", &Explosion::kind, kIndexOrNone);
    field("width", &Explosion::width, between(0, kMaxFrameSide));
    field("height", &Explosion::height, between(0, kMaxFrameSide));
    field("drift_x", &Explosion::drift_x, between(-kMaxSpeed / 4, kMaxSpeed / 4));
    field("drift_y", &Explosion::drift_y, between(-kMaxSpeed / 4, kMaxSpeed / 4));
    field("piloted", &Explosion::piloted, kAnyValue);
    field("side", &Explosion::side, between(kNeutral, kMaxSides));
    field("blame", &Explosion::blame, kAnyValue);
    field("thing", &Explosion::thing, kAnyValue);
    field("source", &Explosion::source, kAnyValue);
    field("seed", &Explosion::seed, kAnyValue);
    field("slot", &Explosion::slot, between(0, 6));
    field("reached", &Explosion::reached, kAnyValue);
    field("cause", &Explosion::cause, kUnhashed);
  }
};

}  // namespace sortie::sim
