#include "host/http/url.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <stdexcept>

#include <arpa/inet.h>

#include "text/text.h"

namespace sortie::web {
namespace {

bool has_only(std::string_view text, std::string_view punctuation) {
  return std::ranges::all_of(text, [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           punctuation.find(c) != std::string_view::npos;
  });
}

template <typename Number>
bool read_whole(std::string_view digits, Number& number, int base) {
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.begin(), end, number, base);
  return error == std::errc() && stop == end;
}

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::uint8_t byte = 0;
    if (text[at] == '%' && at + 2 < text.size() && read_whole(text.substr(at + 1, 2), byte, 16)) {
      bytes += static_cast<char>(byte);
      at += 2;
    } else {
      bytes += text[at];
    }
  }
  return bytes;
}

}  // namespace

PublicUrl parse_public_url(std::string_view text) {
  const auto refuse = [&](const std::string& cause) {
    return std::invalid_argument("the public URL " + text::quote(text) + " " + cause);
  };
  const std::size_t colon = text.find("://");
  PublicUrl url{.scheme = text::lower_case(text.substr(0, colon))};
  if (colon == std::string_view::npos || (url.scheme != "http" && url.scheme != "https"))
    throw refuse("must start with http:// or https://");
  const std::string_view rest = text.substr(colon + 3);
  const std::size_t slash = std::min(rest.find('/'), rest.size());
  url.authority = text::lower_case(rest.substr(0, slash));
  url.path = rest.substr(slash);
  if (host_of(url.authority).empty() || !has_only(url.path, "/-._~"))
    throw refuse("must be an ASCII host, with at most a port and a plain path");
  const std::string_view usual_port = url.scheme == "http" ? ":80" : ":443";
  if (url.authority.ends_with(usual_port)) url.authority.resize(url.authority.size() - usual_port.size());
  if (!url.path.ends_with('/')) url.path += '/';
  return url;
}

std::string_view host_of(std::string_view authority) {
  if (const std::size_t colon = authority.rfind(':');
      colon != std::string_view::npos && !authority.ends_with(']')) {
    if (std::uint16_t port = 0; !read_whole(authority.substr(colon + 1), port, 10)) return {};
    authority = authority.substr(0, colon);
  }
  if (authority.starts_with('[') && authority.ends_with(']')) {
    authority = authority.substr(1, authority.size() - 2);
    return is_ip_address(authority) ? authority : "";
  }
  return has_only(authority, "-._") ? authority : "";
}

bool is_ip_address(std::string_view host) {
  const std::string terminated(host);
  in6_addr ignored{};
  return inet_pton(AF_INET, terminated.c_str(), &ignored) == 1 ||
         inet_pton(AF_INET6, terminated.c_str(), &ignored) == 1;
}

std::optional<std::string> query_value(std::string_view target, std::string_view key) {
  for (std::size_t at = target.find('?'); at != std::string_view::npos; at = target.find('&', at + 1)) {
    const std::string_view pair = target.substr(at + 1, target.find('&', at + 1) - at - 1);
    if (pair.starts_with(key) && pair.substr(key.size()).starts_with('='))
      return percent_decoded(pair.substr(key.size() + 1));
  }
  return std::nullopt;
}

}  // namespace sortie::web
