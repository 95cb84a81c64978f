// Looks a server up and connects to it, without blocking.
#pragma once

#include <functional>
#include <memory>

#include <boost/asio/io_context.hpp>

#include "net/address.h"
#include "net/channel.h"

namespace sortie::net {

// Destroying it gives the attempt up, and `done` is then never called.
class Dialler {
 public:
  using Done = std::function<void(ErrorCode, Carrier)>;

  // Throws std::runtime_error if the certificates to trust cannot be read.
  Dialler(asio::io_context& context, const Address& server, Done done);
  Dialler(const Dialler&) = delete;
  Dialler& operator=(const Dialler&) = delete;
  ~Dialler();

 private:
  struct Attempt {
    asio::ip::tcp::resolver resolver;
    Carrier carrier;
    Done done;
  };
  std::shared_ptr<Attempt> attempt_;
};

// "cannot reach a server at ...", with the cause and what to do.
std::runtime_error unreachable(const Address& server, const std::string& cause);

}  // namespace sortie::net
