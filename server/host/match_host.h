// A match with what it lacks: a clock, sockets, a disk and a strand of its own. Matches share nothing, so any
// number run at once, and an error in one ends only that one.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include <boost/asio/io_context.hpp>

#include "host/admission/handshake.h"
#include "host/scheduling/lane.h"
#include "host/scheduling/placement.h"
#include "host/storage/recovery.h"
#include "match/match.h"

namespace sortie::host {

using net::now;

class MatchHost;

inline constexpr wire::Duration kOrderTime = std::chrono::seconds(10);

// Is given an `order_done` or an `error`, once, on any thread.
using OrderCallback = std::function<void(const v1::Envelope&)>;

// What all the matches of a server use.
struct HostContext {
  asio::io_context& io;
  BackgroundPool& background;
  const ServerOptions& options;
  Storage& storage;
  const BanList& bans;
  std::function<void(const std::shared_ptr<MatchHost>&)> on_closed;
  // Takes back a client that came just as its match closed.
  std::function<void(PendingClient)> redirect;
};

class MatchHost : public std::enable_shared_from_this<MatchHost> {
 public:
  enum class CloseMode : std::uint8_t {
    WindDown,         // As soon as no round is being played.
    SuspendWhenIdle,  // The same, but the next server brings it back.
    Suspend,          // Now, and the next server brings it back.
    Stop,             // Now.
  };

  // `saved` has its name, its password's digest and, unless it is not to be saved, a folder.
  static std::shared_ptr<MatchHost> make(const HostContext& context, const SavedMatch& saved, Permit permit,
                                         match::Settings settings, match::Match::Origin origin,
                                         const std::string& creator_secret);
  // Throws std::invalid_argument.
  static std::shared_ptr<MatchHost> revive(const HostContext& context, RecoveredMatch recovered);
  MatchHost(HostContext context, std::shared_ptr<MatchStore> store);

  // All of these may be called from any thread. Nothing happens until it is opened.
  void open();
  // The client has given the right password.
  void admit(PendingClient pending);
  void close(CloseMode mode);
  void give_way();
  void enforce_bans();
  // Answers once the change is saved, or after a second, so that what a visitor is told outlasts a kill.
  void carry_out(match::Order order, OrderCallback answer);
  // The same for a new match, by waiting.
  void wait_until_saved();
  // The one whom the order names. It waits for the match's turn, so call it only on the admins' thread.
  // Throws wire::ProtocolError.
  v1::Member member(const v1::Order& order);
  [[nodiscard]] const std::string& name() const { return store_->name(); }
  [[nodiscard]] const std::string& password_digest() const { return store_->password_digest(); }
  [[nodiscard]] v1::Roster roster() const;

 private:
  using Action = std::function<void(match::Match&)>;

  // What one client has sent. Every tick played allows it one more message, so that a lockstep player may
  // answer as fast as its match runs.
  struct Inbox {
    wire::Decoder decoder;
    wire::RateLimiter limiter;
    std::uint64_t ticks_granted = 0;
  };

  // On the strand: does something to the match, and then whatever is due. An action may return false to
  // say that it has made nothing due.
  void act(const auto& action);
  // The same, for an action that returns a v1::OrderDone or throws wire::ProtocolError.
  v1::Envelope attempt(const auto& action);
  void execute(const match::Order& order, const OrderCallback& answer);
  // From any thread.
  void post(Action action);
  void wake_at(wire::Time time);
  // It stands still through a turn that is not measured.
  [[nodiscard]] wire::Duration cpu_time() const;
  void change_lane();
  void report_overrun(const match::TickBudget& budget) const;
  // Ends a match that has gone on for too long, and says when it will have.
  wire::Time enforce_time_limits();
  void publish();
  // Returns false if there were only inputs that wait for their tick.
  bool read(Channel& channel, Inbox& inbox);

  match::Services services();
  void log(const std::string& line, LogEntry::Level level = LogEntry::Level::Info) const;

  const HostContext context_;  // A copy, since the disk's jobs may outlive the registry.
  const std::shared_ptr<MatchStore> store_;
  Permit permit_;                   // Of its creator's address.
  wire::Time started_at_ = now();   // Of the match or its latest round.
  wire::Duration paused_before_{};  // Until then.
  bool suspend_when_idle_ = false;
  Placement placement_{context_.options.limits.tick_time};
  const boost::intrusive_ptr<Lane> lane_{new Lane(context_.io, context_.background)};
  asio::any_io_executor strand_;
  asio::steady_timer timer_;
  std::uint64_t ticks_played_ = 0;  // In all its rounds.
  wire::Time wake_time_ = wire::kNever;
  std::optional<match::Match> match_;  // Empty once it has closed.

  mutable std::mutex roster_mutex_;
  v1::Roster roster_;
  std::uint64_t roster_serial_ = 0;
  std::atomic<sim::Tick> tick_ = 0;
};

}  // namespace sortie::host
