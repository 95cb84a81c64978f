// The only unit that includes Beast, which is slow to compile. Beast is given a stream in memory rather than
// the socket, which stays with net::Channel.
#include "host/http/http_layer.h"

#include <optional>
#include <sstream>
#include <utility>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "host/http/json_wire.h"
#include "host/http/memory_stream.h"
#include "host/http/site.h"
#include "page/page.h"

namespace sortie::host {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;

constexpr std::uint32_t kMaxHeaderBytes = 16 << 10;

std::optional<std::string> header_of(const http::request<http::empty_body>& request, http::field name) {
  const auto found = request.find(name);
  return found == request.end() ? std::nullopt : std::optional(std::string(found->value()));
}

std::string bytes_of(const Response& response, bool with_body) {
  http::response<http::empty_body> head(static_cast<http::status>(response.status), 11);
  head.set(http::field::content_type, response.type);
  head.set(http::field::cache_control, "no-cache");
  head.set("Content-Security-Policy", std::string(web::kPagePolicy));
  head.set("X-Content-Type-Options", "nosniff");
  head.set("Cross-Origin-Resource-Policy", "same-origin");
  head.set("Referrer-Policy", "no-referrer");
  if (head.result() == http::status::method_not_allowed) head.set(http::field::allow, "GET, HEAD");
  if (!response.location.empty()) head.set(http::field::location, response.location);
  if (response.gzipped) head.set(http::field::content_encoding, "gzip");
  if (!response.etag.empty()) {
    head.set(http::field::etag, response.etag);
    head.set(http::field::vary, "Accept-Encoding");
  }
  if (head.result() != http::status::not_modified) head.content_length(response.body.size());
  // An idle connection would count against its address's limit.
  head.keep_alive(false);
  std::ostringstream bytes;
  bytes << head.base() << (with_body ? response.body : "");
  return std::move(bytes).str();
}

class HttpLayer final : public net::Layer {
 public:
  explicit HttpLayer(const Site& site) : site_(site) {
    parser_.header_limit(kMaxHeaderBytes);
    socket_.auto_fragment(false);
    // Our own limit is checked as a message comes, so that the refusal can be explained.
    socket_.read_message_max(0);
  }

  Decoded decode(std::string_view bytes) override {
    stream_.incoming += bytes;
    if (!reader_) read_request();
    stream_.run();
    decoded_.reply = std::exchange(stream_.outgoing, {});
    return {std::exchange(decoded_.payload, {}), std::move(decoded_.reply), decoded_.finished};
  }

  std::string encode(const wire::Frames& payload) override {
    if (socket_.is_open() && socket_.binary()) {
      write(*payload);
    } else if (socket_.is_open()) {
      for (const std::string& json : json_of(payload)) write(json);
      if (!std::exchange(has_answered_, true)) write_notice();
    }
    return std::exchange(stream_.outgoing, {});
  }

  std::string shutdown() override {
    if (socket_.is_open())
      socket_.async_close(websocket::close_code::normal, [](beast::error_code /*error*/) {});
    stream_.run();
    return std::exchange(stream_.outgoing, {});
  }

 private:
  void read_request() {
    beast::error_code error;
    stream_.incoming.erase(0, parser_.put(asio::buffer(stream_.incoming), error));
    if (error == http::error::need_more) return;
    if (error) {
      const int status = error == http::error::header_limit ? 431 : 400;
      return respond({.status = status, .body = "The request cannot be read: " + error.message() + ".\n"},
                     true);
    }
    const auto& request = parser_.get();
    const Response response =
        site_.answer({.method = std::string(request.method_string()),
                      .target = std::string(request.target()),
                      .host = header_of(request, http::field::host),
                      .origin = header_of(request, http::field::origin),
                      .upgrade = websocket::is_upgrade(request),
                      .accepts_gzip = http::token_list(request[http::field::accept_encoding]).exists("gzip"),
                      .cached_etags = std::string(request[http::field::if_none_match])});
    if (response.status != kSwitchingProtocols)
      return respond(response, request.method() != http::verb::head);
    socket_.accept(request, error);
    decoded_.finished = error.failed();
    if (error) return;
    const std::string target(request.target());
    socket_.binary(query_value(target, "format") == "binary");
    reader_.emplace(query_value(target, "match").value_or(""));
    read_message();
  }

  void respond(const Response& response, bool with_body) {
    stream_.outgoing = bytes_of(response, with_body);
    decoded_.finished = true;
  }

  void read_message() {
    constexpr std::size_t kStepBytes = 4096;
    socket_.async_read_some(message_, kStepBytes, [this](beast::error_code error, std::size_t /*size*/) {
      try {
        if (!error) take_message(*reader_);
      } catch (const wire::ProtocolError& refusal) {
        write(socket_.binary() ? wire::encode(refusal.envelope()) : to_json(refusal.envelope()));
        decoded_.payload.clear();  // A hello among them would hand the connection on, and it would stay open.
        decoded_.finished = true;
      }
      decoded_.finished |= error.failed();
      if (!decoded_.finished && socket_.is_open()) read_message();
    });
  }

  void take_message(WebSocketReader& reader) {
    const std::string_view bytes(static_cast<const char*>(message_.data().data()), message_.size());
    if (socket_.binary()) {
      decoded_.payload += reader.frames_of_binary(bytes);
      return message_.clear();
    }
    if (message_.size() > reader.max_bytes()) {
      throw wire::ProtocolError(v1::Error::TOO_LARGE, "a message may have at most " +
                                                          std::to_string(reader.max_bytes()) + " bytes");
    }
    if (!socket_.is_message_done()) return;
    decoded_.payload += reader.frames_of(bytes);
    if (has_answered_) write_notice();
    message_.clear();
    message_.shrink_to_fit();
  }

  void write_notice() {
    if (const auto notice = reader_ ? reader_->take_notice() : std::nullopt) write(to_json(*notice));
  }

  void write(const std::string& message) {
    beast::error_code closed;
    socket_.write(asio::buffer(message), closed);
  }

  const Site& site_;
  http::request_parser<http::empty_body> parser_;
  std::optional<WebSocketReader> reader_;  // Once it is a WebSocket.
  bool has_answered_ = false;              // A notice waits for that, since clients expect the welcome first.
  beast::flat_buffer message_;
  Decoded decoded_;
  MemoryStream stream_;
  websocket::stream<MemoryStream&, false> socket_{stream_};
};

}  // namespace

std::unique_ptr<net::Layer> make_http_layer(const Site& site) { return std::make_unique<HttpLayer>(site); }

}  // namespace sortie::host
