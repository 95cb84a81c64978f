#include "match/hello.h"

#include <fmt/format.h>

#include "codec/event.h"
#include "sim/mission/setup.h"
#include "text/text.h"

namespace sortie::match {

void check_hello(const v1::Envelope& message) {
  using wire::ProtocolError;
  if (!message.has_hello()) {
    throw ProtocolError(v1::Error::OUT_OF_TURN,
                        "the first message must be hello, not " + wire::body_name(message));
  }
  const v1::Hello& hello = message.hello();
  if (hello.protocol_version() != wire::kProtocolVersion) {
    throw ProtocolError(v1::Error::VERSION,
                        fmt::format("unknown protocol version {}: this server speaks version {}",
                                    hello.protocol_version(), wire::kProtocolVersion));
  }
  if (hello.rules_version() != 0 && hello.rules_version() != sim::kRulesVersion) {
    throw ProtocolError(v1::Error::VERSION,
                        fmt::format("the client runs rules version {}, and this server version {}",
                                    hello.rules_version(), sim::kRulesVersion));
  }
  if (hello.role() == v1::ROLE_UNSPECIFIED || !v1::Role_IsValid(hello.role()))
    throw ProtocolError(v1::Error::INVALID, "a hello's role must be player, spectator or visitor");
  const std::string& name = hello.match();
  if (name.empty() || name.size() > wire::kMaxMatchNameBytes || !text::is_printable(name)) {
    throw ProtocolError(v1::Error::INVALID,
                        fmt::format("a match's name must be 1 to {} bytes of printable text, not {}",
                                    wire::kMaxMatchNameBytes, text::quote(name)));
  }
  if (!hello.token().empty() && hello.match_id().empty())
    throw ProtocolError(v1::Error::INVALID, "a token needs the match_id that came with it");
  read_subscription(hello.subscription());
}

Subscription read_subscription(const v1::Subscription& message) {
  Subscription subscription{
      .inputs = message.inputs(), .view = message.view(), .explosions = message.explosions()};
  if (message.all_events()) subscription.events.set();
  for (const int number : message.event_types()) {
    const auto type = codec::decode_event_type(number);
    if (!type)
      throw wire::ProtocolError(v1::Error::INVALID, fmt::format("there is no event type {}", number));
    subscription.events.set(static_cast<std::size_t>(*type));
  }
  return subscription;
}

std::string sanitize(std::string_view text, std::size_t max_bytes) {
  return std::string(text::truncate(text::printable(text::truncate(text, max_bytes)), max_bytes));
}

}  // namespace sortie::match
