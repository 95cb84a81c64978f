// The parts of admission that need no socket. tests/end-to-end/test_admission.py has the rest.
#include "host/admission/admission.h"

#include <gmock/gmock.h>

#include "host/admission/secrets.h"
#include "host/transport/proxy_header.h"

namespace sortie::host {
namespace {

using namespace std::string_literals;
using net::ProxyHeader;
using net::read_proxy_header;

const std::string kBinaryProxy = "\r\n\r\n\0\r\nQUIT\n"s;

TEST(ProxyHeader, IsAwaitedUntilItsLastByteAndEndsThere) {
  for (const std::string& header : {"PROXY TCP4 192.0.2.1 192.0.2.2 5 1984\r\n"s,
                                    kBinaryProxy + "\x21\x11\0\x0f\xc0\0\2\1\xc0\0\2\2\0\5\0\6\4\0\0"s}) {
    for (std::size_t size = 1; size < header.size(); ++size)
      EXPECT_FALSE(read_proxy_header(header.substr(0, size)));
    const ProxyHeader read = read_proxy_header(header + "more").value();
    EXPECT_EQ(read.bytes, header.size());
    EXPECT_EQ(read.source.value().to_string(), "192.0.2.1");
  }
}

TEST(ProxyHeader, OfTheProxyItselfNamesNobody) {
  EXPECT_FALSE(read_proxy_header("PROXY UNKNOWN whatever\r\n").value().source);
  EXPECT_FALSE(read_proxy_header(kBinaryProxy + "\x20\0\0\0"s).value().source);
}

TEST(ProxyHeader, IsNeverGuessedAt) {
  for (const std::string& bytes : {"GET /"s, "PROXY " + std::string(101, 'x'), "PROXY TCP4 ::1 ::1 5 6\r\n"s,
                                   "PROXY TCP6 ::1 ::1 5 70000\r\n"s, kBinaryProxy + "\x31\x11\0\0"s,
                                   kBinaryProxy + "\x21\x21\0\4abcd"s}) {
    EXPECT_THROW(read_proxy_header(bytes), wire::ProtocolError) << bytes;
  }
}

TEST(Quota, IsEachHoldersOwnAndComesBackWithThePermit) {
  Quota quota;
  Permit held = quota.take("a", 1);
  EXPECT_FALSE(quota.take("a", 1));
  EXPECT_TRUE(quota.take("b", 1));
  held.reset();
  EXPECT_TRUE(quota.take("a", 1));
}

TEST(AddressLimiter, IsEachAddressesOwnAndIsFullAgainAfterAMinute) {
  const wire::Time start = wire::Time() + std::chrono::hours(1);
  AddressLimiter limiter;
  limiter.charge("a", 5, start, 4);
  EXPECT_TRUE(limiter.allows("a", start));
  limiter.charge("a", 5, start);
  EXPECT_FALSE(limiter.allows("a", start + std::chrono::seconds(11)));
  EXPECT_TRUE(limiter.allows("a", start + std::chrono::seconds(12)));
  EXPECT_TRUE(limiter.allows("b", start));
  limiter.charge("b", 5, start + std::chrono::seconds(60));
  EXPECT_EQ(limiter.size(), 1);
}

TEST(AddressLimiter, SaysHowLongToWaitAndChargesNothingForARefusal) {
  const wire::Time start = wire::Time() + std::chrono::hours(1);
  AddressLimiter limiter;
  for (int count = 0; count < 2; ++count) EXPECT_FALSE(limiter.wait_or_take("a", 2, start));
  for (int count = 0; count < 2; ++count)
    EXPECT_EQ(limiter.wait_or_take("a", 2, start), std::chrono::seconds(30));
  EXPECT_FALSE(limiter.wait_or_take("a", 2, start + std::chrono::seconds(30)));
}

TEST(Credentials, TheAdminTokenGoesToNoServerThatIsOnlyPlayedOnOrWatched) {
  for (const v1::Role role : {v1::ROLE_PLAYER, v1::ROLE_SPECTATOR, v1::ROLE_VISITOR}) {
    v1::Hello hello;
    hello.set_role(role);
    wire::encode({.password = "sesame", .admin_token = "mine"}, hello);
    EXPECT_EQ(hello.password(), "sesame");
    EXPECT_EQ(hello.admin_token(), role == v1::ROLE_VISITOR ? "mine" : "");
  }
}

TEST(MessageRate, AllowsABurstAndOneForEachTickButNoSavingBeyondThat) {
  const wire::Time later = wire::Time() + std::chrono::hours(1);
  const ServerLimits limits{.message_rate = 2};
  wire::RateLimiter limiter = make_message_limiter(limits);
  limiter.grant(100);
  for (int count = 0; count < 2 * 10 + 100; ++count) count_message(limiter, limits, later);
  EXPECT_THROW(count_message(limiter, limits, later), wire::ProtocolError);
}

TEST(PasswordDigest, IsSaltedAndMatchedOnlyByItsPassword) {
  const std::string password_digest = digest_password("sesame");
  EXPECT_NE(password_digest, digest_password("sesame"));
  EXPECT_TRUE(password_matches("sesame", password_digest));
  for (const std::string& wrong : {""s, "sesam"s, "Sesame"s, password_digest})
    EXPECT_FALSE(password_matches(wrong, password_digest));
}

}  // namespace
}  // namespace sortie::host
