// One named match, from its lobby through its ticks to its end and any rematches. It has no sockets and no
// clock: messages and the time go in, and messages come out through each client's Link.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "match/peer.h"
#include "match/seating.h"
#include "match/settings.h"
#include "match/timeline.h"
#include "recording/writer.h"

namespace sortie::match {

// What a match needs of the world outside. None of these may call back into it.
struct Services {
  // Text that nobody can guess, for ids and tokens.
  std::function<std::string()> make_secret;
  std::function<void(const std::string&)> log = [](const std::string&) {};

  // How long after its time each realtime tick started.
  std::function<void(wire::Duration)> note_lateness = [](wire::Duration) {};

  // The rest are needed only for recording. This one may throw recording::FileError.
  std::function<std::unique_ptr<recording::Writer>(const sim::World&, const recording::Lineup&,
                                                   recording::Label)>
      open_recording;
  std::function<void(const Claims&)> save_claims;
  // Has the writer finish, and later calls Match::recorded.
  std::function<void(recording::Writer&, const sim::World&, const std::string& reason)> close_recording;
};

// A match as a server that was killed left it.
struct Unfinished {
  std::string id;
  sim::World world;
  recording::Lineup lineup;
  Claims claims;
  std::unique_ptr<recording::Writer> writer;
};

class Match {
 public:
  enum class Origin : std::uint8_t { Joined, Created };

  Match(std::string name, Settings settings, Services services, Origin origin, wire::Time now);
  // Waits in its lobby for its players to return.
  Match(std::string name, Settings settings, Services services, Unfinished unfinished, wire::Time now);

  // Call `advance` after any of these. A client that does wrong is told so and closed; a link that is not, or
  // no longer, in the match is ignored. The hello must have passed check_hello.
  void join(const std::shared_ptr<Link>& link, const v1::Hello& hello, wire::Time now);
  void receive(const Link& link, const v1::Envelope& message, wire::Time now);
  void drop(const Link& link);
  // The recording is closed. With no name, it is not whole.
  void recorded(const std::string& name, const std::string& sha256, wire::Time now);
  void announce(const std::string& text, wire::Time now, int seat = sim::kNone);
  // Ends the match now, and closes it as soon as its recording is.
  void stop(const std::string& reason, wire::Time now);
  // Closes it at once unless it is being played, and then as soon as it has ended.
  void wind_down(const std::string& reason);
  // Another match has its name, so that nobody could find a rematch of this one: there will be none.
  void give_way();
  // Closes it, but leaves its recording unfinished and tells its clients to come back. One that is not being
  // recorded cannot be resumed, and is stopped instead.
  void suspend(const std::string& reason, wire::Time now);
  // These two are an admin's, and throw wire::ProtocolError. `kick` takes a seat, or else a name.
  void kick(std::optional<std::uint32_t> seat, const std::string& name, wire::Time now);
  void pause(bool paused, wire::Time now);
  // Closes it on the spot.
  void abandon(const wire::ProtocolError& error);

  // Does what is due, and says when to call again.
  wire::Time advance(wire::Time now);

  // It is over, its clients are gone, and it can be freed.
  [[nodiscard]] bool closed() const { return step_ == Step::Closed; }
  [[nodiscard]] const sim::World& world() const { return timeline_->world(); }
  [[nodiscard]] v1::Roster roster() const;
  // Rises whenever the roster changes, its counts of ticks aside.
  [[nodiscard]] std::uint64_t roster_serial() const { return roster_serial_; }

 private:
  enum class Step : std::uint8_t {
    Lobby,
    Regrouping,  // After a restart.
    Running,
    Recording,  // Over, but for closing the recording.
    Ended,
    Closed,
  };

  // The clients: match_peers.cpp.
  void admit(const std::shared_ptr<Link>& link, const v1::Hello& hello, wire::Time now);
  int find_seat(const v1::Hello& hello, std::string& token, wire::Time now);
  void obey(Peer& peer, const v1::Envelope& message, wire::Time now);
  void relay_chat(Peer& peer, const std::string& text, wire::Time now);
  void welcome(Peer& peer);
  void brief(Peer& peer, bool with_setup);
  void dismiss(Peer& peer, const wire::ProtocolError& error);
  void remove(const Peer& peer);
  wire::Time look_after(Peer& peer, wire::Time now);
  void broadcast(const Frames& frames, wire::Time now);
  void publish_roster(wire::Time now);

  void vacate(int seat);

  // The phases and the ticks: match.cpp.
  wire::Time gather(wire::Time now);
  void start(wire::Time now);
  void open_recording(wire::Time now);
  void note_seats();
  wire::Time run(wire::Time now);
  wire::Time next_seal(wire::Time now);
  void seal(wire::Time now);
  void end(const std::string& reason, wire::Time now);
  // Throws wire::ProtocolError if the match is to close.
  void start_over(wire::Time now);
  wire::Time mind_emptiness(wire::Time now);

  std::string name_;
  std::string id_;
  Settings settings_;
  Services services_;
  wire::Duration period_;

  Step step_ = Step::Lobby;
  std::optional<Timeline> timeline_;  // Never empty; a rematch makes a new one.
  Seating seating_;
  std::list<Peer> peers_;
  std::unique_ptr<recording::Writer> writer_;
  v1::Envelope finish_;

  // These are the match's and not a connection's, or a client would get more by opening more.
  std::vector<wire::RateLimiter> chat_;  // The spectators' one, and then each seat's.
  wire::RateLimiter spectator_resyncs_{20, std::chrono::seconds(1), 20};
  wire::RateLimiter starts_{1, std::chrono::seconds(1), 20};  // Each makes a file.

  wire::Time last_seal_;                // In realtime, when it was due.
  wire::Time deadline_ = wire::kNever;  // Of regrouping, or of closing the recording.
  wire::Time empty_since_;              // kNever while it is not empty.
  wire::Duration lobby_patience_;       // How long an empty lobby lasts.
  std::string closing_reason_;          // Set once it is to close as soon as it has ended.
  bool paused_ = false;
  std::uint64_t roster_serial_ = 1;
  std::uint64_t published_serial_ = 0;
};

}  // namespace sortie::match
