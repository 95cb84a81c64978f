// Takes a connection from its first byte to its hello: the PROXY header, the limits on connections, TLS, and
// HTTP if that is what it speaks. Whatever comes through is the same to the rest of the server.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "host/admission/admission.h"
#include "host/transport/channel.h"
#include "host/transport/tls.h"

namespace sortie::host {

namespace asio = boost::asio;
using net::Channel;

// A client that has sent a valid hello, and whatever it sent after that.
struct PendingClient {
  net::Stream stream;
  std::shared_ptr<ClientInfo> client;
  v1::Hello hello;
  wire::Decoder decoder;
  bool admin = false;  // A visitor with the admin token.
};

class Handshake {
 public:
  // Throws std::runtime_error if the certificate or its key will not do.
  Handshake(const ServerOptions& options, Admission& admission, std::function<void(PendingClient)> on_hello);

  // Reads it again, for the connections to come. It throws likewise, and then changes nothing.
  void load_certificate();

  // Call it on `strand`.
  void start(net::Socket socket, const asio::any_io_executor& strand) const;

 private:
  struct Progress {
    enum class Stage : std::uint8_t { ProxyHeader, Protocol, Hello };

    Stage stage = Stage::ProxyHeader;
    std::shared_ptr<ClientInfo> client;
    asio::ip::address peer;
    std::string buffer;        // Too few bytes to pass the stage.
    wire::Decoder decoder{0};  // A hello never comes in pieces.
  };

  [[nodiscard]] std::optional<net::Tls> current_tls() const;
  // These throw wire::ProtocolError.
  void on_proxy_header(Channel& channel, Progress& progress, std::string_view bytes) const;
  void identify(Channel& channel, Progress& progress, const asio::ip::address& source,
                std::string_view bytes) const;
  void on_first_bytes(Channel& channel, Progress& progress, std::string_view bytes) const;
  void on_hello_bytes(Channel& channel, Progress& progress, std::string_view bytes) const;

  const ServerOptions& options_;
  Admission& admission_;
  std::function<void(PendingClient)> on_hello_;
  mutable std::mutex tls_mutex_;
  std::optional<net::Tls> tls_;
};

}  // namespace sortie::host
