// What a client's first message must be, and what it asks for.
#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/world/event.h"
#include "wire/framing.h"

namespace sortie::match {

// Throws wire::ProtocolError unless the message is a hello that this server can serve.
void check_hello(const v1::Envelope& message);

// The versions of the rules that a client says it can play.
class RulesVersions {
 public:
  explicit RulesVersions(const v1::Hello& hello);

  // Throws wire::ProtocolError, with both versions, if it cannot play the one that `whose` has.
  void check(std::uint32_t version, std::string_view whose = "this match") const;

 private:
  std::uint32_t oldest_;  // 0 is any.
  std::uint32_t newest_;
};

// What a client wants of each tick. Clients whose subscriptions are equal get the very same bytes.
struct Subscription {
  bool inputs = false;
  bool view = false;
  bool explosions = false;
  bool scores = false;
  std::bitset<sim::kCountOf<sim::EventType>> events;

  bool operator==(const Subscription&) const = default;
};

// Throws wire::ProtocolError.
Subscription read_subscription(const v1::Subscription& message);

// A name or a line of chat as the others may see it.
std::string sanitize(std::string_view text, std::size_t max_bytes);

}  // namespace sortie::match
