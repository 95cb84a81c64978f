// orderfuzz as GoogleTest assertions. They take the arguments of orderfuzz::check, and print its result when
// they fail.
#pragma once

#include <gtest/gtest.h>

#include "orderfuzz/orderfuzz.h"

namespace orderfuzz::detail {

inline testing::AssertionResult assert_passed(const char* /*expression*/, const Result& result) {
  return testing::AssertionResult(result.passed()) << to_string(result);
}

}  // namespace orderfuzz::detail

#define EXPECT_ORDER_INDEPENDENT(...) \
  EXPECT_PRED_FORMAT1(::orderfuzz::detail::assert_passed, (::orderfuzz::check(__VA_ARGS__)))
#define ASSERT_ORDER_INDEPENDENT(...) \
  ASSERT_PRED_FORMAT1(::orderfuzz::detail::assert_passed, (::orderfuzz::check(__VA_ARGS__)))
