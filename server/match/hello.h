// What a client's first message must be, and what it asks for.
#pragma once

#include <bitset>
#include <string>
#include <string_view>

#include "sim/world/event.h"
#include "wire/framing.h"

namespace sortie::match {

// Throws wire::ProtocolError unless the message is a hello that this server can serve.
void check_hello(const v1::Envelope& message);

// A subscription. Clients whose interests are equal get the very same bytes.
struct Interest {
  bool inputs = false;
  bool view = false;
  bool explosions = false;
  std::bitset<sim::kCountOf<sim::EventType>> events;

  bool operator==(const Interest&) const = default;
};

// Throws wire::ProtocolError.
Interest read_interest(const v1::Subscription& subscription);

// A name or a line of chat as the others may see it.
std::string sanitize(std::string_view text, std::size_t max_bytes);

}  // namespace sortie::match
