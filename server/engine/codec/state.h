// Setups, states and schedules to and from protobuf. Decoding takes a message from anywhere: what cannot be
// played throws sim::InvalidData.
#pragma once

#include <memory>
#include <string>

#include "sim/mission/validate.h"
#include "sim/world/schedule.h"
#include "sim/world/world.h"

namespace sortie::v1 {
class Reordering;
class Setup;
class State;
}  // namespace sortie::v1

namespace sortie::codec {

// Each replaces all that `out` held.
void encode(const sim::Setup& setup, v1::Setup& out);
void encode(const sim::State& state, v1::State& out);
void encode(const sim::Reordering& reordering, v1::Reordering& out);

std::shared_ptr<const sim::Stage> decode_stage(const v1::Setup& message);
sim::World decode_world(std::shared_ptr<const sim::Stage> stage, const v1::State& message);
sim::Reordering decode_reordering(const v1::Reordering& message);

// For people and scripts, on one line: only the things that exist, with words for kinds and enumerations, and
// fractions for fixed point.
std::string state_json(const sim::World& world);

}  // namespace sortie::codec
