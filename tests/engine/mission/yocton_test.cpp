#include "mission/syntax/yocton.h"

#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "mission/limits.h"
#include "refusal.h"

namespace sortie::mission {
namespace {

using testing::HasSubstr;

std::string outline_block(YoctonReader& reader) {
  std::string out;
  while (const auto property = reader.next()) {
    out += property->name;
    out += property->value ? "=" + *property->value + ";" : "{" + outline_block(reader) + "}";
  }
  return out;
}

std::string outline(std::string_view text) {
  YoctonReader reader("t", text);
  return outline_block(reader);
}

std::string yocton_refusal(std::string_view text) {
  return refusal([&] { outline(text); });
}

TEST(Yocton, KeepsOrderAndRepeatedNames) {
  EXPECT_EQ(outline("b: 1 a { _: -2 _: +3.5 e {} } b: x"), "b=1;a{_=-2;_=+3.5;e{}}b=x;");
}

TEST(Yocton, AnEmptyFileHasNoProperties) { EXPECT_EQ(outline(" // nothing"), ""); }

TEST(Yocton, BlanksCommentsAndByteOrderMarksGoBetweenAnyTokens) {
  EXPECT_EQ(outline("\xEF\xBB\xBF"
                    "a\r\n\t:\v// x: y\r\n\f1 \xEF\xBB\xBF b{//}\n}"),
            "a=1;b{}");
}

TEST(Yocton, QuotedStringsJoinInNamesAndValues) {
  EXPECT_EQ(outline("\"a\"&\"b\": \"c//\" // d\n & \"\" & \"&\""), "ab=c//&;");
}

TEST(Yocton, EscapesGiveTheirBytes) { EXPECT_EQ(outline(R"(a: "\n\t\\\"\x01\x1F")"), "a=\n\t\\\"\x01\x1f;"); }

TEST(Yocton, Latin1PassesThrough) { EXPECT_EQ(outline("a: \"\xE9\xFF\""), "a=\xE9\xFF;"); }

TEST(Yocton, APropertyKnowsTheLineOfItsName) {
  YoctonReader reader("t", "\n// c\r\na:\n\n1\nb: 2");
  EXPECT_EQ(reader.next().value_or(YoctonProperty{}).line, 3);
  EXPECT_EQ(reader.next().value_or(YoctonProperty{}).line, 6);
}

TEST(Yocton, SkippingABlockLandsJustAfterIt) {
  YoctonReader reader("t", "a { b { c: \"}\" } d: 1 } e: 2");
  reader.skip(reader.next().value_or(YoctonProperty{}));
  EXPECT_EQ(outline_block(reader), "e=2;");
}

TEST(Yocton, EachMistakeIsNamedWithItsLine) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"a: 1\n}", "t:2: this '}' closes no block"},
      {"\na {\nb {}\n", "t:4: the file ends inside the block opened on line 2"},
      {"a\n=", "t:2: expected ':' or '{' after \"a\", found '='"},
      {"a: {", "t:1: expected a value for \"a\", found '{'"},
      {"a: 1,", "t:1: expected the name of a property, found ','"},
      {"a: 1 / b", "lone '/'"},
      {"a: b & \"c\"", "only joins quoted strings"},
      {"a: \"b\"\n&\nc", "t:2: expected a quoted string after '&'"},
      {"a: \"b\" &\n\"c\r\n\"", "t:2: the line ends inside a quoted string"},
      {"a: \"b", "the file ends inside a quoted string"},
      {"a: \"\t\"", "control character 0x09"},
      {R"(a: "\q")", "found 'q'"},
      {"a: \"\\", "found the end of the file"},
      {R"(a: "\x00")", "from 01 to 1f"},
      {R"(a: "\x20")", "from 01 to 1f"},
      {R"(a: "\x1")", "from 01 to 1f"},
      {"a: \x1b", "the byte 0x1b"},
  };
  for (const auto& [text, message] : mistakes) EXPECT_THAT(yocton_refusal(text), HasSubstr(message)) << text;
}

TEST(Yocton, NestingStopsAtTheLimit) {
  std::string text;
  for (int level = 0; level < kMaxNesting; ++level) text.insert(0, "a{").append("}");
  EXPECT_EQ(yocton_refusal(text), "accepted");
  EXPECT_THAT(yocton_refusal("a{" + text + "}"), HasSubstr("more than 64 levels"));
}

}  // namespace
}  // namespace sortie::mission
