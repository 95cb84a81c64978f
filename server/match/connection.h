// One client of a match, and the flow of messages to it. A client that reads too slowly is sent nothing until
// it has caught up, so it costs a bounded amount of memory and holds up nobody.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "match/hello.h"
#include "match/link.h"
#include "match/timeline.h"
#include "sim/core/ids.h"
#include "wire/rate_limiter.h"

namespace sortie::match {

Frames notice_frames(const std::string& text, int seat = sim::kNone);

class Connection {
 public:
  enum class Flow : std::uint8_t {
    Following,  // It gets every tick.
    Resyncing,  // It is due a keyframe.
    Behind,     // Its backlog is full. Once that has drained it is due a welcome and a keyframe.
  };

  // What it must be sent now to follow the match again, and when to ask next.
  struct Due {
    enum class What : std::uint8_t { Nothing, Keyframe, Welcome };
    What what = What::Nothing;
    wire::Time next = wire::kNever;
  };

  // Throws wire::ProtocolError.
  Connection(std::shared_ptr<Link> link, const v1::Hello& hello, wire::Time now);

  void note_message(wire::Time now) { last_received_ = now; }
  // From then on it must not fall silent.
  void answer_ping(const v1::Ping& ping, wire::Time now);
  void request_keyframe(std::optional<sim::Tick> from);
  // Its next keyframe is of a new world, from the first tick.
  void rewind() { resume_from_ = 0; }

  // Returns whether the frames were sent.
  bool send(const Frames& frames, wire::Time now);
  void send_tick(Timeline& timeline, wire::Time now);
  // After a welcome it has the setup, unless the client knows that.
  void send_keyframe(const Timeline& timeline, bool after_welcome);

  // `shared_resyncs` is a limit that it has in common with others, or null. Throws wire::ProtocolError if the
  // client has been silent or behind for the timeout.
  Due poll(wire::Time now, wire::Duration timeout, wire::RateLimiter* shared_resyncs);

  [[nodiscard]] Link& link() const { return *link_; }
  [[nodiscard]] Flow flow() const { return flow_; }
  [[nodiscard]] const Subscription& subscription() const { return subscription_; }

  int seat = sim::kNone;
  std::string name;
  std::string token;

 private:
  // Marks it as behind if its backlog is full.
  void check_backlog(wire::Time now);

  std::shared_ptr<Link> link_;
  Subscription subscription_;
  bool knows_setup_;

  Flow flow_ = Flow::Following;
  std::optional<sim::Tick> resume_from_;  // Where its keyframe should be.
  sim::Tick next_tick_ = 0;               // The first that it has not been sent.
  std::size_t keyframe_bytes_ = 0;        // Still in the backlog, as far as we know.
  wire::Time behind_since_;
  wire::RateLimiter resyncs_{4, std::chrono::seconds(1), 1};  // Each may cost some history played again.

  bool pings_ = false;
  wire::Time last_received_;
};

}  // namespace sortie::match
