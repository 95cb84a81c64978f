// Whom the site answers, and with what.
#include "host/http/site.h"

#include <gmock/gmock.h>

namespace sortie::host {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

int page_status(const Site& site, const std::string& host, const std::string& target = "/") {
  return site.answer({.method = "GET", .target = target, .host = host}).status;
}

int socket_status(const Site& site, const std::string& host, const std::optional<std::string>& origin) {
  return site
      .answer({.method = "GET", .target = "/ws?match=m", .host = host, .origin = origin, .upgrade = true})
      .status;
}

TEST(Site, ItGoesByItsOwnNamesAndByAnyAddress) {
  const Site site({.public_url = "https://sortie.example", .listen_host = "Attic"});
  for (const char* host :
       {"localhost:1984", "LOCALHOST", "192.0.2.1:80", "[::1]:1984", "attic", "sortie.example"}) {
    EXPECT_EQ(page_status(site, host), 200) << host;
  }
  for (const char* host : {"", "other.example", "localhost.other.example", "127.0.0.1.other.example",
                           "a.sortie.example", "localhost:80@other.example"}) {
    EXPECT_EQ(page_status(site, host), 403) << host;
    EXPECT_EQ(socket_status(site, host, std::string("http://") + host), 403) << host;
  }
}

TEST(Site, AFileIsCompressedForThoseWhoAskAndNotSentToThoseWhoHaveIt) {
  const Site site({});
  const Response plain = site.answer({.method = "GET", .target = "/"});
  const Response small = site.answer({.method = "GET", .target = "/", .accepts_gzip = true});
  EXPECT_FALSE(plain.gzipped);
  EXPECT_TRUE(small.gzipped);
  EXPECT_EQ(small.body, web::gzip(plain.body));

  const Response cached = site.answer({.method = "GET", .target = "/", .cached_etags = plain.etag});
  EXPECT_EQ(cached.status, 304);
  EXPECT_EQ(cached.body, "");
  EXPECT_EQ(site.answer({.method = "GET", .target = "/", .cached_etags = R"(W/"older")"}).status, 200);
}

TEST(Site, OnlyItsOwnPagesAndProgramsMayOpenASocket) {
  const Site site({});
  EXPECT_EQ(socket_status(site, "localhost:1984", "http://localhost:1984"), kSwitchingProtocols);
  EXPECT_EQ(socket_status(site, "localhost:1984", std::nullopt), kSwitchingProtocols);
  for (const char* origin :
       {"", "null", "http://other.example", "http://localhost:8080", "https://localhost:1984"}) {
    EXPECT_EQ(socket_status(site, "localhost:1984", origin), 403) << origin;
  }
}

TEST(Site, PlainHttpIsNoWayRoundHttps) {
  const Site proxied({.public_url = "https://sortie.example"});
  EXPECT_EQ(socket_status(proxied, "sortie.example", "https://sortie.example"), kSwitchingProtocols);
  EXPECT_EQ(socket_status(proxied, "127.0.0.1:1984", "https://sortie.example"), kSwitchingProtocols);
  EXPECT_EQ(socket_status(proxied, "sortie.example", "http://sortie.example"), 403);
  const Site secure({.tls = true});
  EXPECT_EQ(socket_status(secure, "localhost", "https://localhost"), kSwitchingProtocols);
  EXPECT_EQ(socket_status(secure, "localhost", "http://localhost"), 403);
}

TEST(Site, APathIsServedWithOrWithoutThePublicPrefix) {
  const Site site({.public_url = "https://sortie.example/live"});
  for (const char* target :
       {"/", "/?a=b", "/live/", "/live/main.js", "/live/live/main.js", "/live/style.css"}) {
    EXPECT_EQ(page_status(site, "localhost", target), 200) << target;
  }
  for (const char* target : {"/main.js", "/../CMakeLists.txt", "/live/../style.css"})
    EXPECT_EQ(page_status(site, "localhost", target), 404) << target;
  EXPECT_EQ(page_status(site, "localhost", "/live/ws?match=m"), 400);
  EXPECT_EQ(site.answer({.method = "POST", .target = "/"}).status, 405);
}

TEST(Site, ANameIsTheSameWithATrailingDot) {
  const Site site({.public_url = "https://sortie.example"});
  for (const char* host : {"sortie.example.", "sortie.example.:443", "localhost.:1984"})
    EXPECT_EQ(page_status(site, host), 200) << host;
  for (const char* host : {".", "sortie.example..", "other.example."})
    EXPECT_EQ(page_status(site, host), 403) << host;
  EXPECT_EQ(socket_status(site, "sortie.example.", "https://sortie.example."), kSwitchingProtocols);
  EXPECT_EQ(socket_status(site, "sortie.example.", "http://sortie.example."), 403);
}

TEST(Site, AnAbsoluteTargetNamesTheHostItself) {
  const Site site({});
  for (const char* target : {"http://localhost", "HTTP://localhost:1984?a=/b", "https://[::1]/site.json"})
    EXPECT_EQ(page_status(site, "other.example", target), 200) << target;
  for (const char* target : {"http://other.example/", "http:///", "http://localhost@other.example/"})
    EXPECT_EQ(page_status(site, "localhost", target), 403) << target;
}

TEST(Site, ThePublicPathWithoutItsSlashLeadsToThePage) {
  const Site site({.public_url = "https://sortie.example/game"});
  EXPECT_THAT(site.make_layer()->decode("GET /game?match=m HTTP/1.1\r\n\r\n").reply,
              AllOf(StartsWith("HTTP/1.1 308"), HasSubstr("Location: /game/?match=m\r\n")));
}

TEST(Site, ItsLinkIsOneThatABrowserCanOpen) {
  EXPECT_EQ(Site({}).link({"0.0.0.0", 1984}), "http://localhost:1984/");
  EXPECT_EQ(Site({.tls = true}).link({"::1", 1984}), "https://[::1]:1984/");
  EXPECT_EQ(Site({.public_url = "https://sortie.example"}).link({"::", 1984}), "https://sortie.example/");
}

TEST(Site, ARequestMayComeAByteAtATimeAndIsAnsweredWithThePolicy) {
  const Site site({});
  const std::unique_ptr<net::Layer> layer = site.make_layer();
  for (const char byte : std::string_view("HEAD / HTTP/1.1\r\nHost: localhost\r\n\r"))
    ASSERT_FALSE(layer->decode({&byte, 1}).finished);
  const net::Layer::Decoded decoded = layer->decode("\n");
  EXPECT_TRUE(decoded.finished);
  EXPECT_THAT(
      decoded.reply,
      AllOf(StartsWith("HTTP/1.1 200"), EndsWith("\r\n\r\n"),
            HasSubstr("Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval';")));
}

}  // namespace
}  // namespace sortie::host
