#include "command_line/command.h"

#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include <gmock/gmock.h>

namespace sortie::command_line {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

enum class Pacing { Realtime, Lockstep };

class CommandLine : public testing::Test {
 protected:
  ExitCode call(std::vector<std::string> arguments) {
    out.str("");
    errors.str("");
    return run(program(), std::move(arguments), out, errors);
  }

  std::string refusal(std::vector<std::string> arguments) {
    EXPECT_EQ(call(std::move(arguments)), ExitCode::BadInput);
    EXPECT_EQ(out.str(), "");
    return errors.str();
  }

  Command program() {
    const Command fly{
        .name = "fly",
        .summary = "Take off",
        .examples = {"tool fly --seats 4"},
        .options = {option("--seed", seed, "The seed"), option("-s,--seats", seats, "Planes").range(1, 64),
                    option("--wind", wind, "Wind"), option("--speed", speed, "Speed"),
                    option("--rules", rules, "Rules").choices({"fair", "classic"}),
                    choice<Pacing>("--pacing", pacing,
                                   {{"realtime", Pacing::Realtime}, {"lockstep", Pacing::Lockstep}}, "Pace"),
                    option("--type", types, "Types").comma_separated(),
                    option("--record", record, "Record").if_bare("match.sortie"),
                    flag("--json", json, "JSON")},
        .run = [] { return ExitCode::Fine; }};
    const Command verify{.name = "verify",
                         .options = {option("FILE", files, "Files").required(), flag("--json", json, "JSON")},
                         .run = [] { return ExitCode::Found; }};
    const Command open{.name = "open",
                       .options = {option("FILE", record, "File").required()},
                       .run = []() -> ExitCode { throw std::runtime_error("cannot open \x1b[2J"); }};
    return {.name = "tool", .subcommands = {fly, {.name = "replay", .subcommands = {verify, open}}}};
  }

