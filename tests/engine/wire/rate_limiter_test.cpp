#include "wire/rate_limiter.h"

#include <gtest/gtest.h>

namespace sortie::wire {
namespace {

using namespace std::chrono_literals;

constexpr Time kStart(1h);

int take_all(RateLimiter& limiter, Time now) {
  int taken = 0;
  while (taken < 1000 && limiter.take(now)) ++taken;
  return taken;
}

TEST(RateLimiter, AllowsABurstAndThenTheRateAndSavesUpNoMoreThanTheBurst) {
  RateLimiter limiter(3, 1s, 20);
  EXPECT_EQ(take_all(limiter, kStart), 20);
  EXPECT_FALSE(limiter.allows(limiter.ready_at() - 1ns));
  EXPECT_TRUE(limiter.allows(limiter.ready_at()));
  EXPECT_EQ(take_all(limiter, kStart + 2s), 6);
  EXPECT_FALSE(limiter.full(kStart + 8s));
  EXPECT_TRUE(limiter.full(kStart + 9s));
  EXPECT_EQ(take_all(limiter, kStart + 1h), 20);
}

TEST(RateLimiter, AGrantIsOnTopOfTheBurst) {
  RateLimiter limiter(2, 1s, 20);
  limiter.grant(100);
  EXPECT_EQ(take_all(limiter, kStart), 120);
}

TEST(RateLimiter, ADebtOfNanosecondsIsPaidOffAtTheRate) {
  constexpr std::int64_t kSixSeconds = 6'000'000'000;
  RateLimiter limiter(kSixSeconds, 1min, kSixSeconds);
  limiter.charge(kStart, 2 * kSixSeconds);
  EXPECT_FALSE(limiter.allows(kStart + 59s));
  EXPECT_TRUE(limiter.allows(kStart + 61s));
}

TEST(RateLimiter, AnAmountOfZeroIsNoLimit) {
  RateLimiter limiter(0, 1s, 0);
  EXPECT_EQ(take_all(limiter, kStart), 1000);
}

}  // namespace
}  // namespace sortie::wire
