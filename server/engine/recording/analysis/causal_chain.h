// Everything behind one event: the events that led to it, the points given for it, and who was lagging.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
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
  std::vector<std::string> names;                 // By seat, on the event's tick.
  sim::Tick lag_from = 0;
};

// Finds a chain a little at a time. It plays the stretch up to the latest cause that is left, keeps the
// events, and follows causes back through them; so it plays only stretches with a cause in them, each once.
class CauseTracer {
 public:
  // It moves the playback about, which must outlive it and be left alone.
  CauseTracer(Playback& playback, sim::EventId id);

  // Plays a tick or follows a cause, and returns false once there is no more to do.
  // Throws std::invalid_argument if there is no such event.
  bool work();
  // Whole once `work` has returned false.
  [[nodiscard]] const CausalChain& result() const& { return result_; }
  [[nodiscard]] CausalChain result() && { return std::move(result_); }

 private:
  struct PlayedTick {
    sim::Events events;
    std::shared_ptr<const std::vector<std::string>> names;
  };

  void play_tick();
  void follow(sim::EventId id);
  void describe(const PlayedTick& played, int index, v1::Event& out);
  void add_credits(const PlayedTick& played);
  void finish();
  [[noreturn]] void refuse(const std::string& cause) const;

  Playback* playback_;
  sim::EventId id_;
  std::set<sim::EventId> pending_;
  std::deque<PlayedTick> stretch_;  // Ticks that follow one another.
  std::size_t events_held_ = 0;
  bool playing_ = false;
  std::vector<std::pair<sim::SeatSet, sim::SeatSet>> lag_;  // By tick: the late, and those on autopilot.
  std::deque<v1::Event> chain_;  // It grows at its front, and an event is dear to move.
  CausalChain result_;
};

// All at once. Throws std::invalid_argument if there is no such event.
CausalChain trace_causes(Playback& playback, sim::EventId id);

}  // namespace sortie::recording
