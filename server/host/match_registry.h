// A server's matches by name. It is the one thing that their threads share, and is touched only as clients
// arrive and matches come and go.
#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "host/admission/admission.h"
#include "host/match_host.h"

namespace sortie::net {

class Directory {
 public:
  Directory(asio::io_context& context, const ServerOptions& options, Guard& guard,
            recording::WriterThread& writer_thread);

  // Takes up the matches that were left unfinished, and sets aside those that cannot go on.
  void resume_all();

  // Hands the client to its match, which is created if need be and the hello allows.
  void enter(Arrival arrival);
  // These two throw wire::ProtocolError.
  v1::Roster create(const Caller& caller, const std::string& name, const std::string& password,
                    match::Settings settings);
  std::shared_ptr<Room> find(const std::string& name) const;
  // Without `secrets`, a private match shows little more than its name.
  void list(bool secrets, v1::MatchList& out) const;

  // Refuses new matches from now on, and closes each of the others as it ends.
  void drain();
  // Returns once all have closed. The context must be running on other threads.
  void close_all(Room::Parting parting);

 private:
  std::shared_ptr<Room> room_for(const Caller& caller, const v1::Hello& hello);
  // These three need the lock.
  void check_not_stopping() const;
  void check_room_for_more() const;
  void add(const std::shared_ptr<Room>& room);
  void forget(const std::shared_ptr<Room>& room);

  Premises premises_;
  Guard& guard_;
  mutable std::mutex mutex_;
  std::condition_variable emptied_;
  std::map<std::string, std::shared_ptr<Room>> named_;
  std::set<std::shared_ptr<Room>> open_;  // Also those that have ended and given up their names.
  std::optional<Room::Parting> parting_;
};

}  // namespace sortie::net
