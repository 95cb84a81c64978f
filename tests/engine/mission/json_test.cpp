#include "mission/syntax/json.h"

#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "mission/limits.h"
#include "refusal.h"

namespace sortie::mission {
namespace {

using testing::HasSubstr;

std::string json_refusal(std::string_view text) {
  return refusal([&] { parse_json("t", text); });
}

TEST(Json, EveryValueKnowsItsLine) {
  const Json json = parse_json("t", "[1\n,\r\n\"a\", /* \n */ true // x\n,{\n\"k\": 2\n}\n]");
  ASSERT_EQ(json.items.size(), 4U);
  EXPECT_EQ(json.line, 1);
  EXPECT_EQ(json.items[0].line, 1);
  EXPECT_EQ(json.items[1].line, 3);
  EXPECT_EQ(json.items[2].line, 4);
  EXPECT_EQ(json.items[3].line, 5);
  EXPECT_EQ(json.items[3].items.at(0).line, 6);
}

TEST(Json, ByteOrderMarkCommentsAndBlankLinesChangeNothing) {
  EXPECT_EQ(print_json(parse_json("t", "\xEF\xBB\xBF// c\r\n{\"a\":\t[1, null]}\r\n\r\n// end")),
            "{\"a\": [1, null]}\n");
}

TEST(Json, AWholeNumberIsAnIntegerHoweverItIsWritten) {
  const Json json = parse_json("t", "[40.0, 1e3, 0.5, 18446744073709551615, 1e30]");
  EXPECT_EQ(json.items.at(0).number, 40);
  EXPECT_EQ(json.items.at(1).number, 1000);
  for (const std::size_t index : {2U, 3U, 4U}) EXPECT_EQ(json.items.at(index).type, Json::Type::OtherNumber);
}

TEST(Json, EachMistakeIsNamedWithItsLine) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"{\"a\": 1,\n\"A\": 2}", "t:2: duplicate key \"A\" (first given on line 1)"},
      {"{\"a\": 1,\n}", "t:2: expected another item after the last comma"},
      {"[1,]", "remove the comma"},
      {"{\"a\": 1\n\"b\": 2}", "t:2: unexpected string literal; expected '}' or a comma"},
      {"{\n a: 1}", "t:2: not JSON here"},
      {"{\"a\": [", "the file ends too soon"},
      {"[\"\xE9\"]", "save the file as UTF-8"},
      {"[1e999]", "far too large"},
      {"{}\n{}", "t:2: unexpected '{'; expected end of input"},
  };
  for (const auto& [text, message] : mistakes) EXPECT_THAT(json_refusal(text), HasSubstr(message)) << text;
}

TEST(Json, TheSameKeyMayAppearInDifferentObjects) {
  EXPECT_EQ(json_refusal(R"({"a": {"a": 1}, "b": {"a": 2}})"), "accepted");
}

TEST(Json, NestingStopsAtTheLimit) {
  const std::string deepest = std::string(kMaxNesting, '[') + std::string(kMaxNesting, ']');
  EXPECT_EQ(json_refusal(deepest), "accepted");
  EXPECT_THAT(json_refusal("[" + deepest + "]"), HasSubstr("more than 64 levels"));
}

TEST(Json, TheNumberOfValuesIsLimited) {
  std::string text = "[";
  for (std::size_t count = 0; count < kMaxJsonValues; ++count) text += "0,";
  EXPECT_THAT(json_refusal(text + "0]"), HasSubstr("more than 1000000 values"));
}

TEST(Json, PicturesArePrintedRowAboveRow) {
  EXPECT_EQ(print_json(parse_json("t", R"({"rows": ["*.", ".*"], "words": ["a\n", "b"]})")),
            "{\n  \"rows\": [\n    \"*.\",\n    \".*\"\n  ],\n  \"words\": [\"a\\n\", \"b\"]\n}\n");
}

}  // namespace
}  // namespace sortie::mission
