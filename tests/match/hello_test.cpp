// Which rules versions a client is let in to play.
#include "match/hello.h"

#include <string>

#include <gtest/gtest.h>

namespace sortie::match {
namespace {

std::string version_verdict(std::uint32_t oldest, std::uint32_t newest, std::uint32_t of_match) {
  v1::Hello hello;
  hello.set_rules_version(oldest);
  hello.set_newest_rules_version(newest);
  try {
    RulesVersions(hello).check(of_match);
    return "admitted";
  } catch (const wire::ProtocolError& error) {
    return error.what();
  }
}

TEST(Hello, AClientJoinsAMatchOfAnyVersionThatItPlays) {
  EXPECT_EQ(version_verdict(1, 0, 1), "admitted");
  EXPECT_EQ(version_verdict(1, 3, 1), "admitted");
  EXPECT_EQ(version_verdict(1, 3, 3), "admitted");
  EXPECT_EQ(version_verdict(0, 0, 7), "admitted");
}

TEST(Hello, AClientThatCannotPlayTheMatchIsToldBothVersions) {
  EXPECT_EQ(version_verdict(1, 0, 2), "the client runs rules version 1, and this match version 2");
  EXPECT_EQ(version_verdict(2, 3, 1), "the client runs rules versions 2 to 3, and this match version 1");
}

}  // namespace
}  // namespace sortie::match
