// The settings that follow from a request.
#include "match/request.h"

#include <limits>
#include <stdexcept>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "mission/parse.h"

namespace sortie::match {
namespace {

TEST(Request, ThereIsASeatForEachBotAndOneMoreHoweverManyAreAskedFor) {
  const sim::Mission mission = mission::load_builtin("hill").mission;
  EXPECT_EQ(make_settings({.bots = 3}, mission).stage->seats(), 4);
  EXPECT_THAT([&] { make_settings({.bots = std::numeric_limits<int>::max()}, mission); },
              testing::ThrowsMessage<std::invalid_argument>("seats must be from 1 to 64, not 2147483648"));
}

}  // namespace
}  // namespace sortie::match
