#include "mission/load.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "mission/limits.h"
#include "mission/write.h"
#include "samples.h"
#include "text/text.h"

namespace sortie::mission {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Load, WithNoLayersItIsTheDefaultMission) {
  EXPECT_EQ(load_layers({}).mission, load("DogFight").mission);
}

TEST(Load, LayersCombineInEitherOrder) {
  const MissionText sprites{"s.sop", R"(symbols { swbrdsym { 0: "#" } })"};
  const MissionText level = sop_level("");
  EXPECT_EQ(load_texts({sprites, level}).mission, load_texts({level, sprites}).mission);
  EXPECT_EQ(load_texts({sprites, level}).mission, load_texts({sop_level("", sprites.text)}).mission);
}

TEST(Load, ALayerWithNoGroundAddsToTheMap) {
  const Loaded loaded = load_texts(
      {sop_level("object { type: OX x: 30 }"), json_file(R"("things": [{"kind": "barrel", "x": 60}])")});
  EXPECT_THAT(loaded.mission.things,
              ElementsAre(sim::Placement{.kind = "ox", .x = 30}, sim::Placement{.kind = "barrel", .x = 60}));
  EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST(Load, ALayerWithGroundReplacesTheMapAndSaysSo) {
  const std::vector layers = {json_file(R"("things": [{"kind": "barrel", "x": 60}])"), sop_level("")};
  EXPECT_THAT(load_texts(layers).mission.things, IsEmpty());
  EXPECT_THAT(warnings_of(layers), ElementsAre(HasSubstr("t.sop:1: this map replaces that of \"t.json\"")));
}

TEST(Load, AFaultIsPinnedToTheLayerThatGaveIt) {
  EXPECT_THAT(
      refusal([] { load_texts({sop_level("\nobject { type: OX x: 500 }"), json_file(R"("sky": 100)")}); }),
      HasSubstr("t.sop:2:"));
}

TEST(Load, WithoutAnExtensionTheTextTellsTheFormat) {
  EXPECT_EQ(load_texts({{"upload", "\xEF\xBB\xBF// a: b\r\n {\"version\": 1, \"sky\": 99}"}}).mission.sky,
            99);
  EXPECT_EQ(load_texts({{"upload", "// {\n" + sop_level("").text}}).mission.ground.size(), 100U);
}

TEST(Load, EverySortOfLineEndEndsACommentAndCountsOnce) {
  for (const char* text : {"// a\n\n}\n", "// a\r\n\r\n}\r\n", "// a\r\r}\r"}) {
    EXPECT_THAT(refusal_of({"t.sop", text}), HasSubstr("t.sop:3:"));
    EXPECT_THAT(refusal_of({"t.json", text}), HasSubstr("t.json:3:"));
  }
}

TEST(Load, ANameThatIsNeitherBuiltInNorAFileIsExplained) {
  EXPECT_THAT(refusal([] { load("dogfihgt"); }), HasSubstr(R"(did you mean "dogfight")"));
  EXPECT_THAT(refusal([] { load("absent.json"); }), HasSubstr("absent.json: cannot be read: No such file"));
  EXPECT_THAT(refusal([] { load(SORTIE_SOURCE_DIR); }), HasSubstr("cannot be read: Is a directory"));
}

TEST(Load, OnlyLoadOpensFiles) {
  const std::string path = SORTIE_SOURCE_DIR "/server/engine/mission/builtin/starter.json";
  EXPECT_EQ(load(path).mission.name, "starter");
  EXPECT_THAT(refusal([&] { load_builtin(path); }), HasSubstr("unknown built-in mission"));
  EXPECT_THAT(refusal_of(json_file(R"("base": ")" + path + "\"")), HasSubstr("unknown built-in mission"));
}

TEST(Load, AFileTooLargeOrNotTextIsRefused) {
  EXPECT_THAT(refusal_of({"t.sop", std::string(kMaxFileBytes + 1, ' ')}), HasSubstr("larger than 16 MiB"));
  EXPECT_THAT(refusal([] { load("/dev/zero"); }), HasSubstr("larger than 16 MiB"));
  EXPECT_THAT(refusal_of({"t.json", std::string("\xFF\xFE{\0}\0", 6)}), HasSubstr("UTF-16"));
}

TEST(Load, AnEmptyJsonFileIsCalledEmpty) {
  for (const char* text : {"", "\xEF\xBB\xBF \r\n", "// To do.\n"})
    EXPECT_THAT(refusal_of({"t.json", text}), HasSubstr("there is nothing in this file"));
}

TEST(Load, WhatAFileSaysReachesMessagesAsPlainText) {
  const std::string message =
      refusal_of({"\x1b[2J.json", R"({"version": 1, "things": [{"kind": "\u001b[2J", "x": 1}]})"});
  EXPECT_THAT(message, HasSubstr("unknown kind"));
  EXPECT_TRUE(text::is_printable(message));
  EXPECT_EQ(load_texts({{"caf\xE9.sop", sop_level("").text}}).mission.name, "caf\xC3\xA9");
}

TEST(Load, DamagedFilesAreLoadedOrRefusedAndNothingElse) {
  const std::string sop =
      sop_level("object { type: TARGET x: 50 orient: 3 }", R"(symbols { swoxsym { 0: "*\n" } })").text;
  std::uint32_t random = 1984;
  const auto draw = [&](std::size_t below) {
    return ((random = random * 1664525U + 1013904223U) >> 8U) % below;
  };
  int refused = 0;
  constexpr int kRounds = 150;
  for (const MissionText& whole :
       {MissionText{"t.sop", sop}, MissionText{"t.json", std::string(starter_mission())}}) {
    for (int round = 0; round < kRounds; ++round) {
      MissionText file = whole;
      file.text.replace(draw(file.text.size()), draw(4), whole.text.substr(draw(whole.text.size()), draw(6)));
      refused += refusal_of(file) == "accepted" ? 0 : 1;
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, 2 * kRounds);
}

}  // namespace
}  // namespace sortie::mission
