#include "host/transport/address.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include <fmt/format.h>

#include "text/text.h"

namespace sortie::net {

Address parse_address(std::string_view text) {
  const auto refusal = [text](std::string_view cause) {
    return std::invalid_argument(fmt::format("bad address {}: {}. Write HOST:PORT, such as {} or [::1]:{}",
                                             text::quote(text), cause, kDefaultAddress, kDefaultPort));
  };
  if (text.empty()) throw refusal("it is empty");

  std::string_view host = text;
  std::string_view rest;
  if (text.starts_with('[')) {
    const std::size_t close = text.find(']');
    if (close == std::string_view::npos) throw refusal("\"]\" is missing");
    host = text.substr(1, close - 1);
    rest = text.substr(close + 1);
  } else if (std::ranges::count(text, ':') == 1) {  // With more, it is a bare IPv6 address.
    host = text.substr(0, text.find(':'));
    rest = text.substr(host.size());
  }
  if (!text::is_printable(host) || host.find_first_of(" /") != std::string_view::npos)
    throw refusal("that is no host's name");

  Address address;
  if (!host.empty()) address.host = host;
  if (rest.empty()) return address;
  const auto [end, error] = std::from_chars(rest.data() + 1, rest.data() + rest.size(), address.port);
  if (!rest.starts_with(':') || error != std::errc{} || end != rest.data() + rest.size())
    throw refusal("the port must be a number from 0 to 65535");
  return address;
}

std::string to_string(const Address& address) {
  const bool ipv6 = address.host.find(':') != std::string::npos;
  return fmt::format("{}{}{}:{}", ipv6 ? "[" : "", address.host, ipv6 ? "]" : "", address.port);
}

}  // namespace sortie::net
