#include "host/http/site.h"

#include <utility>

#include "host/http/http_layer.h"
#include "text/text.h"

namespace sortie::host {
namespace {

Response refusal(int status, const std::string& cause) { return {.status = status, .body = cause + '\n'}; }

Response file_response(const web::PageFile& file, const Request& request) {
  Response response{.type = std::string(file.type), .etag = file.etag};
  if (request.cached_etags.find(file.etag) != std::string::npos) {
    response.status = 304;
  } else {
    response.gzipped = request.accepts_gzip && !file.gzipped.empty();
    response.body = response.gzipped ? file.gzipped : file.bytes;
  }
  return response;
}

}  // namespace

Site::Site(SiteOptions options)
    : listen_host_(without_trailing_dot(text::lower_case(options.listen_host))),
      scheme_(options.tls ? "https" : "http"),
      routes_(std::move(options.routes)) {
  if (!options.public_url.empty()) public_url_ = parse_public_url(options.public_url);
  for (const web::PageFile& file : web::page_files())
    files_[file.name == "index.html" ? "/" : "/" + std::string(file.name)] = &file;
  // A public URL has nothing in it that JSON must escape.
  routes_["/site.json"] = [url = public_url_ ? public_url_->text() : ""] {
    return Response{.type = "application/json", .body = R"({"publicUrl":")" + url + "\"}\n"};
  };
}

std::unique_ptr<net::Layer> Site::make_layer() const { return make_http_layer(*this); }

// A browser always sends Host, and Origin with a WebSocket. Other programs cannot be driven by a
// foreign page, and need not.
Response Site::answer(const Request& request) const {
  const Target target = split_target(request.target);
  const std::optional<std::string>& host = target.authority ? target.authority : request.host;
  const std::string authority = without_trailing_dot(text::lower_case(host.value_or("")));
  if (host && !allows_host(authority)) {
    return refusal(
        403, "This server does not go by the name " + text::quote(authority) + ": see sortied --public-url.");
  }
  if (request.method != "GET" && request.method != "HEAD")
    return refusal(405, "Only GET and HEAD are served.");

  std::string_view path = target.path;
  if (public_url_ && path.starts_with(public_url_->path) && !routes_.contains(path) && !files_.contains(path))
    path.remove_prefix(public_url_->path.size() - 1);
  if (const auto file = files_.find(path); file != files_.end()) return file_response(*file->second, request);
  if (path != "/ws") {
    const auto route = routes_.find(path);
    if (route != routes_.end()) return route->second();
    // The page's links are relative, so they need the slash.
    if (public_url_ && target.path + '/' == public_url_->path)
      return {.status = 308, .location = public_url_->path + target.query};
    return refusal(404, "There is no such page.");
  }
  if (request.origin && !allows_origin(without_trailing_dot(*request.origin), authority)) {
    return refusal(
        403, "Pages of " + text::quote(*request.origin) + " may not connect: see sortied --public-url.");
  }
  if (!request.upgrade || !query_value(request.target, "match"))
    return refusal(400, "Open a WebSocket to /ws?match=NAME.");
  return {.status = kSwitchingProtocols};
}

std::string Site::link(net::Address listening) const {
  if (public_url_) return public_url_->text();
  if (listening.host == "0.0.0.0" || listening.host == "::") listening.host = "localhost";
  return scheme_ + "://" + to_string(listening) + "/";
}

bool Site::is_public_host(const std::string& authority) const {
  return public_url_ && host_of(authority) == host_of(public_url_->authority);
}

// Another site can point a name of its own at this machine, but cannot have its pages come from an address.
bool Site::allows_host(const std::string& authority) const {
  const std::string host = host_of(authority);
  return !host.empty() &&
         (host == "localhost" || host == listen_host_ || is_ip_address(host) || is_public_host(authority));
}

// Under the public name only the public scheme will do, or plain HTTP could be used to get round HTTPS.
bool Site::allows_origin(const std::string& origin, const std::string& authority) const {
  if (public_url_ && origin == public_url_->origin()) return true;
  return (!public_url_ || authority != public_url_->authority) && origin == scheme_ + "://" + authority;
}

}  // namespace sortie::host
