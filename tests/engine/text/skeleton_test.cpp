#include <gtest/gtest.h>

#include "text/text.h"

namespace sortie::text {
namespace {

TEST(Skeleton, NamesThatLookAlikeHaveTheSame) {
  for (const char* twin : {"ANNE B", "Anne\u200b B", " Anne \u00a0 B\u2800", "\u0410nn\u0451 \u0392",
                           "Ａｎｎｅ　Ｂ", "Anne\u0301 B\u3164", "Ann\xe9 B"}) {
    EXPECT_EQ(skeleton(twin), skeleton("Anne B")) << twin;
  }
}

TEST(Skeleton, NamesThatDifferVisiblyDoNot) {
  for (const char* other : {"AnneB", "Anne B 2", "Anna B", "Анна Б", "安妮"})
    EXPECT_NE(skeleton(other), skeleton("Anne B")) << other;
  EXPECT_NE(skeleton("安妮"), skeleton("安娜"));
}

TEST(Skeleton, IsEmptyIfNothingCanBeSeen) {
  for (const char* blank : {"", "  ", "\u200b\ufe0f", "\u3164\u2800"}) EXPECT_EQ(skeleton(blank), "");
}

}  // namespace
}  // namespace sortie::text
