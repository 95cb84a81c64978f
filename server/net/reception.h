// Meets each new connection: reads its hello, and sends it on to its match or serves it as a visitor.
#pragma once

#include "net/directory.h"

namespace sortie::net {

class Reception {
 public:
  // Visitors are served on `office`, a thread of their own, so that no tick waits for an upload or a listing.
  Reception(Directory& directory, const ServerOptions& options, asio::any_io_executor office)
      : directory_(directory), options_(options), office_(std::move(office)) {}

  // Call it on `strand`.
  void meet(Socket socket, const asio::any_io_executor& strand);

 private:
  struct Visit {
    std::string match;
    wire::Decoder decoder;
    std::filesystem::path fetching;
  };

  void host_visitor(Arrival arrival);
  void serve(Channel& channel, Visit& visit);
  v1::Envelope answer(const v1::Envelope& request, Visit& visit);

  Directory& directory_;
  const ServerOptions& options_;
  asio::any_io_executor office_;
};

}  // namespace sortie::net
