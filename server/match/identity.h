// What the server keeps, and what it shows, of the secret or token by which a client proves who it is.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sortie::match {

inline constexpr std::size_t kMinSecretBytes = 16;
inline constexpr std::size_t kMaxSecretBytes = 256;
inline constexpr std::size_t kIdDigits = 16;

// Its SHA-256, in hexadecimal. Seats are claimed by this, and the secret itself is never stored.
std::string player_key(std::string_view secret);

// The start of the key, which anyone may see.
std::string player_id(std::string_view secret);

// Where a client connects from.
struct Address {
  std::string text;  // Empty if it is not known.
  bool loopback = false;
};

}  // namespace sortie::match