  std::uint64_t seed = 1;
  std::uint8_t seats = 2;
  std::optional<int> wind;
  double speed = 1;
  std::string rules = "fair";
  Pacing pacing = Pacing::Realtime;
  std::vector<std::string> types;
  std::optional<std::filesystem::path> record;
  std::vector<std::string> files;
  bool json = false;
  std::ostringstream out;
  std::ostringstream errors;
};

TEST_F(CommandLine, OptionsNotGivenKeepTheirDefaults) {
  ASSERT_EQ(call({"fly"}), ExitCode::Fine);
  EXPECT_EQ(seats, 2);
  EXPECT_FALSE(wind);
  EXPECT_FALSE(record);
  EXPECT_FALSE(json);
}

TEST_F(CommandLine, ValuesReachTheirVariables) {
  ASSERT_EQ(call({"fly", "--seed=18446744073709551615", "-s", "010", "--wind", "-3", "--speed", "0.5",
                  "--rules", "CLASSIC", "--pacing", "lockstep", "--json"}),
            ExitCode::Fine);
  EXPECT_EQ(seed, UINT64_MAX);
  EXPECT_EQ(seats, 10);
  EXPECT_EQ(wind, -3);
  EXPECT_EQ(speed, 0.5);
  EXPECT_EQ(rules, "classic");
  EXPECT_EQ(pacing, Pacing::Lockstep);
  EXPECT_TRUE(json);
}

TEST_F(CommandLine, RepeatsAddToAListAndReplaceASingleValue) {
  ASSERT_EQ(call({"fly", "--type", "a,b", "--type", "c", "--seed", "5", "--seed", "6"}), ExitCode::Fine);
  EXPECT_THAT(types, ElementsAre("a", "b", "c"));
  EXPECT_EQ(seed, 6U);
}

TEST_F(CommandLine, ABareOptionTakesItsStandInValue) {
  call({"fly", "--record", "--json"});
  EXPECT_EQ(record, "match.sortie");
  call({"fly", "--record", "mine"});
  EXPECT_EQ(record, "mine");
}

TEST_F(CommandLine, ANestedCommandGetsItsArgumentsAndGivesTheExitCode) {
  EXPECT_EQ(call({"replay", "verify", "a", "fly", "--json", "[b,c]"}), ExitCode::Found);
  EXPECT_THAT(files, ElementsAre("a", "fly", "[b,c]"));
}

TEST_F(CommandLine, ArgumentsAfterTwoDashesAreNotOptions) {
  EXPECT_EQ(call({"replay", "verify", "--", "--json"}), ExitCode::Found);
  EXPECT_THAT(files, ElementsAre("--json"));
}

TEST_F(CommandLine, ANumberMustFitItsTypeExactly) {
  for (const char* bad : {"-1", "18446744073709551616", "1.5", "1e3", "7x", "0x10", " 1", ""})
    EXPECT_THAT(refusal({"fly", "--seed", bad}), StartsWith("tool: --seed must be a whole number from 0 to"));
  for (const char* bad : {"nan", "inf", "1e999"})
    EXPECT_THAT(refusal({"fly", "--speed", bad}), StartsWith("tool: --speed must be a number"));
}

TEST_F(CommandLine, ARangeIncludesItsEndsAndNoMore) {
  EXPECT_EQ(call({"fly", "-s", "1"}), ExitCode::Fine);
  EXPECT_EQ(call({"fly", "-s", "64"}), ExitCode::Fine);
  EXPECT_EQ(refusal({"fly", "-s", "0"}), "tool: --seats must be a whole number from 1 to 64, not \"0\"\n");
  EXPECT_THAT(refusal({"fly", "-s", "65"}), HasSubstr("1 to 64"));
}

TEST_F(CommandLine, TyposGetASuggestion) {
  EXPECT_EQ(refusal({"fly", "--rules", "fiar"}),
            "tool: --rules must be one of fair, classic, not \"fiar\" (did you mean \"fair\"?)\n");
  EXPECT_EQ(refusal({"replay", "verfy", "a"}),
            "tool: unknown command \"verfy\" (did you mean \"verify\"?); see `tool replay --help`\n");
  EXPECT_THAT(refusal({"fly", "--sede=3"}), HasSubstr("option \"--sede\" (did you mean \"--seed\"?)"));
}

TEST_F(CommandLine, WhatIsMissingOrLeftOverIsNamed) {
  EXPECT_THAT(refusal({}), HasSubstr("a command is required: fly, replay"));
  EXPECT_THAT(refusal({"replay", "verify"}), HasSubstr("FILE is required"));
  EXPECT_THAT(refusal({"fly", "--seed"}), HasSubstr("--seed needs a value"));
  EXPECT_THAT(refusal({"replay", "open", "a", "b"}), HasSubstr("unexpected argument \"b\""));
  EXPECT_THAT(refusal({"fly", "--type", "a", "b"}), HasSubstr("unexpected argument \"b\""));
}

TEST_F(CommandLine, AnExceptionBecomesAPrintableCause) {
  EXPECT_EQ(refusal({"replay", "open", "a"}), "tool: cannot open \\x1b[2J\n");
}

TEST_F(CommandLine, HelpShowsRangesDefaultsAndExamples) {
  ASSERT_EQ(call({"fly", "--help"}), ExitCode::Fine);
  EXPECT_THAT(out.str(), HasSubstr("Planes [1 to 64; default: 2]"));
  EXPECT_THAT(out.str(), HasSubstr("Pace [realtime, lockstep; default: realtime]"));
  EXPECT_THAT(out.str(), HasSubstr("Examples:\n  tool fly --seats 4"));
}

TEST_F(CommandLine, UsageShowsTheWholePathAndWhatIsRequired) {
  ASSERT_EQ(call({"replay", "verify", "--help"}), ExitCode::Fine);
  EXPECT_THAT(out.str(), HasSubstr("Usage: tool replay verify [OPTIONS] FILE...\n"));
}

TEST_F(CommandLine, AVariableStandsInForItsFlagAndIsNamedWhenItIsWrong) {
  const Command server{.name = "server",
                       .options = {option("--max-seed", seed, "Seed"), flag("--json", json, "JSON")},
                       .variable_prefix = "TEST_",
                       .run = [] { return ExitCode::Fine; }};
  setenv("TEST_MAX_SEED", "many", 1);
  setenv("TEST_JSON", "False", 1);
  EXPECT_EQ(run(server, {"--max-seed", "7"}, out, errors), ExitCode::Fine);
  EXPECT_EQ(seed, 7U);
  EXPECT_FALSE(json);
  EXPECT_EQ(run(server, {}, out, errors), ExitCode::BadInput);
  EXPECT_THAT(errors.str(), StartsWith("server: TEST_MAX_SEED: --max-seed must be a whole number"));
}

TEST_F(CommandLine, VersionNamesTheProgram) {
  ASSERT_EQ(call({"--version"}), ExitCode::Fine);
  EXPECT_THAT(out.str(), testing::MatchesRegex("tool [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

}  // namespace
}  // namespace sortie::command_line
