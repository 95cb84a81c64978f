// Tells from a connection's first bytes what its client speaks, so that even a refusal is in its protocol.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "wire/framing.h"

namespace sortie::net {

inline constexpr std::size_t kSniffBytes = 2;

// An HTTP method is in capitals. No frame starts with two of them, since no field of an Envelope has such a
// tag.
bool may_be_http(std::string_view first_bytes);
bool may_be_tls(std::string_view first_bytes);

// An HTTP response or a frame.
std::string refusal_for(std::string_view first_bytes, const wire::ProtocolError& error);
// An HTTP response.
std::string too_many_requests(std::string_view cause, wire::Duration wait);

}  // namespace sortie::net
