// A server's matches by name. It is the one thing that their threads share, and is touched only as clients
// arrive and matches come and go.
#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "host/admission/admission.h"
#include "host/match_host.h"

namespace sortie::host {

class MatchRegistry {
 public:
  // Passwords are digested on `passwords`, which must not be a thread that plays ticks.
  MatchRegistry(HostContext context, Admission& admission, asio::any_io_executor passwords);

  // Takes up the matches that the last server left, and saves every match from now on.
  void resume_all();

  // Hands the client to its match, which is created if need be and the hello allows.
  void enter(PendingClient pending);
  // These two throw wire::ProtocolError.
  v1::Roster create(const ClientInfo& client, const v1::Hello& hello, const std::string& password,
                    match::Settings settings);
  std::shared_ptr<MatchHost> find(const std::string& name) const;
  // Without `secrets`, a private match shows little more than its name.
  void list(bool secrets, v1::MatchList& out) const;

  void enforce_bans();

  // Refuses new matches from now on, and closes the others in this way.
  void drain(MatchHost::CloseMode mode);
  // Returns once all have closed. The context must be running on other threads.
  void close_all(MatchHost::CloseMode mode);

 private:
  void route(PendingClient pending);
  std::shared_ptr<MatchHost> find_or_create(const ClientInfo& client, const v1::Hello& hello);
  [[nodiscard]] SavedMatch new_saved_match(const std::string& name, const std::string& password) const;
  // These three need the lock.
  void check_not_stopping() const;
  void check_capacity() const;
  void add(const std::shared_ptr<MatchHost>& hosted);
  void forget(const std::shared_ptr<MatchHost>& hosted);

  HostContext context_;
  Admission& admission_;
  asio::any_io_executor passwords_;
  mutable std::mutex mutex_;
  std::condition_variable all_closed_;
  std::map<std::string, std::shared_ptr<MatchHost>> named_;
  std::set<std::shared_ptr<MatchHost>> open_;  // Also those that have ended and given up their names.
  std::optional<MatchHost::CloseMode> close_mode_;
};

}  // namespace sortie::host
