// The PROXY protocol, versions 1 and 2, by which a load balancer says whose connection it is passing on.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include <boost/asio/ip/address.hpp>

namespace sortie::net {

struct ProxyHeader {
  std::size_t bytes = 0;
  // Empty for the proxy's own connections, such as health checks.
  std::optional<boost::asio::ip::address> source;
};

// Reads the start of a stream. Empty until the header has all come. Throws wire::ProtocolError.
std::optional<ProxyHeader> read_proxy_header(std::string_view bytes);

}  // namespace sortie::net
