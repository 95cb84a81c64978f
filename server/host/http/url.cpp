#include "host/http/url.h"

#include <algorithm>
#include <stdexcept>

#include <boost/url/authority_view.hpp>
#include <boost/url/ipv4_address.hpp>
#include <boost/url/ipv6_address.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <boost/url/url.hpp>

#include "text/text.h"

namespace sortie::host {
namespace {

namespace urls = boost::urls;

// It needs no escaping in a URL, in JSON or in a page.
bool is_plain(urls::string_view text) { return std::ranges::all_of(text, urls::unreserved_chars + '/'); }

bool has_web_scheme(std::string_view url) {
  const std::string lower = text::lower_case(url);
  return lower.starts_with("http://") || lower.starts_with("https://");
}

}  // namespace

PublicUrl parse_public_url(std::string_view text) {
  const auto refuse = [&](const std::string& cause) {
    return std::invalid_argument("the public URL " + text::quote(text) + " " + cause);
  };
  if (!has_web_scheme(text)) throw refuse("must start with http:// or https://");
  const auto parsed = urls::parse_absolute_uri(text);
  if (!parsed || parsed->has_query() || host_of(parsed->encoded_authority()).empty() ||
      !is_plain(parsed->encoded_path())) {
    throw refuse("must be an ASCII host, with at most a port and a plain path");
  }
  const bool default_port = parsed->port() == (parsed->scheme_id() == urls::scheme::http ? "80" : "443");
  const std::string path = parsed->path();
  return {.scheme = text::lower_case(parsed->scheme()),
          .authority = without_trailing_dot(
              text::lower_case(default_port ? parsed->encoded_host() : parsed->encoded_authority())),
          .path = path.ends_with('/') ? path : path + '/'};
}

std::string host_of(std::string_view authority) {
  const auto parsed = urls::parse_authority(authority);
  if (!parsed || parsed->has_userinfo() || (parsed->has_port() && parsed->port_number() == 0)) return "";
  return parsed->host_type() == urls::host_type::ipv6 || is_plain(parsed->encoded_host())
             ? parsed->host_address()
             : "";
}

std::string without_trailing_dot(std::string authority) {
  const std::size_t dot = authority.ends_with('.') ? authority.size() - 1 : authority.rfind(".:");
  return dot == std::string::npos ? authority : authority.erase(dot, 1);
}

// By hand, since a browser's query need not be one that Boost.URL takes.
Target split_target(std::string_view target) {
  const std::size_t mark = std::min(target.find('?'), target.size());
  Target parts{.path = std::string(target.substr(0, mark)), .query = std::string(target.substr(mark))};
  if (!has_web_scheme(parts.path)) return parts;
  const std::string rest = parts.path.substr(parts.path.find("//") + 2);
  const std::size_t slash = rest.find('/');
  parts.authority = rest.substr(0, slash);
  parts.path = slash == std::string::npos ? "/" : rest.substr(slash);
  return parts;
}

bool is_ip_address(std::string_view host) {
  return urls::parse_ipv4_address(host).has_value() || urls::parse_ipv6_address(host).has_value();
}

// Browsers leave characters such as "|" unescaped, so the query is set, which escapes them, and not parsed.
std::optional<std::string> query_value(std::string_view target, std::string_view key) {
  const std::size_t mark = target.find('?');
  if (mark == std::string_view::npos) return std::nullopt;
  urls::url url;
  if (const auto escaped = urls::make_pct_string_view(target.substr(mark + 1)))
    url.set_encoded_query(*escaped);
  else
    url.set_query(target.substr(mark + 1));
  for (const urls::param_pct_view param : url.encoded_params())
    if (param.has_value && param.key == key) return param.value.decode();
  return std::nullopt;
}

}  // namespace sortie::host
