// Which server and match a command talks to.
#pragma once

#include <string>

#include "command_line/option.h"
#include "net/address.h"
#include "wire/terms.h"

namespace sortie::cli {

struct Venue {
  std::string server{net::kDefaultAddress};
  std::string match{wire::kDefaultMatch};

  command_line::Option server_option() {
    return command_line::option("--server", server, "Where sortied listens").value_name("HOST:PORT");
  }
  command_line::Option match_option() {
    return command_line::option("--match", match, "The match; joining one that does not exist creates it")
        .value_name("NAME");
  }

  // Throws std::invalid_argument.
  [[nodiscard]] net::Address address() const { return net::parse_address(server); }
};

}  // namespace sortie::cli
