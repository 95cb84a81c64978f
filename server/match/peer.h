// One client of a match, and the flow of messages to it. A client that reads too slowly is sent nothing until
// it has caught up, so it costs a bounded amount of memory and holds up nobody.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "match/hello.h"
#include "match/link.h"
#include "sim/core/ids.h"
#include "wire/rate_limiter.h"

namespace sortie::match {

// Not counting the latest keyframe.
inline constexpr std::size_t kMaxBacklogBytes = std::size_t{256} << 10;

struct Peer {
  enum class Flow : std::uint8_t {
    Following,  // It gets every tick.
    Resyncing,  // It is due a keyframe.
    Behind,     // Its backlog is full. Once that has drained it is due a welcome and a keyframe.
  };

  std::shared_ptr<Link> link;
  int seat = sim::kNone;
  std::string name;
  std::string token;
  Interest interest;
  bool knows_setup = false;

  Flow flow = Flow::Following;
  std::optional<sim::Tick> resume_from;  // Where its keyframe should be.
  sim::Tick next_tick = 0;               // The first that it has not been sent.
  std::size_t keyframe_bytes = 0;        // Still in the backlog, as far as we know.
  wire::Time behind_since;
  wire::RateLimiter resyncs{4, std::chrono::seconds(1),
                            1};  // Each may cost a stretch of history played again.

  bool pings = false;
  wire::Time heard;

  // Marks it as behind if its backlog is full.
  void check_backlog(wire::Time now);
  // Returns whether the frames were sent.
  bool send(const Frames& frames, wire::Time now);
};

}  // namespace sortie::match
