// The server: listens on TCP, and hosts any number of matches on threads of its own.
//
//   net::Server server({.listen = {.port = 0}, .defaults = {.stage = stage, .bots = 3}});
//   net::Connection connection(server.address(), client);
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "host/admission/limits.h"
#include "host/metrics/log.h"
#include "host/metrics/metrics.h"
#include "host/transport/address.h"
#include "host/transport/layer.h"
#include "match/settings.h"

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
  Log log = [](const LogEntry&) {};
  std::shared_ptr<Metrics> metrics = std::make_shared<Metrics>();

  Limits limits;
  Retention retention;
  std::string create_token;  // If it is empty, anyone may create a match.
  std::string admin_token;   // If it is empty, nobody may give orders.
  // PEM files. With them, every connection must speak TLS.
  std::filesystem::path tls_certificate;
  std::filesystem::path tls_key;
  bool proxy_protocol = false;  // Every connection must start with a PROXY header, which is believed.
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

  // Refuses new matches from now on, and closes each of the others as it ends.
  void drain();
  // Closes the matches that are left without ending them, so that the next server on this folder resumes
  // them.
  void suspend();

 private:
  class Host;
  std::unique_ptr<Host> host_;
};

}  // namespace sortie::net
