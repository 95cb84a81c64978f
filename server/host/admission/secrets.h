// Making tokens, and checking tokens and passwords in a time that tells nothing of them.
#pragma once

#include <string>
#include <string_view>

#include "wire/framing.h"

namespace sortie::host {

// 128 bits from the system's random source, in hexadecimal.
std::string make_secret();

bool same_secret(std::string_view given, std::string_view right);

// What is kept of a password: a salt and a PBKDF2 digest, as one word. Empty if the password is. Throws
// wire::ProtocolError if that is too long. This and the next are slow: keep them off the threads that play
// ticks.
std::string digest_password(std::string_view password);

// An empty digest matches only an empty password, so that nobody takes an open match for a private one.
bool password_matches(std::string_view password, std::string_view password_digest);

// Why `password` is refused for what `thing` names.
wire::ProtocolError wrong_password(const std::string& thing, std::string_view password,
                                   std::string_view password_digest);

}  // namespace sortie::host
