// The site's rules for URLs, which Boost.URL parses.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sortie::host {

// Where browsers reach the site, in the form in which they send it: in lower case, and with no default port.
struct PublicUrl {
  std::string scheme;
  std::string authority;  // As in a Host header.
  std::string path;       // Starts and ends with "/".

  [[nodiscard]] std::string origin() const { return scheme + "://" + authority; }
  [[nodiscard]] std::string text() const { return origin() + path; }
};

// Throws std::invalid_argument.
PublicUrl parse_public_url(std::string_view text);

// "example.org" of "example.org:80", and "::1" of "[::1]". Empty if it is not a host with an optional port.
std::string host_of(std::string_view authority);

// "example.org:80" of "example.org.:80", which is the same host. It takes an origin too.
std::string without_trailing_dot(std::string authority);

// What a request asks for. A proxy may pass on the absolute form, "http://host/path?query".
struct Target {
  std::optional<std::string> authority;
  std::string path;
  std::string query;  // With its "?".
};

Target split_target(std::string_view target);

bool is_ip_address(std::string_view host);

// The first value of `key` in "/path?key=value&...", with its percent escapes decoded. A query with a broken
// escape is taken as it stands.
std::optional<std::string> query_value(std::string_view target, std::string_view key);

}  // namespace sortie::host
