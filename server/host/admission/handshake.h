// Takes a connection from its first byte to its hello: the PROXY header, the limits on connections, TLS, and
// HTTP if that is what it speaks. Whatever comes through is the same to the rest of the server.
#pragma once

#include <functional>
#include <optional>

#include "host/admission/admission.h"
#include "host/match_host.h"
#include "host/transport/tls.h"

namespace sortie::net {

class Gate {
 public:
  // Throws std::runtime_error if the certificate or its key will not do.
  Gate(const ServerOptions& options, Guard& guard, std::function<void(Arrival)> on_arrival);

  // Call it on `strand`.
  void meet(Socket socket, const asio::any_io_executor& strand) const;

 private:
  struct Approach {
    enum class Stage : std::uint8_t { ProxyHeader, Language, Hello };

    Stage stage = Stage::ProxyHeader;
    std::shared_ptr<Caller> caller;
    asio::ip::address peer;
    std::string held;          // Too few bytes to pass the stage.
    wire::Decoder decoder{0};  // A hello never comes in pieces.
  };

  // These throw wire::ProtocolError.
  void hear_proxy_header(Channel& channel, Approach& approach, std::string_view bytes) const;
  void let_in(Channel& channel, Approach& approach, const asio::ip::address& source,
              std::string_view bytes) const;
  void hear_language(Channel& channel, Approach& approach, std::string_view bytes) const;
  void hear_hello(Channel& channel, Approach& approach, std::string_view bytes) const;

  const ServerOptions& options_;
  Guard& guard_;
  std::function<void(Arrival)> on_arrival_;
  std::optional<Tls> tls_;
};

}  // namespace sortie::net
