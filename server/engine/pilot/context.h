// One pilot's view of the world on one tick: its own plane, who is on its side, and its random numbers.
#pragma once

#include <cstdint>

#include "pilot/traits.h"
#include "sim/core/random.h"

namespace sortie::pilot {

// Each has its own stream of random numbers.
enum class RandomStream : std::uint8_t { TakeOff, Lane, Steering, Trigger };

struct PilotContext {
  PilotContext(const sim::World& in_world, int in_seat, Skill skill)
      : world(in_world),
        stage(*world.stage),
        number(in_seat),
        seat(world.seats[number]),
        loadout(stage.loadouts[number]),
        plane(world.plane_of(number)),
        at(sim::pixel_of(world.centre_of(plane))),
        traits(traits_of(skill)) {}

  [[nodiscard]] bool is_ally(int other_seat) const { return stage.teammates[number].contains(other_seat); }
  [[nodiscard]] sim::Pixel centre_of(const sim::Thing& thing) const {
    return sim::pixel_of(world.centre_of(thing));
  }
  // 1 for right and -1 for left. A plane that points straight up or down faces the way it would level out.
  [[nodiscard]] int facing() const {
    const int way = sim::sign(sim::cosine(plane.angle));
    return way != 0 ? way : (seat.inverted() ? -1 : 1);
  }

  // From 0 to `below` - 1, and the same for `ticks` at a time. The key is where the plane lives and never its
  // seat's number, so renumbering the seats changes nothing.
  [[nodiscard]] int draw(RandomStream stream, int below, sim::Tick ticks = 1) const {
    const int x = ticks == 1 ? at.x : 0;
    return sim::random_between(0, below - 1, stage.setup.seed,
                               {static_cast<int>(stream), world.tick / ticks, seat.home_x, x});
  }
  [[nodiscard]] bool chance(RandomStream stream, int percent) const { return draw(stream, 100) < percent; }

  const sim::World& world;
  const sim::Stage& stage;
  int number;
  const sim::Seat& seat;
  const sim::Loadout& loadout;
  const sim::Thing& plane;
  sim::Pixel at;  // the plane's centre
  Traits traits;
};

}  // namespace sortie::pilot
