#include "client-cli/net/server_connection.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <fmt/format.h>

#include "client-cli/net/connector.h"

namespace sortie::net {
namespace {

// A client that has fallen behind catches up in steps, with its user served in between.
constexpr int kReadsAtOnce = 8;
constexpr wire::Duration kFirstBackoff = std::chrono::milliseconds(50);
constexpr wire::Duration kMaxBackoff = std::chrono::seconds(1);

}  // namespace

class ServerConnection::Impl {
 public:
  Impl(Address server, client::Client& client, RetryTimeouts timeouts)
      : server_(std::move(server)), client_(client), timeouts_(timeouts) {}

  void poll(wire::Duration longest);
  void flush();

 private:
  // Does what is due, and says when more is.
  wire::Time advance();
  void connect();
  void on_connected(ErrorCode error, Stream stream);
  void lose(const std::string& cause);

  Address server_;
  client::Client& client_;
  RetryTimeouts timeouts_;
  asio::io_context context_;
  asio::executor_work_guard<asio::io_context::executor_type> work_{context_.get_executor()};
  std::optional<Connector> connector_;
  std::shared_ptr<Channel> channel_;

  wire::Time deadline_;  // Of the attempt to connect or, between attempts, for the next.
  wire::Duration backoff_ = kFirstBackoff;
  wire::Time offline_since_ = wire::kNever;
  std::string cause_;  // Of the last attempt's failure.
};

void ServerConnection::Impl::poll(wire::Duration longest) {
  const wire::Time limit = now() + longest;
  // After a pause of ours, the server's silence is judged only once we have listened.
  if (context_.poll_one() == 0) context_.run_one_until(std::min(limit, advance()));
  for (int turn = 0; turn < kReadsAtOnce && !client_.outcome() && context_.poll_one() > 0; ++turn) {
  }
  advance();
}

wire::Time ServerConnection::Impl::advance() {
  if (!client_.failure().empty()) {
    // Once the match has ended, a server that closes has done no wrong.
    if (client_.outcome()) return wire::kNever;
    throw std::runtime_error(fmt::format("{}: {}", to_string(server_), client_.failure()));
  }
  flush();
  if (client_.left()) return wire::kNever;
  if (client_.online()) {
    offline_since_ = wire::kNever;
    backoff_ = kFirstBackoff;
  }
  if (channel_ && client_.wants_new_connection(now())) lose("the server does not answer");
  if (channel_) {
    const wire::Time next = client_.advance(now());
    flush();
    return std::min(next, now() + wire::kPingInterval);
  }
  if (now() >= deadline_ && connector_) lose("no answer");
  if (now() >= deadline_) connect();
  return deadline_;
}

void ServerConnection::Impl::flush() {
  std::string bytes = client_.take_output();
  if (channel_ && !bytes.empty()) channel_->send(std::make_shared<const std::string>(std::move(bytes)));
}

void ServerConnection::Impl::connect() {
  const bool timed_out = offline_since_ != wire::kNever &&
                         now() - offline_since_ >= (client_.joined() ? timeouts_.again : timeouts_.first);
  if (timed_out && !cause_.empty()) throw unreachable(server_, cause_);
  offline_since_ = std::min(offline_since_, now());
  deadline_ = now() + wire::kServerTimeout;
  connector_.emplace(context_, server_, std::bind_front(&Impl::on_connected, this));
}

void ServerConnection::Impl::on_connected(ErrorCode error, Stream stream) {
  if (error) return lose(error.message());
  connector_.reset();
  channel_ = Channel::open(
      std::move(stream), context_.get_executor(),
      {.on_bytes = [this](Channel& /*channel*/, std::string_view bytes) { client_.receive(bytes, now()); },
       .on_lost = [this](Channel& /*channel*/, const std::string& cause) { lose(cause); }});
  client_.connected(now());
}

void ServerConnection::Impl::lose(const std::string& cause) {
  cause_ = cause;
  connector_.reset();
  if (channel_) {
    std::exchange(channel_, nullptr)->abort();
    client_.disconnected(cause);
  }
  deadline_ = now() + backoff_;
  backoff_ = std::min(2 * backoff_, kMaxBackoff);
}

ServerConnection::ServerConnection(Address server, client::Client& client, RetryTimeouts timeouts)
    : impl_(std::make_unique<Impl>(std::move(server), client, timeouts)) {}

ServerConnection::~ServerConnection() { impl_->flush(); }

void ServerConnection::poll(wire::Duration longest) { impl_->poll(longest); }

}  // namespace sortie::net
