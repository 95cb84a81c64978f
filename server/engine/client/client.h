// One player's or spectator's end of a match, with no sockets and no clock: bytes, keys and the time go in,
// and bytes, sealed events and a world to draw come out. The command line client drives one over TCP.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/keys.h"
#include "client/preview.h"
#include "client/roster.h"
#include "sim/world/event.h"
#include "sim/world/world.h"
#include "wire/protocol.h"

namespace sortie::v1 {
class Envelope;
class League;
class Order;
class OrderDone;
class Scoreboard;
}  // namespace sortie::v1

namespace sortie::client {

class ClientSession;

enum class Readiness : std::uint8_t {
  Undecided,  // Holds up a match with empty seats until `set_ready`.
  Ready,      // Asks to start now.
  Easy,       // Neither asks to start nor holds it up, and is never the host: a bot.
  Eager,      // A bot that asks to start in every lobby.
};

struct Options {
  std::string match;
  std::string name;
  bool spectator = false;
  std::optional<int> seat;  // The server chooses if it is empty.
  std::string team;         // The name of one to join.
  bool scores = false;      // Keep `Client::scores` up to date.
  Readiness readiness = Readiness::Undecided;
  // Play through the ticks from before it joined, as far back as the server remembers.
  bool from_start = false;
  // Flies the seat instead of the keys, and answers as early as it can.
  std::function<sim::Input(const sim::World&, int seat)> pilot;
  wire::Credentials credentials;
  bool must_exist = false;  // Or joining makes the match.
  // It pings sooner than usual once the server has been silent for this long.
  wire::Duration quiet_interval = wire::kPingInterval;
};

struct Desync {
  sim::Tick tick = 0;  // The tick after which the hashes differed.
  std::uint64_t our_hash = 0;
  std::uint64_t server_hash = 0;
  std::string difference;  // The first thing and field that differ, as one line.
};

// The end of a round.
struct Outcome {
  sim::Tick ticks = 0;
  std::uint64_t hash = 0;
  std::string reason;     // Why it was cut short; empty if it was played out.
  std::string recording;  // The name that the server serves it under; empty if there is none.
  std::string sha256;     // Of that file, in hexadecimal.
  // Neither is null, and their text is as the server sent it. The seats' figures are the replica's own,
  // unless the round ended while the client was away.
  std::shared_ptr<const v1::Scoreboard> scoreboard;
  std::shared_ptr<const v1::League> standings;  // Of the rounds so far.
};

// Any of these may be left empty. Their strings are safe to print.
struct Listeners {
  // Once for each sealed tick whose hash was right, in order, with the world after it.
  std::function<void(const sim::World&, const sim::Events&)> on_tick;
  // `seat` is sim::kNone for a spectator.
  std::function<void(int seat, const std::string& name, const std::string& text)> on_chat;
  // Something to tell the user: a seat timed out, the connection was lost or is back.
  std::function<void(const std::string& text)> on_notice;
  // The replica has already been put right.
  std::function<void(const Desync&)> on_desync;
  std::function<void(const Outcome&)> on_end;
  // Chat that no player got.
  std::function<void(const std::string& name, const std::string& text)> on_spectator_chat;
  // The answer to an order, as the server sent it.
  std::function<void(const v1::OrderDone&)> on_order_done;
  // Every message, as the server sent it, once the client has acted on it.
  std::function<void(const v1::Envelope&)> on_message;
};

class Client {
 public:
  Client(Options options, Listeners listeners);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  // For the user. Hold sim::input::kHome, and the autopilot steers.
  Keys& keys();
  void set_ready(bool ready);
  void say(std::string_view text, bool spectators_only = false);
  // Once a round has ended: opens the lobby of the next, with this player ready. If the server has closed the
  // match since, joins whichever has its name now.
  void rematch();
  // What the server will not do of these five, it explains in a notice.
  void take_seat(int seat);
  void join_team(int team);
  void spectate();
  void rename(std::string_view name);
  void add_bot();
  // For the host.
  void order(const v1::Order& order);
  // Anything else that a client may say.
  void send(const v1::Envelope& message);
  // Gives the seat up for good.
  void leave();

  // For the view.
  [[nodiscard]] const Roster& roster() const;
  [[nodiscard]] int seat() const;  // sim::kNone for a spectator.
  // Its own, among the roster's members.
  [[nodiscard]] const std::string& id() const;
  // By player and by team, as the server last sent them for this round. Empty without Options::scores.
  [[nodiscard]] const v1::Scoreboard& scores() const;
  // By seat: who was flying on the last tick. The roster may be ahead of that, with the next in a seat just
  // left.
  [[nodiscard]] const std::vector<std::string>& pilot_names() const;
  // Whether the server has welcomed it on the present connection.
  [[nodiscard]] bool online() const;
  // The sealed world. Null before the first snapshot, which comes in the lobby.
  [[nodiscard]] const sim::World* world() const;
  // Empty when `world` is null. Good until the next call of anything that is not const. Only motion is
  // predicted.
  std::optional<Interpolation> interpolation(wire::Time now);
  // The same a tick later, so that it shows the keys that are down now: see client/preview.h.
  std::optional<Interpolation> preview(wire::Time now);
  // Set from the end of a round until the start of the next.
  [[nodiscard]] const std::optional<Outcome>& outcome() const;
  [[nodiscard]] wire::Duration round_trip() const;
  // Why it has given up for good: the server refused it, or sent nonsense. Empty while all is well.
  [[nodiscard]] const std::string& failure() const;

  // For the transport. After a disconnection, the next connection returns to the same seat.
  void connected(wire::Time now);
  void disconnected(std::string_view cause);
  void receive(std::string_view bytes, wire::Time now);
  // Does what is due, and says when to call again. Call it after `receive` too.
  wire::Time advance(wire::Time now);
  std::string take_output();
  // The server has stopped answering, or has dropped the client and will have it back.
  [[nodiscard]] bool wants_new_connection(wire::Time now) const;
  [[nodiscard]] bool left() const;
  // Whether it has ever been welcomed, and so has a match to return to.
  [[nodiscard]] bool joined() const;

  // Changes the replica behind the server's back, to show that a desync is caught and mended.
  void tamper(const std::function<void(sim::World&)>& change);

 private:
  std::unique_ptr<ClientSession> session_;
};

// For a bug report: the match, the tick, both hashes and the difference, a line each.
std::string describe_desync(const Desync& desync, const Client& client);

}  // namespace sortie::client
