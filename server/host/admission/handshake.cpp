#include "host/admission/handshake.h"

#include <utility>

#include <fmt/format.h>

#include "host/transport/protocol_sniffer.h"
#include "host/transport/proxy_header.h"

namespace sortie::net {
namespace {

// For a client that is over a limit to show what it speaks.
constexpr wire::Duration kRefusingTime = std::chrono::seconds(1);

}  // namespace

Gate::Gate(const ServerOptions& options, Guard& guard, std::function<void(Arrival)> on_arrival)
    : options_(options), guard_(guard), on_arrival_(std::move(on_arrival)) {
  if (!options.tls_certificate.empty()) tls_ = Tls::for_server(options.tls_certificate, options.tls_key);
}

void Gate::meet(Socket socket, const asio::any_io_executor& strand) const {
  ErrorCode gone;
  const asio::ip::address peer = socket.remote_endpoint(gone).address();
  if (gone) return;
  const auto caller = std::make_shared<Caller>(guard_, *options_.metrics);
  const auto approach = std::make_shared<Approach>(Approach{.caller = caller, .peer = peer});
  const auto on_bytes = [this, approach](Channel& channel, std::string_view bytes) {
    try {
      switch (approach->stage) {
        case Approach::Stage::ProxyHeader:
          return hear_proxy_header(channel, *approach, bytes);
        case Approach::Stage::Language:
          return hear_language(channel, *approach, bytes);
        case Approach::Stage::Hello:
          return hear_hello(channel, *approach, bytes);
      }
    } catch (const wire::ProtocolError& error) {
      channel.refuse(error);
    }
  };
  const auto channel = Channel::open({.socket = std::move(socket), .caller = caller}, strand, {on_bytes});
  if (!guard_.admit(*caller)) {
    channel->refuse(*caller->refusal);
    return channel->cut();
  }
  const std::chrono::duration<double> patience = options_.limits.hello_time;
  channel->expect(options_.limits.hello_time,
                  {v1::Error::TIMED_OUT, fmt::format("no hello came in {:g} s", patience.count())});
  if (!options_.proxy_protocol) let_in(*channel, *approach, peer, "");
}

void Gate::hear_proxy_header(Channel& channel, Approach& approach, std::string_view bytes) const {
  const std::optional<ProxyHeader> header = read_proxy_header(approach.held += bytes);
  if (!header) return;
  const std::string rest = std::exchange(approach.held, {}).substr(header->bytes);
  let_in(channel, approach, header->source.value_or(approach.peer), rest);
}

void Gate::let_in(Channel& channel, Approach& approach, const asio::ip::address& source,
                  std::string_view bytes) const {
  Caller& caller = *approach.caller;
  if (!guard_.identify(caller, source)) {
    channel.refuse(*caller.refusal);
    return channel.cut();
  }
  if (caller.refusal) channel.expect(kRefusingTime, *caller.refusal);
  approach.stage = Approach::Stage::Language;
  if (tls_) return channel.add_layer(tls_->make_layer(), bytes);
  hear_language(channel, approach, bytes);
}

void Gate::hear_language(Channel& channel, Approach& approach, std::string_view bytes) const {
  approach.held += bytes;
  if (may_be_http(approach.held) && approach.held.size() < kTellingBytes) return;
  const std::string opening = std::exchange(approach.held, {});
  approach.stage = Approach::Stage::Hello;
  if (const auto& refusal = approach.caller->refusal) {
    guard_.note_refusal(*approach.caller, *refusal);
    channel.send(std::make_shared<const std::string>(refusal_for(opening, *refusal)));
    return channel.close();
  }
  if (may_be_http(opening) && options_.make_http_layer)
    return channel.add_layer(options_.make_http_layer(), opening);
  hear_hello(channel, approach, opening);
}

void Gate::hear_hello(Channel& channel, Approach& approach, std::string_view bytes) const {
  v1::Envelope message;
  approach.decoder.feed(bytes);
  if (!approach.decoder.next(message)) return;
  match::check_hello(message);
  guard_.check_guessing(*approach.caller, message.hello());
  const bool visitor = message.hello().role() == v1::ROLE_VISITOR;
  const bool admin = visitor && guard_.is_admin(message.hello());
  if (!visitor) guard_.count_join(*approach.caller);
  on_arrival_({channel.release(), message.hello(), std::move(approach.decoder), admin});
}

}  // namespace sortie::net
