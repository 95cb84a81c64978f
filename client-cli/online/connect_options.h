// Which server and match a command talks to, and what it shows to be let in.
#pragma once

#include <string>
#include <vector>

#include "command_line/option.h"
#include "host/transport/address.h"
#include "wire/protocol.h"

namespace sortie::cli {

struct ConnectOptions {
  std::string server{net::kDefaultAddress};
  std::string match{wire::kDefaultMatch};
  bool tls = false;
  std::string authorities;
  wire::Credentials given;

  command_line::Option server_option();
  command_line::Option match_option();
  // A command's `own` options, and then those for TLS, the password and the tokens.
  std::vector<command_line::Option> and_access(std::vector<command_line::Option> own);

  // Throws std::invalid_argument.
  [[nodiscard]] net::Address address() const { return address_of(server); }
  [[nodiscard]] net::Address address_of(const std::string& host_and_port) const;
  // Those given or, failing that, those in the environment, where other users cannot see them.
  [[nodiscard]] wire::Credentials credentials() const;
  // The same, with the user's own secret for that server: to create a match as its host, or act as one.
  [[nodiscard]] wire::Credentials credentials_with_secret(const net::Address& address) const;
  // Throws std::invalid_argument if there is no admin token.
  void require_admin_token() const;
};

}  // namespace sortie::cli
