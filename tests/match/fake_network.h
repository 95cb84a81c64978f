// A match and its clients on a network that exists only in memory, with a clock of its own. All that goes
// wrong on it is drawn from one seed.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "client/client.h"
#include "match/match.h"
#include "match/request.h"

namespace sortie::match {

using namespace std::chrono_literals;

struct Conditions {
  wire::Duration delay{};   // Each way.
  wire::Duration jitter{};  // At most this much more.
  int stall_per_mille = 0;  // Of writes, which then hold up all behind them.
  bool splits = false;      // Writes arrive in fragments.
};

// One direction of a connection. Like TCP, it keeps its bytes in order.
struct Pipe {
  struct Packet {
    wire::Time due;
    std::string bytes;  // None is the end of the stream.
  };
  std::deque<Packet> packets;
  std::size_t waiting_bytes = 0;
  std::size_t total_bytes = 0;
};

class FakeNetwork;

class FakeLink final : public wire::Link {
 public:
  FakeLink(FakeNetwork& network, const Conditions& conditions) : network_(network), conditions_(conditions) {}

  void send(const wire::Frames& frames) override { write(down, *frames); }
  [[nodiscard]] std::size_t backlog() const override { return down.waiting_bytes; }
  void close() override;
  void write(Pipe& pipe, std::string_view bytes);

  Pipe up;
  Pipe down;
  wire::Decoder decoder;
  bool greeted = false;
  bool closed = false;

 private:
  FakeNetwork& network_;
  Conditions conditions_;
};

// A real client, and all that it has told its user.
struct FakeClient {
  explicit FakeClient(client::Options options);

  // Of the events that it has shown.
  [[nodiscard]] std::vector<sim::Tick> ticks_of(sim::EventType type, int seat) const;

  std::vector<sim::Events> ticks;
  std::vector<std::string> notices;
  std::vector<std::string> chat;
  std::vector<client::Desync> desyncs;
  client::Client client;

  Conditions conditions;
  std::shared_ptr<FakeLink> link;
  wire::Time connects_at;
  wire::Time frozen_until;  // As if its process were stopped.
};

// A client that a test plays by hand. It gets every message at once.
class Probe final : public wire::Link {
 public:
  void send(const wire::Frames& frames) override;
  [[nodiscard]] std::size_t backlog() const override { return unread_bytes; }
  void close() override { closed = true; }

  [[nodiscard]] std::vector<v1::Envelope> all(v1::Envelope::BodyCase body) const;
  [[nodiscard]] v1::Envelope last(v1::Envelope::BodyCase body) const {
    return all(body).at(all(body).size() - 1);
  }

  // Of its latest welcome; sim::kNone if that had none.
  [[nodiscard]] int seat() const {
    const v1::Welcome welcome = last(v1::Envelope::kWelcome).welcome();
    return welcome.has_seat() ? static_cast<int>(welcome.seat()) : sim::kNone;
  }
  // CODE_UNSPECIFIED if it has had none.
  [[nodiscard]] v1::Error::Code refusal() const { return messages.back().error().code(); }
  [[nodiscard]] std::string notice() const { return last(v1::Envelope::kNotice).notice().text(); }

  std::vector<v1::Envelope> messages;
  wire::Frames latest;
  bool reading = true;
  std::size_t unread_bytes = 0;
  bool closed = false;
};

// On the built-in dogfight.
Settings settings_for(const Request& request);

client::Options bot_options(std::string name = "");

// From protobuf's text format.
v1::Envelope from_text(const std::string& text);

// A secret that is long enough, for whoever has this name.
std::string secret_of(const std::string& name);

// What a server would have on its disk.
struct FakeDisk {
  Saved saved;
  Claims claims;
  std::shared_ptr<recording::ByteSink> unfinished;
  std::vector<std::string> recordings;
  bool closes = true;  // False is a disk too slow to finish a recording.
};

class FakeNetwork {
 public:
  enum class Disk : std::uint8_t { None, Present };

  explicit FakeNetwork(const Settings& settings, std::uint32_t seed = 1, Disk present = Disk::None);
  // Starts from a scene.
  FakeNetwork(const Settings& settings, sim::World world);

  FakeClient& add(client::Options options, const Conditions& conditions = {});
  // The hello and the message are in protobuf's text format.
  Probe& probe(const std::string& hello, const Address& address = {});
  // A player with the secret of its name.
  Probe& person(const std::string& name, const std::string& more = "", const Address& address = {});
  void send(const Probe& probe, const std::string& message);

  v1::OrderDone admin(const std::string& order);

  // As kill -9 and a new start would: every connection is lost, and the match comes back from the disk.
  void restart_server();
  // Loses all that is on its way. The server learns of it at once only if `noticed`.
  void cut(FakeClient& user, wire::Duration outage, bool noticed = true);

  void run_for(wire::Duration duration);
  // Throws if it has not come true in ten minutes.
  void run_until(const std::function<bool()>& condition);
  void run_to_tick(sim::Tick tick) {
    run_until([&] { return match.world().tick >= tick; });
  }

  // From 0 up to but not including `bound`.
  int draw(int bound) { return static_cast<int>(random_() % bound); }
  wire::Duration draw(wire::Duration bound) { return bound * draw(1000) / 1000; }

  wire::Time now{1000h};
  FakeDisk disk;
  wire::Duration tick_cost{};  // In CPU time, against a budget of 50 ms.

 private:
  wire::Duration cpu_time_{};
  int secrets_ = 0;
  bool recording_closed_ = false;
  Timeouts timeouts_;
  std::optional<Match> match_;

 public:
  Match& match;
  std::list<FakeClient> clients;

 private:
  Services services(Disk present);
  // Does all that is due now, and says when more is.
  wire::Time turn();
  void serve(const std::shared_ptr<FakeLink>& link);
  wire::Time drive(FakeClient& user);

  std::mt19937 random_;
  std::vector<std::shared_ptr<FakeLink>> links_;
  std::vector<std::shared_ptr<Probe>> probes_;
};

}  // namespace sortie::match
