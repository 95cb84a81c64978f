#include "client-cli/net/rpc_client.h"

#include <utility>

#include <fmt/format.h>

#include "client-cli/net/connector.h"
#include "text/text.h"

namespace sortie::net {
namespace {

// Long enough to upload the largest mission on a slow line.
constexpr wire::Duration kReplyTimeout = std::chrono::minutes(2);

}  // namespace

struct RpcClient::Call {
  Address server;
  asio::io_context context;
  std::shared_ptr<Channel> channel;
  wire::Decoder decoder{wire::kMaxDownloadBytes};
  std::string lost_cause;
};

RpcClient::RpcClient(Address server, const std::string& match, const wire::Credentials& credentials)
    : call_(std::make_unique<Call>()) {
  Call& call = *call_;
  call.server = std::move(server);
  const Connector connector(call.context, call.server, [&call](ErrorCode error, Stream stream) {
    if (error) throw unreachable(call.server, error.message());
    call.channel = Channel::open(
        std::move(stream), call.context.get_executor(),
        {.on_bytes = [&call](Channel& /*channel*/, std::string_view bytes) { call.decoder.feed(bytes); },
         .on_lost = [&call](Channel& /*channel*/, const std::string& cause) { call.lost_cause = cause; }});
  });
  while (!call.channel)
    if (call.context.run_one_for(wire::kServerTimeout) == 0) throw unreachable(call.server, "no answer");
  v1::Envelope message;
  message.mutable_hello()->set_match(text::utf8_or_latin1(match));
  message.mutable_hello()->set_protocol_version(wire::kProtocolVersion);
  message.mutable_hello()->set_role(v1::ROLE_VISITOR);
  wire::encode(credentials, *message.mutable_hello());
  ask(message, v1::Envelope::kWelcome);
}

RpcClient::~RpcClient() = default;

v1::Envelope RpcClient::ask(const v1::Envelope& request, v1::Envelope::BodyCase answer) {
  Call& call = *call_;
  const auto failure = [&call](const std::string& cause) {
    return std::runtime_error(fmt::format("{}: {}", to_string(call.server), text::printable(cause)));
  };
  call.channel->send(wire::frames_of(request));
  const wire::Duration timeout = request.has_hello() ? wire::kDefaultPeerTimeout : kReplyTimeout;
  for (v1::Envelope message;;) {
    if (call.decoder.next(message)) {
      if (message.body_case() == answer) return message;
      if (message.has_error()) throw failure(message.error().message());
    } else if (!call.lost_cause.empty()) {
      throw failure("the connection is lost: " + call.lost_cause);
    } else if (call.context.run_one_for(timeout) == 0) {
      throw failure("the server does not answer");
    }
  }
}

}  // namespace sortie::net
