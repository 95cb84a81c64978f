#include "host/admission/network.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/network_v6.hpp>

#include "text/text.h"

namespace sortie::host {
namespace {

namespace ip = boost::asio::ip;

constexpr int kIpv4Bits = 32;
constexpr int kIpv6SubscriberBits = 64;

}  // namespace

ip::address unmapped(const ip::address& address) {
  if (address.is_v4() || !address.to_v6().is_v4_mapped()) return address;
  return ip::make_address_v4(ip::v4_mapped, address.to_v6());
}

Network::Network(const ip::address& address) : Network(unmapped(address), kIpv6SubscriberBits) {}

Network::Network(const ip::address& address, int prefix)
    : prefix_(std::min(prefix, address.is_v4() ? kIpv4Bits : kIpv6SubscriberBits)) {
  if (address.is_v4())
    first_ = ip::network_v4(address.to_v4(), prefix_).network();
  else
    first_ = ip::address_v6(ip::network_v6(address.to_v6(), prefix_).network().to_bytes());  // With no scope.
}

Network Network::parse(std::string_view text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  boost::system::error_code error;
  const ip::address address = ip::make_address(text.substr(0, slash), error);
  if (!error && text::is_printable(text)) {
    if (slash == text.size()) return Network(address);
    unsigned prefix = 0;
    const auto [end, failure] = std::from_chars(text.data() + slash + 1, text.data() + text.size(), prefix);
    const bool whole = failure == std::errc{} && end == text.data() + text.size();
    if (whole && prefix <= (address.is_v4() ? 32U : 128U) && unmapped(address) == address)
      return {address, static_cast<int>(prefix)};
  }
  throw std::invalid_argument(text::quote(text) +
                              " is no address or network, such as 192.0.2.1 or 192.0.2.0/24");
}

bool Network::contains(const Network& other) const {
  return other.prefix_ >= prefix_ && Network(other.first_, prefix_).first_ == first_;
}

std::string Network::to_string() const {
  return first_.to_string() + (first_.is_v4() && prefix_ == kIpv4Bits ? "" : "/" + std::to_string(prefix_));
}

}  // namespace sortie::host
