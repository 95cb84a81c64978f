// The server: listens on TCP, and hosts any number of matches on threads of its own.
//
//   host::Server server({.listen = {.port = 0}, .defaults = {.stage = stage, .bots = 3}});
//   net::ServerConnection connection(server.address(), client);
#pragma once

#include <memory>

#include "host/config/server_options.h"

namespace sortie::host {

class Server {
 public:
  // Is listening when it returns. Throws std::exception, naming the cause.
  explicit Server(ServerOptions options);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  // Ends every match, closes its recording whole, and tells its clients.
  ~Server();

  // With the port that was picked, if 0 was asked for.
  [[nodiscard]] const net::Address& address() const;

  // Soon reads the certificate and the bans again, and logs how that went. A bad file leaves the old in
  // force.
  void reload();
  // Refuses new matches from now on, and suspends each of the others as soon as it is between rounds.
  void drain();
  // Closes the matches that are left without ending them, so that the next server on this folder resumes
  // them.
  void suspend();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace sortie::host
