// A recording as plain text, which needs no library to read: numbers in decimal, and lists and strings after
// their length.
#pragma once

#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "pilot/pilot.h"
#include "sim/core/digest.h"
#include "sim/mission/setup.h"
#include "sim/world/event.h"
#include "sim/world/input.h"
#include "sim/world/schedule.h"

namespace sortie::portability {

struct TranscribedTick {
  std::vector<sim::Input> inputs;
  sim::Schedule schedule;
  std::uint64_t hash = 0;
  std::uint64_t events = 0;  // From events_digest.
  std::uint64_t pilots = 0;  // From pilots_digest, after the tick.

  static constexpr void fields(auto&& field) {
    field("inputs", &TranscribedTick::inputs, sim::kAnyValue);
    field("schedule", &TranscribedTick::schedule, sim::kAnyValue);
    field("hash", &TranscribedTick::hash, sim::kAnyValue);
    field("events", &TranscribedTick::events, sim::kAnyValue);
    field("pilots", &TranscribedTick::pilots, sim::kAnyValue);
  }
};

// It starts from the world that its setup gives.
struct Transcript {
  std::string name;
  sim::Setup setup;
  std::vector<TranscribedTick> ticks;

  static constexpr void fields(auto&& field) {
    field("name", &Transcript::name, sim::kAnyValue);
    field("setup", &Transcript::setup, sim::kAnyValue);
    field("ticks", &Transcript::ticks, sim::kAnyValue);
  }
};

// Event ids stand in snapshots, so the events must agree between machines too.
inline std::uint64_t events_digest(const sim::Events& events) {
  sim::Digest digest(0);
  for (int index = 0; index < events.size(); ++index) {
    const sim::Event& event = events[index];
    digest.add(event.type);
    digest.add(event.thing);
    digest.add(event.other);
    digest.add(event.blame);
    for (const int number : {event.x, event.y, event.amount, event.number}) digest.add(number);
    for (const sim::EventId cause : events.causes(index)) digest.add(cause);
  }
  return digest.finish();
}

// What the bots and the autopilot would press next. The skills take turns.
inline std::uint64_t pilots_digest(const sim::World& world) {
  sim::Digest digest(0);
  for (int seat = 0; seat < world.stage->seats(); ++seat) {
    const auto skill = static_cast<pilot::Skill>((world.tick + seat) % sim::kCountOf<pilot::Skill>);
    digest.add(pilot::fly(world, seat, skill));
    digest.add(pilot::fly_home(world, seat));
  }
  return digest.finish();
}

inline void transfer_number(std::ostream& out, const std::int64_t& number) { out << number << '\n'; }
inline void transfer_number(std::istream& in, std::int64_t& number) { in >> number; }

// Writes the value to an output stream, or reads it from an input stream.
template <typename Stream, typename T>
void transfer(Stream& stream, T& value) {
  if constexpr (sim::Record<T>) {
    T::fields([&](std::string_view /*name*/, auto member, sim::FieldInfo /*info*/) {
      transfer(stream, value.*member);
    });
  } else if constexpr (requires { value.resize(0); }) {
    std::size_t size = value.size();
    transfer(stream, size);
    value.resize(size);
    for (auto& element : value) transfer(stream, element);
  } else if constexpr (std::is_same_v<T, sim::Fixed>) {
    transfer(stream, value.raw);
  } else {
    auto number =
        static_cast<std::int64_t>(value);  // NOLINT(bugprone-signed-char-misuse): it is narrowed again.
    transfer_number(stream, number);
    value = static_cast<T>(number);
  }
}

}  // namespace sortie::portability
