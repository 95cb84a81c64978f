#include "client/practice.h"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "recording/playback.h"
#include "recording/result.h"
#include "sim/world/hash.h"

namespace sortie::client {
namespace {

sim::Input join_if_absent(const sim::World& world, int seat) {
  return world.seats[seat].present ? 0 : sim::input::kJoin;
}

}  // namespace

OtherSeats bots_of_skill(pilot::Skill skill) {
  return [skill](const sim::World& world, recording::TickInputs& tick) {
    tick.autopilot = sim::SeatSet::first(world.stage->seats());
    tick.inputs.clear();
    for (int seat = 0; seat < world.stage->seats(); ++seat)
      tick.inputs.push_back(pilot::fly(world, seat, skill) | join_if_absent(world, seat));
  };
}

Practice::Practice(PracticeOptions options)
    : world_(std::move(options.start)),
      seat_(options.seat),
      others_(std::move(options.others)),
      writer_(sink_, world_, std::move(options.lineup), std::move(options.label), std::move(options.ledger)) {
  if (seat_ < 0 || seat_ >= world_.stage->seats())
    throw std::out_of_range(fmt::format("there is no seat {}", seat_));
}

const recording::TickInputs& Practice::inputs_with(sim::Input keys) {
  if (!next_) {
    others_(world_, next_.emplace());
    next_->inputs.resize(world_.seats.size());
    const sim::SeatSet others{~sim::SeatSet::of(seat_).bits};
    next_->autopilot = next_->autopilot & others;
    next_->late = next_->late & others;
  }
  next_->inputs[seat_] =
      pilot::assist(world_, seat_, keys & sim::input::kPlayerBits) | join_if_absent(world_, seat_);
  return *next_;
}

std::vector<sim::Input> Practice::next_inputs(sim::Input keys) { return inputs_with(keys).inputs; }

void Practice::step(sim::Input keys) {
  const recording::TickInputs& tick = inputs_with(keys);
  sim::step(world_, tick.inputs, tick.schedule, scratch_, events_);
  writer_.add(tick, world_, sim::state_hash(world_));
  next_.reset();
}

v1::Scoreboard Practice::scoreboard() const {
  return recording::make_scoreboard(world_, writer_.lineup(), writer_.ledger());
}

// It is a copy that is finished.
std::string Practice::recording() {
  writer_.flush();
  recording::Playback playback(recording::from_bytes(sink_->bytes()));
  playback.seek_to_end();
  const auto copy = std::make_shared<recording::ByteSink>(*sink_);
  recording::Writer(copy, playback).finish(world_, world_.over() ? "" : "it was saved before its end");
  return copy->bytes();
}

}  // namespace sortie::client
