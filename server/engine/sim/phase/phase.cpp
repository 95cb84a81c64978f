#include "sim/phase/phase.h"

#include <algorithm>

#include "sim/damage/apply_harm.h"
#include "sim/scoring/points.h"
#include "sim/tick/numbering.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

// Calls `use(under, causes)` for each heading in rising order, and empties the file.
void take_filed(Step& step, std::vector<FiledCause>& file, auto&& use) {
  std::ranges::sort(file);
  std::vector<EventId>& causes = step.scratch.causes;
  for (auto entry = file.begin(); entry != file.end();) {
    const int under = entry->under;
    causes.clear();
    for (; entry != file.end() && entry->under == under; ++entry) causes.push_back(entry->event);
    use(under, std::span<const EventId>(causes));
  }
  file.clear();
}

// Victims take their harm in the order in which they were first hit.
void land_merged_harms(Step& step) {
  Scratch::Buffers& scratch = step.scratch;
  take_filed(step, scratch.harm_causes, [&](int index, std::span<const EventId> causes) {
    scratch.harm_of_slot[scratch.harms[index].victim.slot()] = kNone;
    land(step, scratch.harms[index], causes);
  });
  scratch.harms.clear();
}

void break_wall(Step& step, int index, std::span<const EventId> tracers) {
  std::vector<int>& broken = step.world.broken_walls;
  broken.insert(std::ranges::lower_bound(broken, index), index);
  const Wall& wall = step.stage.mission().walls[index];
  step.events.add({.type = EventType::Breach,
                   .x = (wall.x1 + wall.x2) / 2,
                   .y = (wall.y1 + wall.y2) / 2,
                   .number = index},
                  tracers);
}

void settle_shared_effects(Step& step) {
  take_filed(step, step.scratch.breaches, [&](int wall, auto tracers) { break_wall(step, wall, tracers); });
  take_filed(step, step.scratch.bonus_kills, [&](int kind, auto kills) { award_bonus(step, kind, kills); });
}

// Debris and birds are told of by the event that made them.
void bring_in(Step& step, const Thing& spawn) {
  const ThingId id = add_thing(step.world, spawn);
  step.scratch.newborn.push_back(id.slot());
  if (spawn.category != Category::Debris && spawn.category != Category::Bird) {
    Event event = with_other(step.world, event_about(step.world, EventType::Spawn, step[id]), spawn.source);
    event.blame = spawn.blame;
    wake(step.world, id).cause = step.events.add(event, spawn.cause);
  }
}

// Together, either all the new things fit or none comes.
void bring_in_spawns(Step& step) {
  std::vector<Thing>& spawns = step.scratch.spawns;
  const auto room =
      static_cast<std::size_t>(std::max(step.stage.mission().limits.things - step.world.thing_count(), 0));
  if (spawns.size() > room) {
    const std::size_t admitted = step.in_turn ? room : 0;
    report_limit(step, LimitMet::Things, spawns.size() - admitted);
    spawns.resize(admitted);
  }
  if (!step.in_turn) std::ranges::sort(spawns);
  for (const Thing& spawn : spawns) bring_in(step, spawn);
  spawns.clear();
}

}  // namespace

void begin_phase(Step& step, bool in_turn) {
  step.in_turn = in_turn;
  step.first_event = step.events.size();
}

void deliver(Step& step, const Harm& harm, EventId cause) {
  if (step.in_turn) {
    land(step, harm, std::span(&cause, 1));
    end_turn(step);
    return;
  }
  Scratch::Buffers& scratch = step.scratch;
  if (scratch.harm_of_slot.size() < step.world.things.size())
    scratch.harm_of_slot.resize(step.world.things.size(), kNone);
  int& index = scratch.harm_of_slot[harm.victim.slot()];
  if (index == kNone) {
    index = static_cast<int>(scratch.harms.size());
    scratch.harms.push_back(harm);
  } else {
    merge(scratch.harms[index], harm);
  }
  scratch.harm_causes.push_back({index, cause});
}

[[gnu::noinline]] void end_turn(Step& step) {
  const Scratch::Buffers& scratch = step.scratch;
  if (step.in_turn && !(scratch.spawns.empty() && scratch.breaches.empty() && scratch.bonus_kills.empty())) {
    settle_shared_effects(step);
    bring_in_spawns(step);
  }
}

void end_phase(Step& step) {
  if (step.in_turn) {
    end_turn(step);
  } else if (step.events.size() > step.first_event || !step.scratch.harms.empty() ||
             !step.scratch.spawns.empty()) {
    land_merged_harms(step);
    settle_shared_effects(step);
    number_events(step);
    bring_in_spawns(step);
  }
}

}  // namespace sortie::sim
