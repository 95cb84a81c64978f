// Who this user is to each server. One random key is kept in $XDG_STATE_HOME/sortie, and every secret is made
// from it, so that no server learns what another was told.
#pragma once

#include <string>
#include <string_view>

#include "host/transport/address.h"

namespace sortie::net {

// Whose secret it is: the user's, or that of one of the user's bots or spectators.
inline constexpr std::string_view kUserRole = "user";

// The user's own, for a request that joins no match.
std::string user_secret(const Address& server);

// A secret that no other process uses in this match for as long as this lives. Processes that ask for the
// same role are numbered, each taking the lowest number that is free, so one that is run again gets the
// secret that it had. Where no key can be kept, it warns on standard error and makes one for this run.
class Identity {
 public:
  Identity(const Address& server, std::string_view match, std::string_view role);
  Identity(const Identity&) = delete;
  Identity& operator=(const Identity&) = delete;
  ~Identity();

  [[nodiscard]] const std::string& secret() const { return secret_; }

 private:
  int locks_ = -1;
  std::string secret_;
};

}  // namespace sortie::net
