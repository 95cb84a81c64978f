// Looks a server up and connects to it, without blocking.
#pragma once

#include <functional>
#include <memory>

#include <boost/asio/io_context.hpp>

#include "host/transport/address.h"
#include "host/transport/channel.h"

namespace sortie::net {

// Destroying it gives the attempt up, and `done` is then never called.
class Connector {
 public:
  using Done = std::function<void(ErrorCode, Stream)>;

  // Throws std::runtime_error if the certificates to trust cannot be read.
  Connector(asio::io_context& context, const Address& server, Done done);
  Connector(const Connector&) = delete;
  Connector& operator=(const Connector&) = delete;
  ~Connector();

 private:
  struct Attempt {
    asio::ip::tcp::resolver resolver;
    Stream stream;
    Done done;
  };
  std::shared_ptr<Attempt> attempt_;
};

// "cannot reach a server at ...", with the cause and what to do.
std::runtime_error unreachable(const Address& server, const std::string& cause);

}  // namespace sortie::net
