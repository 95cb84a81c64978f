#include "client-cli/online/connect_options.h"

#include <cstdlib>
#include <stdexcept>

#include "client-cli/net/identity.h"

namespace sortie::cli {
namespace {

std::string or_variable(const std::string& given, const char* variable) {
  const char* const value = std::getenv(variable);
  return given.empty() && value != nullptr ? value : given;
}

}  // namespace

command_line::Option ConnectOptions::server_option() {
  return command_line::option("--server", server, "Where sortied listens").value_name("HOST:PORT");
}

command_line::Option ConnectOptions::match_option() {
  return command_line::option("--match", match, "The match; joining one that does not exist creates it")
      .value_name("NAME");
}

std::vector<command_line::Option> ConnectOptions::and_access(std::vector<command_line::Option> own) {
  using command_line::option;
  own.insert(
      own.end(),
      {option("--password", given.password, "Of a private match or its recording; or set SORTIE_PASSWORD"),
       option("--create-token", given.create_token, "To create a match; or set SORTIE_CREATE_TOKEN"),
       option("--admin-token", given.admin_token, "The server's; or set SORTIE_ADMIN_TOKEN"),
       command_line::flag("--tls", tls, "Speak TLS, and verify the server's certificate"),
       option("--tls-ca", authorities,
              "The same, trusting only the certificates in this file; or set SORTIE_TLS_CA")
           .value_name("FILE")});
  return own;
}

net::Address ConnectOptions::address_of(const std::string& host_and_port) const {
  net::Address address = net::parse_address(host_and_port);
  address.authorities = or_variable(authorities, "SORTIE_TLS_CA");
  address.tls = tls || !address.authorities.empty();
  return address;
}

wire::Credentials ConnectOptions::credentials() const {
  return {.password = or_variable(given.password, "SORTIE_PASSWORD"),
          .create_token = or_variable(given.create_token, "SORTIE_CREATE_TOKEN"),
          .admin_token = or_variable(given.admin_token, "SORTIE_ADMIN_TOKEN")};
}

wire::Credentials ConnectOptions::credentials_with_secret(const net::Address& address) const {
  wire::Credentials all = credentials();
  all.secret = net::user_secret(address);
  return all;
}

void ConnectOptions::require_admin_token() const {
  if (!credentials().admin_token.empty()) return;
  throw std::invalid_argument(
      "this needs the server's admin token: set SORTIE_ADMIN_TOKEN, or give --admin-token");
}

}  // namespace sortie::cli
