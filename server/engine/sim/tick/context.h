// Everything that the rules need while one tick is being played.
#pragma once

#include <array>
#include <span>

#include "sim/core/assert.h"
#include "sim/core/fault_point.h"
#include "sim/tick/buffers.h"
#include "sim/world/input.h"

namespace sortie::sim {

struct TickContext {
  World& world;
  const Stage& stage;
  std::span<const Input> inputs;
  std::span<const Reordering> reorderings;  // this tick's
  Scratch::Buffers& scratch;
  Events& events;
  Trace* trace = nullptr;

  std::array<int, kCountOf<ChoicePoint>> occurrences{};
  // Only phase/ reads the first two.
  bool phase_open = false;
  bool in_turn = false;
  // The open phase's first event, and for a wave of explosions, where its part of Buffers' lists begins.
  int first_event = 0;
  std::size_t first_drop = 0;
  std::size_t first_fire = 0;
  std::size_t first_kept = 0;
  std::int64_t blast_work_left = 0;
  std::int64_t trigger_work_left = 0;
  int overlaps = 0;  // pairs of boxes
  bool too_many_contacts = false;
  int nudges = 0;  // deflections so far

  // For a thing that is known to exist.
  [[nodiscard]] const Thing& operator[](ThingId id) const {
    const Thing& thing = world.things[id.slot()];
    SORTIE_ASSERT(thing.id == id, "an id is stale");
    return thing;
  }
};

// An event at the centre of a thing.
inline Event event_about(const World& world, EventType type, const Thing& thing) {
  const Pixel centre = pixel_of(world.centre_of(thing));
  return {
      .type = type, .x = centre.x, .y = centre.y, .thing = thing.id, .kind = thing.kind, .seat = thing.seat};
}

// The other thing may be gone by now, and then only its id is given.
inline Event with_other(const World& world, Event event, ThingId other) {
  event.other = other;
  if (const Thing* thing = world.find(other)) {
    event.other_kind = thing->kind;
    event.other_seat = thing->seat;
  }
  return event;
}

inline void report_limit(TickContext& ctx, LimitMet limit, std::size_t count) {
  ctx.events.add(
      {.type = EventType::Limit, .amount = static_cast<int>(count), .number = static_cast<int>(limit)});
}

}  // namespace sortie::sim
