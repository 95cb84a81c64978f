// A server's matches by name. It is the one thing that their threads share, and is touched only as clients
// arrive and matches come and go.
#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "net/room.h"

namespace sortie::net {

class Directory {
 public:
  Directory(asio::io_context& context, const ServerOptions& options, replay::Scribe& scribe);

  // Takes up the matches that were left unfinished, and sets aside those that cannot go on.
  void resume_all();

  // Hands the client to its match, which is created if need be and the hello allows.
  void enter(Arrival arrival);
  // Throws wire::ProtocolError.
  v1::Roster create(const std::string& name, match::Settings settings);
  void list(v1::MatchList& out) const;

  // Ends every match, and returns once all have closed. The context must be running on other threads.
  void stop();

 private:
  std::shared_ptr<Room> room_for(const v1::Hello& hello);
  // These two need the lock.
  void check_not_stopping() const;
  void add(const std::shared_ptr<Room>& room);
  void forget(const std::shared_ptr<Room>& room);

  Premises premises_;
  mutable std::mutex mutex_;
  std::condition_variable emptied_;
  std::map<std::string, std::shared_ptr<Room>> named_;
  std::set<std::shared_ptr<Room>> open_;  // Also those that have ended and given up their names.
  bool stopping_ = false;
};

}  // namespace sortie::net
