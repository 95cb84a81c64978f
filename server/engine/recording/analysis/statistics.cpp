#include "recording/analysis/statistics.h"

#include <algorithm>

namespace sortie::recording {
namespace {

void count_event(const sim::Stage& stage, const sim::Event& event, Statistics& statistics) {
  ++statistics.events[std::string(sim::name_of(event.type))];
  if (event.type == sim::EventType::Explosion)
    ++statistics.explosions[stage.explosions[event.explosion].name];
  if (event.kind == sim::kNone) return;
  const sim::Kind& kind = stage.kinds[event.kind];
  const bool plane = kind.category == sim::Category::Plane;
  if (event.type == sim::EventType::Kill) {
    ++statistics.destroyed[kind.name];
    for (const int seat : event.blame - sim::SeatSet::of(plane ? event.seat : sim::kNone))
      ++statistics.seats[seat].destroyed[kind.name];
  }
  if (event.seat == sim::kNone) return;
  SeatStatistics& seat = statistics.seats[event.seat];
  if (event.type == sim::EventType::Spawn && !plane) ++seat.launched[kind.name];
  if (event.type == sim::EventType::Landing) ++seat.landings;
  if (event.type == sim::EventType::Stall) ++seat.stalls;
}

}  // namespace

Statistics gather_statistics(Playback& playback) {
  const sim::World& world = playback.world();
  Statistics statistics{.most_things = world.thing_count(),
                        .seats = std::vector<SeatStatistics>(world.seats.size())};
  while (playback.step()) {
    statistics.most_things = std::max(statistics.most_things, world.thing_count());
    for (const sim::Event& event : playback.events()) count_event(*world.stage, event, statistics);
    for (const int seat : playback.tick_inputs().late) ++statistics.seats[seat].late_ticks;
    for (const int seat : playback.tick_inputs().autopilot) ++statistics.seats[seat].autopilot_ticks;
    for (int seat = 0; seat < world.stage->seats(); ++seat)
      if (is_alive(world.plane_of(seat)) && !world.seats[seat].parked)
        ++statistics.seats[seat].airborne_ticks;
  }
  return statistics;
}

}  // namespace sortie::recording
