#include "host/transport/address.h"

#include <gmock/gmock.h>

namespace sortie::net {
namespace {

TEST(Address, ReadsNamesAndBothKindsOfNumberWithOrWithoutAPort) {
  EXPECT_EQ(parse_address("localhost:7"), (Address{"localhost", 7}));
  EXPECT_EQ(parse_address("127.0.0.2"), (Address{"127.0.0.2", kDefaultPort}));
  EXPECT_EQ(parse_address("[::1]:0"), (Address{"::1", 0}));
  EXPECT_EQ(parse_address("::1"), (Address{"::1", kDefaultPort}));
  EXPECT_EQ(parse_address(":65535"), (Address{"127.0.0.1", 65'535}));
  EXPECT_EQ(to_string(Address{"::1", 7}), "[::1]:7");
  EXPECT_EQ(to_string(Address{}), kDefaultAddress);
}

TEST(Address, AMistakeIsNamed) {
  for (const char* text :
       {"", "host:", "host:65536", "host:-1", "host:7x", "[::1", "[::1]7", "tcp://host", "a b:7"}) {
    EXPECT_THAT([text] { parse_address(text); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("HOST:PORT")))
        << text;
  }
}

}  // namespace
}  // namespace sortie::net
