// The courses that tactics are made of: to a place, to and fro over one, down onto a target, and home.
#pragma once

#include "pilot/steering.h"

namespace sortie::pilot {

// Pixels. Beyond it a pilot keeps to its cruising altitude.
inline constexpr int kApproachRange = 200;

int working_speed(const PilotContext& me);

Course head_for(const PilotContext& me, sim::Pixel place);

// Places in a zone where a plane can fly: the nearest that is well inside it, and its middle.
sim::Pixel way_into(const PilotContext& me, const sim::Box& zone);
sim::Pixel middle_of(const PilotContext& me, const sim::Box& zone);

// Flies on until `column` is `run_up` pixels behind or the map ends, and then turns back.
Course pass_over(const PilotContext& me, int column, int run_up);

// Runs in on a slow target with the gun pointing at `aim`, breaks off short of it, and comes round again.
Course strafing_run(const PilotContext& me, sim::Pixel aim);

Course course_for_home(const PilotContext& me);

}  // namespace sortie::pilot
