#include "net/dialler.h"

#include <utility>

#include <boost/asio/connect.hpp>
#include <fmt/format.h>

namespace sortie::net {

Dialler::Dialler(asio::io_context& context, const Address& server, Done done)
    : attempt_(std::make_shared<Attempt>(
          Attempt{asio::ip::tcp::resolver(context), Socket(context), std::move(done)})) {
  const auto finish = [attempt = attempt_](ErrorCode error, const asio::ip::tcp::endpoint& /*reached*/) {
    if (const Done report = std::exchange(attempt->done, {})) report(error, std::move(attempt->socket));
  };
  attempt_->resolver.async_resolve(
      server.host, std::to_string(server.port), asio::ip::tcp::resolver::numeric_service,
      [attempt = attempt_, finish](ErrorCode error, const asio::ip::tcp::resolver::results_type& endpoints) {
        if (error || !attempt->done) return finish(error, {});
        asio::async_connect(attempt->socket, endpoints, finish);
      });
}

Dialler::~Dialler() {
  attempt_->done = {};
  ErrorCode ignored;
  std::ignore = attempt_->socket.close(ignored);
}

std::runtime_error unreachable(const Address& server, const std::string& cause) {
  return std::runtime_error(
      fmt::format("cannot reach a server at {}: {}. Is sortied running there?", to_string(server), cause));
}

}  // namespace sortie::net
