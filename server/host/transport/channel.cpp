#include "host/transport/channel.h"

#include <utility>

#include <boost/asio/bind_executor.hpp>
#include <netinet/in.h>
#include <netinet/tcp.h>

namespace sortie::net {
namespace {

// For the other end to read its last messages.
constexpr wire::Duration kClosingTime = std::chrono::seconds(30);
// The system would otherwise let megabytes pile up unseen for a reader that has stopped.
constexpr int kSendBufferBytes = 64 << 10;

// Keepalive finds the dead among clients that never ping: after 10 s of quiet and 3 probes, 5 s apart.
void tune(Socket& socket) {
  ErrorCode ignored;  // A socket that refuses these is dead, and the first read will say so.
  std::ignore = socket.non_blocking(true, ignored);
  const auto set = [&](int level, int name, int value) {
    ::setsockopt(socket.native_handle(), level, name, &value, sizeof value);
  };
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  set(SOL_SOCKET, SO_SNDBUF, kSendBufferBytes);
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  set(IPPROTO_TCP, TCP_KEEPIDLE, 10);
  set(IPPROTO_TCP, TCP_KEEPINTVL, 5);
  set(IPPROTO_TCP, TCP_KEEPCNT, 3);
}

}  // namespace

std::shared_ptr<Channel> Channel::open(Stream stream, const asio::any_io_executor& executor,
                                       Handlers handlers) {
  tune(stream.socket);
  auto channel = std::make_shared<Channel>(std::move(stream), executor, std::move(handlers));
  channel->read();
  return channel;
}

Channel::Channel(Stream stream, const asio::any_io_executor& executor, Handlers handlers)
    : socket_(std::move(stream.socket)),
      layers_(std::move(stream.layers)),
      on_refusal_(std::move(stream.on_refusal)),
      executor_(executor),
      timer_(executor),
      handlers_(std::move(handlers)) {}

// Not through bind_executor, which would copy a strand several times for each read.
void Channel::read() {
  socket_.async_read_some(asio::buffer(incoming_),
                          [self = shared_from_this()](ErrorCode error, std::size_t size) {
                            self->executor_.execute([=] { self->on_read(error, size); });
                          });
}

// Reading goes on while it closes, because hanging up on unread bytes would reset the connection, and the
// other end might never see why.
void Channel::on_read(ErrorCode error, std::size_t size) {
  if (paused_ && !closing_) {
    held_read_ = {error, size};
    return;
  }
  if (!closing_ && !error) decode_from(0, {incoming_.data(), size});
  if (!closing_ && error)
    handlers_.on_lost(*this, error == asio::error::eof ? "it was closed" : error.message());
  if (error) abort();
  if (closing_) handlers_ = {};
  if (socket_.is_open()) read();
}

void Channel::resume() {
  paused_ = false;
  if (held_end_ && !closing_) end(*held_end_);
  if (const auto held = std::exchange(held_read_, std::nullopt)) on_read(held->first, held->second);
}

void Channel::add_layer(std::unique_ptr<Layer> layer, std::string_view bytes) {
  layers_.push_back(std::move(layer));
  decode_from(layers_.size() - 1, bytes);
}

void Channel::decode_from(std::size_t depth, std::string_view bytes) {
  if (depth == layers_.size()) return handlers_.on_bytes(*this, bytes);
  Layer::Decoded decoded = layers_[depth]->decode(bytes);
  // Nobody else sees a layer's replies pile up for a client that does not read them.
  const bool flooded = !decoded.reply.empty() && backlog_ > wire::kMaxBacklogBytes;
  encode_from(depth, std::make_shared<const std::string>(std::move(decoded.reply)));
  if (!decoded.payload.empty()) decode_from(depth + 1, decoded.payload);
  if (closing_ || !(decoded.finished || flooded)) return;
  if (paused_ && !flooded)
    held_end_ = std::move(decoded.cause);
  else
    end(decoded.cause);
}

void Channel::end(const std::string& cause) {
  handlers_.on_lost(*this, cause);
  close();
}

void Channel::send(const wire::Frames& frames) { encode_from(layers_.size(), frames); }

void Channel::encode_from(std::size_t depth, wire::Frames bytes) {
  if (closing_ || broken_) return;
  while (depth > 0 && !bytes->empty())
    bytes = std::make_shared<const std::string>(layers_[--depth]->encode(bytes));
  if (bytes->empty()) return;
  backlog_ += bytes->size();
  if (outgoing_.empty()) {  // Most messages leave whole and at once, and are never queued.
    ErrorCode retried_by_write;
    if (write_part(*bytes, retried_by_write)) return;
  }
  outgoing_.push_back(std::move(bytes));
  if (outgoing_.size() == 1) write();
}

bool Channel::write_part(const std::string& first, ErrorCode& error) {
  const std::size_t size = socket_.write_some(asio::buffer(first) + written_, error);
  backlog_ -= size;
  written_ += size;
  if (written_ < first.size()) return false;
  written_ = 0;
  return true;
}

void Channel::write() {
  ErrorCode error;
  while (!outgoing_.empty() && !error)
    if (write_part(*outgoing_.front(), error)) outgoing_.pop_front();
  if (error == asio::error::would_block) {
    auto on_writable = [this, self = shared_from_this()](ErrorCode /*seen by the write*/) { write(); };
    socket_.async_wait(Socket::wait_write, asio::bind_executor(executor_, std::move(on_writable)));
  } else if (error) {
    broken_ = true;
    outgoing_.clear();
    backlog_ = written_ = 0;
  } else if (closing_) {
    std::ignore = socket_.shutdown(Socket::shutdown_send, error);
  }
}

void Channel::close() {
  if (closing_) return;
  for (std::size_t depth = layers_.size(); depth-- > 0;)
    encode_from(depth, std::make_shared<const std::string>(layers_[depth]->shutdown()));
  closing_ = true;
  if (outgoing_.empty()) write();
  timer_.expires_after(kClosingTime);
  timer_.async_wait([self = shared_from_this()](ErrorCode error) {
    if (!error) self->abort();
  });
}

void Channel::refuse(const wire::ProtocolError& error) {
  if (on_refusal_ && !closing_) on_refusal_(error);
  Link::refuse(error);
}

void Channel::abort() {
  closing_ = true;
  on_refusal_ = nullptr;
  timer_.cancel();
  ErrorCode ignored;
  std::ignore = socket_.close(ignored);
}

void Channel::set_deadline(wire::Duration limit, wire::ProtocolError refusal) {
  if (closing_) return;
  timer_.expires_after(limit);
  timer_.async_wait([this, self = shared_from_this(), refusal = std::move(refusal)](ErrorCode error) {
    if (!error && timer_.expiry() <= now()) refuse(refusal);
  });
}

Stream Channel::release() {
  closing_ = true;
  timer_.cancel();
  return {std::move(socket_), std::move(layers_), std::exchange(on_refusal_, nullptr)};
}

}  // namespace sortie::net
