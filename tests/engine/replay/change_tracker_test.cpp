// The changes that follow what is awake, against those from comparing whole states.
#include "view/change_tracker.h"

#include <gtest/gtest.h>

#include "mission/load.h"
#include "pilot/pilot.h"
#include "sim/step.h"
#include "view/view.h"

namespace sortie::replay {
namespace {

TEST(ChangeTracker, ItGivesWhatComparingWholeStatesGives) {
  int craters = 0;
  for (const auto& [name, ruleset] :
       {std::pair("depot", sim::Ruleset::Classic), std::pair("siege", sim::Ruleset::Fair),
        std::pair("flags", sim::Ruleset::Fair)}) {
    sim::World world = make_world(make_stage(make_setup(mission::load_builtin(name).mission, ruleset, 4, 1)));
    sim::Scratch scratch;
    sim::Events events;
    view::ChangeTracker tracker;
    while (world.tick < 500) {
      const bool watched = world.tick % 200 < 190;
      const sim::State before = world.state();
      std::vector<sim::Input> keys(4);
      for (int seat = 0; seat < 4; ++seat) keys[seat] = pilot::fly(world, seat) | sim::input::kBomb;
      if (watched) tracker.begin_tick(world, events);
      step(world, keys, {}, scratch, events);
      if (!watched) continue;

      v1::View tracked;
      v1::View compared;
      tracker.write(world, events, tracked);
      view::write_changes(before, world, compared);
      ASSERT_EQ(tracked.SerializeAsString(), compared.SerializeAsString())
          << name << " at tick " << before.tick;
      craters += tracked.ground_size();
    }
  }
  EXPECT_GT(craters, 10);
}

}  // namespace
}  // namespace sortie::replay
