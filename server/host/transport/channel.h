// A TCP connection as a stream of bytes that never makes its user wait. All its calls and callbacks are on
// one executor.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

#include "host/transport/clock.h"
#include "host/transport/layer.h"
#include "wire/link.h"

namespace sortie::net {

namespace asio = boost::asio;
using Socket = asio::ip::tcp::socket;
using ErrorCode = boost::system::error_code;

// All of a connection that passes from one channel to the next.
struct Stream {
  Socket socket;
  std::vector<std::unique_ptr<Layer>> layers;  // From the socket inwards.
  // Told of each refusal that is sent. It is destroyed, with whatever it holds, as the socket closes.
  std::function<void(const wire::ProtocolError&)> on_refusal;
};

class Channel final : public wire::Link, public std::enable_shared_from_this<Channel> {
 public:
  struct Handlers {
    std::function<void(Channel&, std::string_view bytes)> on_bytes;
    // The other end has gone. Neither is called after `close`, `abort` or `release`.
    std::function<void(Channel&, const std::string& cause)> on_lost = [](Channel&, const std::string&) {};
  };

  // Lives until it is closed or lost.
  static std::shared_ptr<Channel> open(Stream stream, const asio::any_io_executor& executor,
                                       Handlers handlers);
  Channel(Stream stream, const asio::any_io_executor& executor, Handlers handlers);

  void send(const wire::Frames& frames) override;
  [[nodiscard]] std::size_t backlog() const override { return backlog_; }
  void close() override;
  void refuse(const wire::ProtocolError& error) override;
  // Hangs up without delivering the backlog.
  void abort();
  // Refuses the other end unless this is called again in time.
  void set_deadline(wire::Duration limit, wire::ProtocolError refusal);
  // Until `resume`, neither handler is called, and what the other end sends waits in the socket.
  void pause() { paused_ = true; }
  // Not from inside a handler.
  void resume();
  [[nodiscard]] bool is_open() const { return !closing_; }
  // From inside `on_bytes`, with nothing sent: gives up the socket, to be opened again on another executor.
  Stream release();
  // From inside `on_bytes`: all else goes through this layer, starting with `bytes`, which have already come.
  void add_layer(std::unique_ptr<Layer> layer, std::string_view bytes);

 private:
  void read();
  void on_read(ErrorCode error, std::size_t size);
  // These two deal with the bytes that lie just outside the layer at `depth`, or inside them all.
  void decode_from(std::size_t depth, std::string_view bytes);
  void encode_from(std::size_t depth, wire::Frames bytes);
  void end(const std::string& cause);
  // Gives the socket what it will take of the first message that is due. Returns whether that was the last of
  // it.
  bool write_part(const std::string& first, ErrorCode& error);
  void write();

  Socket socket_;
  std::vector<std::unique_ptr<Layer>> layers_;
  std::function<void(const wire::ProtocolError&)> on_refusal_;
  asio::any_io_executor executor_;
  asio::steady_timer timer_;
  Handlers handlers_;
  bool closing_ = false;
  bool broken_ = false;  // A write has failed. What came before that can still be read.
  bool paused_ = false;
  std::optional<std::pair<ErrorCode, std::size_t>> held_read_;  // One that ended during a pause.
  std::optional<std::string> held_end_;                         // Why a layer finished during a pause.

  std::deque<wire::Frames> outgoing_;
  std::size_t written_ = 0;  // Of the first.
  std::size_t backlog_ = 0;
  std::array<char, 4096> incoming_{};  // Last, so that the rest lies together in the cache.
};

}  // namespace sortie::net
