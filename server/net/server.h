// The server: listens on TCP, and hosts any number of matches on threads of its own.
//
//   net::Server server({.listen = {.port = 0}, .defaults = {.stage = stage, .bots = 3}});
//   net::Connection connection(server.address(), client);
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "match/settings.h"
#include "net/address.h"
#include "net/layer.h"

namespace sortie::net {

struct ServerOptions {
  Address listen;
  // Of a match that is made by joining it, and for whatever a request to create one leaves out.
  match::Settings defaults;
  // Nothing is recorded if it is empty.
  std::filesystem::path record_dir;
  bool resume = true;  // The unfinished matches that it finds there.
  int threads = 0;     // 0 is one for each core.
  // For each connection that opens with an HTTP request; without it, those are refused. Called from any
  // thread.
  std::function<std::unique_ptr<Layer>()> make_http_layer;
  // Takes printable lines, from any thread.
  std::function<void(const std::string&)> log = [](const std::string&) {};
};

class Server {
 public:
  // Is listening when it returns. Throws std::exception, naming the cause.
  explicit Server(ServerOptions options);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  // Ends every match, closes its recording whole, and tells its clients.
  ~Server();

  // With the port that was picked, if 0 was asked for.
  [[nodiscard]] const Address& address() const;

 private:
  class Host;
  std::unique_ptr<Host> host_;
};

}  // namespace sortie::net
