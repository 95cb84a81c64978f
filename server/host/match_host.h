// A match with what it lacks: a clock, sockets, a disk and a strand of its own. Rooms share nothing, so any
// number run at once, and an error in one ends only that one.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include <boost/asio/io_context.hpp>

#include "host/admission/quota.h"
#include "host/admission/throttle.h"
#include "host/server.h"
#include "host/transport/channel.h"
#include "match/match.h"
#include "recording/writer_thread.h"

namespace sortie::net {

// A client that has said a valid hello, and whatever it sent after that.
struct Arrival {
  Carrier carrier;
  v1::Hello hello;
  wire::Decoder decoder;
  bool admin = false;  // A visitor with the admin token.
};

class Room;

// What all the rooms of a server use.
struct Premises {
  asio::io_context& context;
  const ServerOptions& options;
  recording::WriterThread& writer_thread;
  std::function<void(const std::shared_ptr<Room>&)> on_closed;
  // Takes back a client that came just as its room closed.
  std::function<void(Arrival)> redirect;
};

class Room : public std::enable_shared_from_this<Room> {
 public:
  enum class Parting : std::uint8_t { WindDown, Suspend, Stop };  // As in match::Match.

  // Who may come in, and what the room counts against.
  struct Tenancy {
    std::string lock;  // Empty if it has no password.
    Ticket ticket;
  };

  static std::shared_ptr<Room> make(const Premises& premises, std::string name, Tenancy tenancy,
                                    match::Settings settings, match::Match::Origin origin);
  // Throws std::exception if the match cannot go on, and recording::FileInUse if another server has it.
  static std::shared_ptr<Room> resume(const Premises& premises, const std::filesystem::path& recording);
  Room(const Premises& premises, std::string name, Tenancy tenancy);

  // All of these may be called from any thread. Nothing happens in a room until it is opened.
  void open();
  void admit(Arrival arrival);
  void part(Parting parting);
  void give_way();
  // Yields what was done, or throws wire::ProtocolError.
  std::future<std::string> obey(v1::Order order);
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] v1::Roster roster() const;

 private:
  using Act = std::function<void(match::Match&)>;

  // On the strand: does something to the match, and then whatever is due.
  void act(const auto& deed);
  // From any thread.
  void post(Act deed);
  void wake_at(wire::Time time);
  // Ends a match that has gone on for too long, and says when it will have.
  wire::Time mind_length();
  void publish();
  void read(Channel& channel, wire::Decoder& decoder, Throttle& throttle);

  match::Services services();
  recording::WriterOptions writer_options();
  void close_recording(recording::Writer& writer, const sim::World& last, const std::string& reason);
  void log(const std::string& line, LogEntry::Level level = LogEntry::Level::Info) const;

  const Premises& premises_;
  const std::string name_;
  Tenancy tenancy_;
  wire::Time begun_ = now();  // Or its rematch.
  asio::any_io_executor strand_;
  asio::steady_timer timer_;
  wire::Time wake_time_ = wire::kNever;
  std::optional<match::Match> match_;  // Empty once it has closed.
  std::filesystem::path recording_;    // Empty unless one is being written.

  mutable std::mutex roster_mutex_;
  v1::Roster roster_;
  std::uint64_t roster_serial_ = 0;
  std::atomic<sim::Tick> tick_ = 0;
};

}  // namespace sortie::net
