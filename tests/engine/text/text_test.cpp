#include "text/text.h"

#include <array>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace sortie::text {
namespace {

TEST(Printable, LeavesOrdinaryTextOfAnyLanguageAlone) {
  for (const char* text : {"", "Red Baron", "Zoë", "飛行機", "طيار", "🛩️", "C:\\maps"}) {
    EXPECT_EQ(printable(text), text);
    EXPECT_TRUE(is_printable(text));
  }
}

TEST(Printable, SpellsOutWhatATerminalWouldActOn) {
  EXPECT_EQ(printable("\x1b[2J"), "\\x1b[2J");
  EXPECT_EQ(printable("a\r\n\tb"), "a\\r\\n\\tb");
  EXPECT_EQ(printable(std::string("\0\x7f", 2)), "\\x00\\x7f");
  EXPECT_EQ(printable("\u009b\u0085"), "\\u009b\\u0085");
  EXPECT_EQ(printable("\u2028\u2029"), "\\u2028\\u2029");
  EXPECT_FALSE(is_printable("bell\a"));
}

TEST(Printable, SpellsOutChangesOfDirection) {
  EXPECT_EQ(printable("\u202eabc\u202c"), "\\u202eabc\\u202c");
  EXPECT_EQ(printable("\u2066\u200f\u061c\u2069"), "\\u2066\\u200f\\u061c\\u2069");
}

TEST(Printable, SpellsOutInvalidBytesAndGoesOn) { EXPECT_EQ(printable("\xe2\x82z\x9b"), "\\xe2\\x82z\\x9b"); }

RC_GTEST_PROP(Printable, MakesAnyBytesValidAndPrintable, (const std::string& bytes)) {
  RC_ASSERT(is_valid_utf8(printable(bytes)));
  RC_ASSERT(is_printable(printable(bytes)));
}

TEST(Utf8, OverlongSurrogateOutOfRangeAndCutSequencesAreInvalid) {
  EXPECT_TRUE(is_valid_utf8("a\u00e9\u20ac\U0010ffff"));
  for (const char* bytes : {"\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82", "\x80", "\xff"})
    EXPECT_FALSE(is_valid_utf8(bytes)) << printable(bytes);
}

TEST(Utf8, WhatIsNotUtf8IsReadAsLatin1) {
  EXPECT_EQ(utf8_or_latin1("Zo\xeb"), "Zoë");
  EXPECT_EQ(utf8_or_latin1("Zoë"), "Zoë");
}

TEST(Truncate, NeverCutsACharacter) {
  EXPECT_EQ(truncate("a€b", 0), "");
  EXPECT_EQ(truncate("a€b", 3), "a");
  EXPECT_EQ(truncate("a€b", 4), "a€");
  EXPECT_EQ(truncate("a€b", 99), "a€b");
}

TEST(Quote, IsPrintableAndShort) {
  EXPECT_EQ(quote("a\nb"), "\"a\\nb\"");
  EXPECT_EQ(quote(std::string(81, 'x')), '"' + std::string(80, 'x') + "...\"");
}

TEST(LetterCase, OnlyAToZHaveOne) {
  EXPECT_EQ(lower_case("@AZ[É"), "@az[É");
  EXPECT_TRUE(equal_ignoring_case("Fair", "fAIR"));
  EXPECT_FALSE(equal_ignoring_case("fair", "fairy"));
}

constexpr std::array<std::string_view, 4> kKinds{"barrel", "bird", "ox", "barren"};

TEST(NearestWord, ForgivesADroppedAddedChangedOrSwappedLetter) {
  for (const char* typo : {"brd", "birds", "berd", "brid", "BRID"})
    EXPECT_EQ(nearest_word(typo, kKinds), "bird") << typo;
}

TEST(NearestWord, PrefersTheCloserAndThenTheEarlier) {
  EXPECT_EQ(nearest_word("barrens", kKinds), "barren");
  EXPECT_EQ(nearest_word("barre", kKinds), "barrel");
}

TEST(DidYouMean, SuggestsOnlyWhatIsClose) {
  EXPECT_EQ(did_you_mean("barel", kKinds), " (did you mean \"barrel\"?)");
  EXPECT_EQ(did_you_mean("zeppelin", kKinds), "");
  EXPECT_EQ(did_you_mean("", kKinds), "");
}

}  // namespace
}  // namespace sortie::text
