// Decides whether a match runs in the background, by where its mission came from and what its turns cost. A
// turn is one tick, message or join. Reading a thread's CPU time is a system call, so it also decides which
// turns are worth measuring.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>

#include "wire/protocol.h"

namespace sortie::host {

inline constexpr wire::Duration kLongTurn = std::chrono::milliseconds(5);
// What a run of long turns may take in all on a shared thread.
inline constexpr wire::Duration kMostInLongTurns = std::chrono::milliseconds(25);
// For how many ticks a long turn is held against its match.
inline constexpr std::uint64_t kSuspectTicks = 100;

class Placement {
 public:
  // A tick over its budget is measured too, however small that is. 0 is no budget.
  explicit Placement(wire::Duration tick_budget)
      : long_turn_(tick_budget > wire::Duration{} ? std::min(tick_budget, kLongTurn) : kLongTurn) {}

  // A stranger's mission may be cheap for an hour and then take seconds, so it never earns a place back.
  void note_upload() { background_until_ = measured_until_ = std::numeric_limits<std::uint64_t>::max(); }

  // `cpu` is 0 if the turn was not measured. The wall clock alone moves no match, since a busy machine or a
  // stopped process makes any turn long.
  void note_turn(std::uint64_t ticks, wire::Duration wall, wire::Duration cpu) {
    ticks_ += ticks;
    if (wall <= long_turn_) return;
    // A tick for each millisecond, so that being preempted brings few system calls, and rare
    // long ticks are caught.
    const std::uint64_t milliseconds = std::chrono::ceil<std::chrono::milliseconds>(wall).count();
    if (!measured()) measured_until_ = ticks_ + milliseconds;
    if (cpu <= long_turn_) return;
    measured_until_ = std::max(measured_until_, ticks_ + std::max(milliseconds, kSuspectTicks));
    in_long_turns_ = cpu + (ticks_ < last_long_turn_ + kSuspectTicks ? in_long_turns_ : wire::Duration{});
    last_long_turn_ = ticks_;
    if (in_long_turns_ > kMostInLongTurns)
      background_until_ = std::max(background_until_, ticks_ + kSuspectTicks);
  }

  [[nodiscard]] bool measured() const { return ticks_ < measured_until_; }
  [[nodiscard]] bool in_background() const { return ticks_ < background_until_; }

 private:
  wire::Duration long_turn_;
  std::uint64_t ticks_ = 0;
  std::uint64_t last_long_turn_ = 0;
  wire::Duration in_long_turns_{};
  std::uint64_t measured_until_ = 1;
  std::uint64_t background_until_ = 0;
};

}  // namespace sortie::host
