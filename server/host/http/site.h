// What the server says over HTTP: whom it answers, its routes, and which requests may become WebSockets.
//
//   const Site site({.public_url = "https://sortie.example"});
//   Server server({.make_http_layer = [&site] { return site.make_layer(); }});
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "host/http/url.h"
#include "host/transport/address.h"
#include "host/transport/layer.h"
#include "page/page.h"

namespace sortie::host {

struct Request {
  std::string method;
  std::string target;
  std::optional<std::string> host;
  std::optional<std::string> origin;
  bool upgrade = false;  // It asks for a WebSocket.
  bool accepts_gzip = false;
  std::string cached_etags;  // Its If-None-Match.
};

struct Response {
  int status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
  bool gzipped = false;
  std::string etag;
  std::string location;
};

// The status of a Response that lets a request become a WebSocket.
inline constexpr int kSwitchingProtocols = 101;

// By path. They answer GET and HEAD, from any thread.
using Routes = std::map<std::string, std::function<Response()>, std::less<>>;

struct SiteOptions {
  std::string public_url;   // Empty if browsers come straight to the server.
  std::string listen_host;  // Its name is allowed too.
  bool tls = false;         // The server itself speaks it.
  Routes routes;            // Besides the page's.
};

// It must outlive the server.
class Site {
 public:
  // Throws std::invalid_argument.
  explicit Site(SiteOptions options);

  [[nodiscard]] std::unique_ptr<net::Layer> make_layer() const;
  [[nodiscard]] Response answer(const Request& request) const;
  // For people to open.
  [[nodiscard]] std::string link(net::Address listening) const;

 private:
  [[nodiscard]] bool is_public_host(const std::string& authority) const;
  [[nodiscard]] bool allows_host(const std::string& authority) const;
  [[nodiscard]] bool allows_origin(const std::string& origin, const std::string& authority) const;

  std::optional<PublicUrl> public_url_;
  std::string listen_host_;
  std::string scheme_;
  Routes routes_;
  std::map<std::string, const web::PageFile*, std::less<>> files_;  // By path.
};

}  // namespace sortie::host
