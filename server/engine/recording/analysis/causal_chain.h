// Everything behind one event: the events that led to it, the points given for it, and who was lagging.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "recording/playback.h"
#include "sortie/v1/event.pb.h"

namespace sortie::recording {

// A plane's pilot could have reacted within about this many ticks before an event.
inline constexpr sim::Tick kLagWindowTicks = 30;

// A seat that had a part in the event or in any of its causes.
struct Participant {
  bool blamed = false;  // The event itself blames it.
  // Of the ticks from `CausalChain::lag_from` to the event's.
  int late_ticks = 0;
  int autopilot_ticks = 0;
};

struct CausalChain {
  std::vector<v1::Event> chain;            // In the order that they happened; the event itself is the last.
  std::vector<v1::Event> credits;          // The scores that it gave.
  std::vector<sim::EventId> before_start;  // Causes from before a clip's first tick.
  std::map<sim::EventId, std::string> sentences;  // Of those two, naming whoever was flying at the time.
  std::map<int, Participant> participants;        // By seat.
  sim::Tick lag_from = 0;
};

// Leaves the playback just after the event's tick. Throws std::invalid_argument if there is no such event.
CausalChain trace_causes(Playback& playback, sim::EventId id);

}  // namespace sortie::recording
