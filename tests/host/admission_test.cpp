// The parts of the guards that need no socket. tests/end-to-end/test_guards.py has the rest.
#include <gmock/gmock.h>

#include "host/admission/quota.h"
#include "host/admission/secrets.h"
#include "host/admission/tally.h"
#include "host/admission/throttle.h"
#include "host/transport/proxy_header.h"

namespace sortie::net {
namespace {

using namespace std::string_literals;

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

TEST(Quota, IsEachHoldersOwnAndComesBackWithTheTicket) {
  Quota quota;
  Ticket held = quota.take("a", 1);
  EXPECT_FALSE(quota.take("a", 1));
  EXPECT_TRUE(quota.take("b", 1));
  held.reset();
  EXPECT_TRUE(quota.take("a", 1));
}

TEST(Tally, IsEachHoldersOwnAndStartsAgainEachMinute) {
  const wire::Time start = wire::Time() + std::chrono::hours(1);
  Tally tally;
  tally.add("a", 2, start);
  EXPECT_EQ(tally.add("a", 3, start + std::chrono::seconds(59)), 5);
  EXPECT_EQ(tally.sum("b", start + std::chrono::seconds(59)), 0);
  EXPECT_EQ(tally.sum("a", start + std::chrono::seconds(60)), 0);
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

TEST(Throttle, AllowsABurstAndOneForEachTickButNoSavingBeyondThat) {
  const wire::Time later = wire::Time() + std::chrono::hours(1);
  Throttle throttle(2, wire::Time());
  for (int count = 0; count < 2 * Throttle::kBurstSeconds + 100; ++count) throttle.count(later, 100);
  EXPECT_THROW(throttle.count(later, 100), wire::ProtocolError);
}

TEST(Lock, IsSaltedAndOpenedOnlyByItsPassword) {
  const std::string lock = make_lock("sesame");
  EXPECT_NE(lock, make_lock("sesame"));
  EXPECT_TRUE(opens("sesame", lock));
  for (const std::string& wrong : {""s, "sesam"s, "Sesame"s, lock}) EXPECT_FALSE(opens(wrong, lock));
}

}  // namespace
}  // namespace sortie::net
