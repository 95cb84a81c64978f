// Drives a client::Client over TCP on the caller's thread, and connects again by itself when the connection
// drops.
//
//   client::Client client(options, listeners);
//   net::ServerConnection connection(net::parse_address("localhost:1984"), client);
//   while (!client.outcome()) connection.poll(std::chrono::milliseconds(16));  // Then read keys, and draw.
#pragma once

#include <memory>

#include "client/client.h"
#include "host/transport/address.h"

namespace sortie::net {

struct RetryTimeouts {
  // For a server that is not listening yet.
  wire::Duration first = std::chrono::seconds(3);
  // For one that was there, and may be restarting.
  wire::Duration again = std::chrono::seconds(60);
};

class ServerConnection {
 public:
  ServerConnection(Address server, client::Client& client, RetryTimeouts timeouts = {});
  ServerConnection(const ServerConnection&) = delete;
  ServerConnection& operator=(const ServerConnection&) = delete;
  // Sends what the client still has to send, such as that it leaves, if that needs no waiting.
  ~ServerConnection();

  // Sends, receives and keeps time for at most `longest`, and may return sooner. The client's listeners are
  // called from in here. Throws std::runtime_error, naming the cause, once the server has refused the client
  // or been out of reach for too long.
  void poll(wire::Duration longest);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace sortie::net
