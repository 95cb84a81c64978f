// A client's address, or a range of them, as limits and bans see it. One subscriber has a whole IPv6 /64, so
// nothing finer is told apart.
#pragma once

#include <string>
#include <string_view>

#include <boost/asio/ip/address.hpp>

namespace sortie::host {

class Network {
 public:
  explicit Network(const boost::asio::ip::address& address);
  // "192.0.2.1", "192.0.2.0/24" or "2001:db8::/48". Throws std::invalid_argument.
  static Network parse(std::string_view text);

  [[nodiscard]] bool contains(const Network& other) const;
  // The same for every way of writing one network.
  [[nodiscard]] std::string to_string() const;

 private:
  Network(const boost::asio::ip::address& address, int prefix);

  boost::asio::ip::address first_;
  int prefix_;
};

// An IPv4 address that came through an IPv6 socket, as itself.
boost::asio::ip::address unmapped(const boost::asio::ip::address& address);

}  // namespace sortie::host
