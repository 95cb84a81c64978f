#include "client-cli/load/websocket_client.h"

#include <array>
#include <utility>

#include <boost/beast/websocket/stream.hpp>

#include "host/http/memory_stream.h"

namespace sortie::cli {
namespace {

class WebSocketClient final : public net::Layer {
 public:
  WebSocketClient(const net::Address& server, const std::string& match) {
    socket_.binary(true);
    socket_.async_handshake(to_string(server), "/ws?format=binary&match=" + match,
                            [this](boost::beast::error_code error) { on_read(error, 0); });
    stream_.run();
  }

  Decoded decode(std::string_view bytes) override {
    stream_.incoming += bytes;
    stream_.run();
    decoded_.reply = flush();
    return std::exchange(decoded_, {});
  }

  std::string encode(const wire::Frames& payload) override {
    unsent_ += *payload;
    return flush();
  }

  std::string shutdown() override { return {}; }

 private:
  void on_read(boost::beast::error_code error, std::size_t size) {
    if (error) {
      decoded_.finished = true;
      decoded_.cause = error.message();
      return;
    }
    decoded_.payload.append(message_.data(), size);
    socket_.async_read_some(boost::asio::buffer(message_), std::bind_front(&WebSocketClient::on_read, this));
  }

  std::string flush() {
    boost::beast::error_code seen_by_the_read;
    if (socket_.is_open() && !unsent_.empty())
      socket_.write(boost::asio::buffer(std::exchange(unsent_, {})), seen_by_the_read);
    return std::exchange(stream_.outgoing, {});
  }

  std::string unsent_;
  std::array<char, 1024> message_{};
  Decoded decoded_;
  host::MemoryStream stream_;
  boost::beast::websocket::stream<host::MemoryStream&, false> socket_{stream_};
};

}  // namespace

std::unique_ptr<net::Layer> make_websocket_client(const net::Address& server, const std::string& match) {
  return std::make_unique<WebSocketClient>(server, match);
}

}  // namespace sortie::cli
