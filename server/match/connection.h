// One client of a match, and the flow of messages to it. A client that reads too slowly is sent nothing until
// it has caught up, so it costs a bounded amount of memory and holds up nobody.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "match/hello.h"
#include "match/members.h"
#include "match/timeline.h"
#include "sim/core/ids.h"
#include "wire/link.h"
#include "wire/rate_limiter.h"

namespace sortie::match {

wire::Frames notice_frames(const std::string& text, int seat = sim::kNone);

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

  // `token` is what a client with no secret can return with.
  Connection(std::shared_ptr<wire::Link> link, Member& member, const v1::Hello& hello,
             const Subscription& subscription, std::string token, wire::Time now);

  void note_message(wire::Time now) { last_received_ = now; }
  // From then on it must not fall silent.
  void answer_ping(const v1::Ping& ping, wire::Time now);
  void request_keyframe(std::optional<sim::Tick> from);
  // The world that it has is of another round: it needs a welcome, the setup, and the ticks from the first.
  void rewind();

  // Returns whether the frames were sent.
  bool send(const wire::Frames& frames, wire::Time now);
  void notify(const std::string& text, wire::Time now) { send(notice_frames(text), now); }
  void send_tick(Timeline& timeline, std::span<const std::string> names, wire::Time now);
  void send_welcome(const std::string& round_id);
  // After a welcome it has the setup, unless the client knows that.
  void send_keyframe(const Timeline& timeline, bool after_welcome);

  // `shared_resyncs` is a limit that it has in common with others, or null. Throws wire::ProtocolError if the
  // client has been silent or behind for the timeout.
  Due poll(wire::Time now, wire::Duration timeout, wire::RateLimiter* shared_resyncs);

  [[nodiscard]] wire::Link& link() const { return *link_; }
  [[nodiscard]] const std::shared_ptr<wire::Link>& shared_link() const { return link_; }
  [[nodiscard]] Member& member() const { return *member_; }
  // sim::kNone if it only watches, though its member may fly by another.
  [[nodiscard]] int seat() const { return plays ? member_->seat : sim::kNone; }
  [[nodiscard]] bool needs_welcome() const { return welcomed_seat_ != seat(); }
  [[nodiscard]] const RulesVersions& rules_versions() const { return rules_versions_; }
  [[nodiscard]] Flow flow() const { return flow_; }
  [[nodiscard]] const Subscription& subscription() const { return subscription_; }

  bool plays = false;  // It flies its member's seat, or waits for one.
  bool has_played = false;

 private:
  // Marks it as behind if its backlog is full.
  void check_backlog(wire::Time now);

  std::shared_ptr<wire::Link> link_;
  Member* member_;
  std::string token_;
  Subscription subscription_;
  RulesVersions rules_versions_;
  bool knows_setup_;
  std::optional<int> welcomed_seat_;  // In this round.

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
