#include "match/hello.h"

#include <algorithm>

#include <fmt/format.h>

#include "codec/event.h"
#include "match/identity.h"
#include "sim/mission/setup.h"
#include "text/text.h"

namespace sortie::match {

RulesVersions::RulesVersions(const v1::Hello& hello)
    : oldest_(hello.rules_version()), newest_(std::max(oldest_, hello.newest_rules_version())) {}

void RulesVersions::check(std::uint32_t version, std::string_view whose) const {
  if (oldest_ == 0 || (version >= oldest_ && version <= newest_)) return;
  const std::string theirs = oldest_ == newest_ ? fmt::format("version {}", oldest_)
                                                : fmt::format("versions {} to {}", oldest_, newest_);
  throw wire::ProtocolError(
      v1::Error::VERSION, fmt::format("the client runs rules {}, and {} version {}", theirs, whose, version));
}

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
  // It is refused here if it could play no match at all, so that it creates none.
  if (hello.rules_version() > sim::kRulesVersion)
    RulesVersions(hello).check(sim::kRulesVersion, "this server");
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
  if (const std::size_t size = hello.secret().size();
      size > 0 && (size < kMinSecretBytes || size > kMaxSecretBytes)) {
    throw ProtocolError(v1::Error::INVALID, fmt::format("a secret must be {} to {} bytes, not {}",
                                                        kMinSecretBytes, kMaxSecretBytes, size));
  }
  read_subscription(hello.subscription());
}

Subscription read_subscription(const v1::Subscription& message) {
  Subscription subscription{.inputs = message.inputs(),
                            .view = message.view(),
                            .explosions = message.explosions(),
                            .scores = message.scores()};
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
