// HOST:PORT as people type it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sortie::net {

inline constexpr std::uint16_t kDefaultPort = 1984;
inline constexpr std::string_view kDefaultAddress = "127.0.0.1:1984";

struct Address {
  std::string host = "127.0.0.1";  // A name, or an IPv4 or IPv6 address without brackets.
  std::uint16_t port = kDefaultPort;
  // For a client: speak TLS, and trust the certificates in this PEM file or, with none, the system's.
  bool tls = false;
  std::string authorities;

  bool operator==(const Address&) const = default;
};

// Reads "host:port", "[::1]:port", a host alone, or ":port" for loopback. Throws std::invalid_argument.
Address parse_address(std::string_view text);

std::string to_string(const Address& address);

}  // namespace sortie::net
