#include "client-cli/net/connector.h"

#include <utility>

#include <boost/asio/connect.hpp>
#include <fmt/format.h>

#include "host/transport/tls.h"

namespace sortie::net {

Connector::Connector(asio::io_context& context, const Address& server, Done done)
    : attempt_(std::make_shared<Attempt>(
          Attempt{asio::ip::tcp::resolver(context), {Socket(context)}, std::move(done)})) {
  if (server.tls) attempt_->stream.layers.push_back(Tls::for_client(server).make_layer());
  const auto finish = [attempt = attempt_](ErrorCode error, const asio::ip::tcp::endpoint& /*reached*/) {
    if (const Done report = std::exchange(attempt->done, {})) report(error, std::move(attempt->stream));
  };
  attempt_->resolver.async_resolve(
      server.host, std::to_string(server.port), asio::ip::tcp::resolver::numeric_service,
      [attempt = attempt_, finish](ErrorCode error, const asio::ip::tcp::resolver::results_type& endpoints) {
        if (error || !attempt->done) return finish(error, {});
        asio::async_connect(attempt->stream.socket, endpoints, finish);
      });
}

Connector::~Connector() {
  attempt_->done = {};
  ErrorCode ignored;
  std::ignore = attempt_->stream.socket.close(ignored);
}

std::runtime_error unreachable(const Address& server, const std::string& cause) {
  return std::runtime_error(
      fmt::format("cannot reach a server at {}: {}. {}", to_string(server), cause,
                  cause.starts_with("TLS") ? "See --tls and --tls-ca." : "Is sortied running there?"));
}

}  // namespace sortie::net
