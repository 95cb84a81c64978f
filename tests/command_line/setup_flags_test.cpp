#include "command_line/setup_flags.h"

#include <sstream>

#include <gmock/gmock.h>

#include "command_line/command.h"
#include "mission/load.h"

namespace sortie::command_line {
namespace {

using testing::HasSubstr;

struct Parsed {
  sim::Setup setup;
  std::string errors;
};

Parsed parse(std::vector<std::string> arguments) {
  mission::SetupOptions choices;
  Parsed parsed;
  std::ostringstream errors;
  const auto run = [&] {
    parsed.setup = make_setup(choices, load_mission(choices, errors), 4);
    return ExitCode::Fine;
  };
  command_line::run({.name = "test", .options = setup_flags(choices), .run = run}, std::move(arguments),
                    errors, errors);
  parsed.errors = errors.str();
  return parsed;
}

TEST(SetupFlags, WhatIsNotChosenStaysAsTheMissionHasIt) {
  EXPECT_EQ(parse({}).setup, sim::make_setup(mission::load("dogfight").mission, sim::Ruleset::Fair, 4, 0));
  EXPECT_EQ(parse({"--mission", "depot"}).setup.mission, mission::load("depot").mission);
}

TEST(SetupFlags, EachSetsItsField) {
  const sim::Setup setup =
      parse({"--rules=Classic", "--seed=18446744073709551615", "--ticks=70", "--mode=cooperative", "--crew=3",
             "--goal=survival", "--lives=2", "--score-limit=900", "--level=5", "--friendly-fire=off",
             "--seeded-start", "--missiles=off", "--wounded=on"})
          .setup;
  EXPECT_EQ(setup.ruleset, sim::Ruleset::Classic);
  EXPECT_EQ(setup.seed, ~std::uint64_t{0});
  EXPECT_EQ(setup.mission.game, (sim::Game{.mode = sim::Mode::Cooperative,
                                           .crew = 3,
                                           .goal = sim::Goal::Survival,
                                           .score_limit = 900,
                                           .lives = 2,
                                           .time_limit = 70,
                                           .friendly_fire = false,
                                           .seeded_start = true,
                                           .level = 5,
                                           .missiles = false,
                                           .wounded = true}));
}

TEST(SetupFlags, TheLastSettingOfASwitchCounts) {
  const sim::Setup setup =
      parse({"--switch", "live_links=on,Seven-Slots", "--switch", "live_links=off"}).setup;
  EXPECT_THAT(setup.mission.switches,
              testing::ElementsAre(sim::SwitchSetting{sim::Switch::SevenSlots, true},
                                   sim::SwitchSetting{sim::Switch::LiveLinks, false}));
  EXPECT_EQ(sim::rules_name(setup), "custom");
}

TEST(SetupFlags, AMistakeIsNamed) {
  EXPECT_THAT(parse({"--switch", "live_link=on"}).errors, HasSubstr("did you mean \"live_links\"?"));
  EXPECT_THAT(parse({"--switch", "live_links=2"}).errors, HasSubstr("must be on or off"));
  EXPECT_THAT(parse({"--level", "17"}).errors, HasSubstr("--level must be a whole number from 0 to 16"));
  EXPECT_THAT(parse({"--ticks=-1"}).errors, HasSubstr("--ticks must be"));
}

}  // namespace
}  // namespace sortie::command_line
