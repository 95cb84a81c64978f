// Public URLs, hosts and queries.
#include "host/http/url.h"

#include <gmock/gmock.h>

namespace sortie::host {
namespace {

TEST(Url, APublicUrlIsKeptAsABrowserWouldSendIt) {
  EXPECT_EQ(parse_public_url("HTTPS://Sortie.Example:443/Fly").text(), "https://sortie.example/Fly/");
  EXPECT_EQ(parse_public_url("http://sortie.example:80").text(), "http://sortie.example/");
  EXPECT_EQ(parse_public_url("http://sortie.example:443/").origin(), "http://sortie.example:443");
  EXPECT_EQ(parse_public_url("https://[::1]:8443").authority, "[::1]:8443");
}

TEST(Url, APublicUrlHasOnlyASchemeAHostAPortAndAPlainPath) {
  for (const char* url :
       {"", "https", "sortie.example", "ws://sortie.example", "http://", "http://a:65536",
        "http://ann@sortie.example", "http://a/?b", "http://a#b", "http://a/\"", "http://ü.example"}) {
    EXPECT_THROW(parse_public_url(url), std::invalid_argument) << url;
  }
}

TEST(Url, AHostMayHaveAPortAndNothingElse) {
  EXPECT_EQ(host_of("example.org"), "example.org");
  EXPECT_EQ(host_of("example.org:80"), "example.org");
  EXPECT_EQ(host_of("[::1]"), "::1");
  EXPECT_EQ(host_of("[::1]:1984"), "::1");
  for (const char* authority : {"", ":80", "a:", "a:b", "a:-1", "::1", "[::1", "[localhost]", "a b", "a/b"})
    EXPECT_EQ(host_of(authority), "") << authority;
}

TEST(Url, AQueryGivesTheFirstValueOfExactlyThatKey) {
  EXPECT_EQ(query_value("/ws?rematch=a&matches=b&match=c&match=d", "match"), "c");
  EXPECT_EQ(query_value("/ws?match=", "match"), "");
  EXPECT_EQ(query_value("/ws?match", "match"), std::nullopt);
  EXPECT_EQ(query_value("/ws&match=a", "match"), std::nullopt);
}

TEST(Url, OnlyWholeEscapesAreDecodedAndOnlyOnce) {
  EXPECT_EQ(query_value("?m=a%20b+c%26%C3%bc", "m"), "a b+c&ü");
  EXPECT_EQ(query_value("?m=%2541", "m"), "%41");
  EXPECT_EQ(query_value("?m=%zz%-1%4", "m"), "%zz%-1%4");
}

}  // namespace
}  // namespace sortie::host
