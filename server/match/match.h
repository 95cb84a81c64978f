// One named match, from its first lobby through its rounds to its last result. It has no sockets and no
// clock: messages and the time go in, and messages come out through each client's link.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "match/orders.h"
#include "match/saving.h"
#include "match/seat_limits.h"
#include "match/session.h"

namespace sortie::match {

class Match {
 public:
  enum class Origin : std::uint8_t { Joined, Created };
  // The error with which to remove a member, if it is to go.
  using Expulsion =
      std::function<std::optional<wire::ProtocolError>(const std::string& id, const std::string& address)>;

  // Its creator is its host. That of one made by joining it is whoever joins first.
  Match(std::string name, Settings settings, Services services, Origin origin, wire::Time now,
        const std::string& creator_secret = "");
  // After a restart: a round that waits for its players, or a lobby. They throw std::invalid_argument if what
  // was saved is damaged.
  Match(std::string name, const Settings& settings, Services services, Unfinished unfinished, wire::Time now);
  Match(std::string name, const Saved& saved, const Timeouts& timeouts, Services services, wire::Time now);

  // Call `advance` after any of these. A client that does wrong is told so and closed; a link that is not, or
  // no longer, in the match is ignored. The hello must have passed check_hello.
  void join(const std::shared_ptr<wire::Link>& link, const v1::Hello& hello, wire::Time now,
            const Address& address = {});
  // Returns false for an input that only waits for its tick, after which `advance` has nothing new to do.
  bool receive(const wire::Link& link, const v1::Envelope& message, wire::Time now);
  void drop(const wire::Link& link);
  // The round's recording is closed. With no name, it is not whole.
  void recorded(const std::string& name, const std::string& sha256, wire::Time now);
  // The round's recording is lost, so the rest of it goes into a new one.
  void record_from_here();
  // Why the match is not being recorded or saved, for all who are in it or come; empty once it is again.
  void warn_of_storage(const std::string& text, wire::Time now);
  void announce(const std::string& text, wire::Time now);
  // An admin's order, or the host's from outside the match. Throws wire::ProtocolError.
  v1::OrderDone carry_out(const Order& order, wire::Time now);
  // Throws as `carry_out` would at one who may give no orders.
  void check_authority(const Order& order) const;
  // The one that an order is about, with its address, and with no id unless it has a secret. Throws
  // wire::ProtocolError.
  v1::Member member(const v1::Order& order);
  // Returns how many were removed.
  int expel_if(const Expulsion& verdict, wire::Time now);

  // Ends the round now, and closes the match as soon as its recording is.
  void stop(const std::string& reason, wire::Time now);
  // Closes it at once unless a round is being played, and then as soon as that has ended.
  void wind_down(const std::string& reason);
  // Another match has its name, so that nobody could find a next round of this one: there will be none.
  void give_way();
  // Closes it as it stands, and tells its clients to come back. One that could not be brought back is
  // stopped.
  void suspend(const std::string& reason, wire::Time now);
  // Closes it on the spot.
  void abandon(const wire::ProtocolError& error);

  // Does what is due, and says when to call again.
  wire::Time advance(wire::Time now);

  // It is over, its clients are gone, and it can be freed.
  [[nodiscard]] bool closed() const { return closed_; }
  // It was closed by `suspend`, so what it saved is still wanted.
  [[nodiscard]] bool suspended() const { return suspended_; }
  [[nodiscard]] const sim::World& world() const { return session_.round->world(); }
  [[nodiscard]] wire::Duration time_paused(wire::Time now) const { return session_.clock.time_paused(now); }
  [[nodiscard]] bool has_upload() const { return session_.playlist.base().request.uploaded; }
  [[nodiscard]] v1::Roster roster() const;
  // Rises whenever the roster changes, its counts of ticks aside.
  [[nodiscard]] std::uint64_t roster_serial() const { return session_.revision; }

 private:
  // These throw wire::ProtocolError.
  void handle(Connection& client, const v1::Envelope& message, wire::Time now);
  void handle_control(Connection& client, const v1::Control& control, wire::Time now);
  void handle_ready(Connection& client, const v1::Envelope& message, wire::Time now);
  void handle_request(Connection& client, const v1::Envelope& message, wire::Time now);
  void handle_order(Connection& client, const v1::Order& order, wire::Time now);
  void handle_leave(const Connection& client, wire::Time now);
  v1::OrderDone execute_order(const Order& order, wire::Time now);
  void disconnect(const Connection& client, const wire::ProtocolError& error, wire::Time now);

  // The steps of `advance`. Each says when it is due again.
  wire::Time poll_connections(wire::Time now);
  wire::Time update_host(wire::Time now);
  wire::Time start_when_due(wire::Time now);
  wire::Time forfeit_absentees(wire::Time now);
  wire::Time play(wire::Time now);
  wire::Time enforce_idle_timeout(wire::Time now);
  [[nodiscard]] wire::Duration idle_timeout() const;
  void publish_changes(wire::Time now);
  // The verdict on its ticks' cost has changed.
  void announce_verdict(wire::Time now);

  Session session_;
  SeatLimits requests_{{2, std::chrono::seconds(1), 20}};     // A new seat costs a keyframe,
  wire::RateLimiter orders_{2, std::chrono::seconds(1), 40};  // and new settings one for everybody.
  bool awaits_creator_ = false;
  wire::Duration lobby_timeout_;  // How long an empty lobby lasts.
  wire::Time empty_since_;        // By the match's own clock; kNever while it is not empty.
  wire::Time pause_lapses_at_ = wire::kNever;
  wire::Time latest_time_;  // That it has been told.
  std::uint64_t published_revision_ = 0;
  bool closed_ = false;
  bool suspended_ = false;
};

}  // namespace sortie::match
