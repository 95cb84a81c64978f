// Tells from a connection's first bytes what its client speaks, so that even a refusal is in its language.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "wire/framing.h"

namespace sortie::net {

inline constexpr std::size_t kTellingBytes = 2;

// An HTTP method is in capitals. No frame starts with two of them, since no field of an Envelope has such a
// tag.
bool may_be_http(std::string_view opening);
bool may_be_tls(std::string_view opening);

// An HTTP response or a frame.
std::string refusal_for(std::string_view opening, const wire::ProtocolError& error);

}  // namespace sortie::net
