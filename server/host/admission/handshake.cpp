#include "host/admission/handshake.h"

#include <utility>

#include <fmt/format.h>

#include "host/transport/protocol_sniffer.h"
#include "host/transport/proxy_header.h"
#include "match/hello.h"

namespace sortie::host {
namespace {

// For a client that is over a limit to show what it speaks.
constexpr wire::Duration kRefusingTime = std::chrono::seconds(1);

void send_and_close(Channel& channel, std::string bytes) {
  channel.send(std::make_shared<const std::string>(std::move(bytes)));
  channel.close();
}

}  // namespace

Handshake::Handshake(const ServerOptions& options, Admission& admission,
                     std::function<void(PendingClient)> on_hello)
    : options_(options), admission_(admission), on_hello_(std::move(on_hello)) {
  if (!options.tls_certificate.empty()) load_certificate();
}

void Handshake::load_certificate() {
  net::Tls loaded = net::Tls::for_server(options_.tls_certificate, options_.tls_key);
  const std::scoped_lock lock(tls_mutex_);
  tls_ = std::move(loaded);
}

std::optional<net::Tls> Handshake::current_tls() const {
  const std::scoped_lock lock(tls_mutex_);
  return tls_;
}

void Handshake::start(net::Socket socket, const asio::any_io_executor& strand) const {
  net::ErrorCode gone;
  const asio::ip::address peer = socket.remote_endpoint(gone).address();
  if (gone) return;
  const auto client = std::make_shared<ClientInfo>(*options_.metrics);
  const auto progress = std::make_shared<Progress>(Progress{.client = client, .peer = peer});
  const auto on_bytes = [this, progress](Channel& channel, std::string_view bytes) {
    try {
      switch (progress->stage) {
        case Progress::Stage::ProxyHeader:
          return on_proxy_header(channel, *progress, bytes);
        case Progress::Stage::Protocol:
          return on_first_bytes(channel, *progress, bytes);
        case Progress::Stage::Hello:
          return on_hello_bytes(channel, *progress, bytes);
      }
    } catch (const wire::ProtocolError& error) {
      channel.refuse(error);
    }
  };
  const auto on_refusal = [this, client](const wire::ProtocolError& error) {
    admission_.record_refusal(*client, error);
  };
  const auto channel =
      Channel::open({.socket = std::move(socket), .on_refusal = on_refusal}, strand, {on_bytes});
  if (!admission_.admit(*client)) {
    channel->refuse(*client->refusal);
    return channel->abort();
  }
  const std::chrono::duration<double> timeout = options_.limits.hello_time;
  channel->set_deadline(options_.limits.hello_time,
                        {v1::Error::TIMED_OUT, fmt::format("no hello came in {:g} s", timeout.count())});
  if (!options_.proxy_protocol) identify(*channel, *progress, peer, "");
}

void Handshake::on_proxy_header(Channel& channel, Progress& progress, std::string_view bytes) const {
  const std::optional<net::ProxyHeader> header = net::read_proxy_header(progress.buffer += bytes);
  if (!header) return;
  const std::string rest = std::exchange(progress.buffer, {}).substr(header->bytes);
  identify(channel, progress, header->source.value_or(progress.peer), rest);
}

void Handshake::identify(Channel& channel, Progress& progress, const asio::ip::address& source,
                         std::string_view bytes) const {
  ClientInfo& client = *progress.client;
  if (!admission_.identify(client, source)) {
    channel.refuse(*client.refusal);
    return channel.abort();
  }
  if (client.refusal) channel.set_deadline(kRefusingTime, *client.refusal);
  progress.stage = Progress::Stage::Protocol;
  const std::optional<net::Tls> tls = current_tls();
  if (!tls) return on_first_bytes(channel, progress, bytes);
  if (!admission_.count_tls_handshake(client)) return channel.abort();
  channel.add_layer(tls->make_layer(), bytes);
}

void Handshake::on_first_bytes(Channel& channel, Progress& progress, std::string_view bytes) const {
  progress.buffer += bytes;
  if (net::may_be_http(progress.buffer) && progress.buffer.size() < net::kSniffBytes) return;
  const std::string first_bytes = std::exchange(progress.buffer, {});
  progress.stage = Progress::Stage::Hello;
  if (const auto& refusal = progress.client->refusal) {
    admission_.record_refusal(*progress.client, *refusal);
    return send_and_close(channel, net::refusal_for(first_bytes, *refusal));
  }
  if (!net::may_be_http(first_bytes) || !options_.make_http_layer)
    return on_hello_bytes(channel, progress, first_bytes);
  if (auto response = admission_.count_http_request(*progress.client))
    return send_and_close(channel, std::move(*response));
  channel.add_layer(options_.make_http_layer(), first_bytes);
}

void Handshake::on_hello_bytes(Channel& channel, Progress& progress, std::string_view bytes) const {
  v1::Envelope message;
  progress.decoder.feed(bytes);
  if (!progress.decoder.next(message)) return;
  match::check_hello(message);
  admission_.check_failed_attempts(*progress.client, message.hello());
  const bool visitor = message.hello().role() == v1::ROLE_VISITOR;
  const bool admin = visitor && admission_.is_admin(message.hello());
  if (!admin) admission_.check_not_banned(*progress.client, message.hello());
  if (!visitor) admission_.count_join(*progress.client);
  on_hello_({channel.release(), progress.client, message.hello(), std::move(progress.decoder), admin});
}

}  // namespace sortie::host
