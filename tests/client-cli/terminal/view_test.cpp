#include "client-cli/terminal/view.h"

#include <set>

#include <gmock/gmock.h>
#include <unistd.h>

#include "client-cli/terminal/replay_view.h"
#include "client-cli/terminal/solo_view.h"
#include "mission/load.h"
#include "recording/file.h"
#include "sim/step.h"
#include "sim/world/hash.h"

namespace sortie::terminal {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr Size kDefaultSize{80, 24};

std::string all_text(const Screen& screen) {
  std::string text;
  for (int row = 0; row < screen.size().rows; ++row) text += screen.text_of_row(row) + '\n';
  return text;
}

// A view of a match in which the first plane flies straight into a hill, again and again.
struct Watched {
  explicit Watched(std::string_view mission = "dogfight", int seats = 2)
      : world(sim::make_world(
            sim::make_stage(sim::make_setup(mission::load(mission).mission, sim::Ruleset::Fair, seats, 1)))),
        before(world),
        inputs(seats) {
    roster.places = {{client::Occupant::Player, "Ann"}, {client::Occupant::Player, "Bob"}};
  }

  void step() {
    before = world;
    inputs[0] = sim::input::kThrottleUp;
    sim::step(world, inputs, {}, scratch, events);
    view.observe(world, events, {"Ann", "Bob"});
  }
  bool saw_kill() const {
    return std::ranges::any_of(events,
                               [&](const sim::Event& event) { return is_plane_kill(*world.stage, event); });
  }
  Screen draw(Size size = kDefaultSize, double fraction = 1) {
    return view.draw(size,
                     {.interpolation = {before, world, fraction}, .roster = roster, .now = world.tick + 0.5});
  }

  sim::World world;
  sim::World before;
  std::vector<sim::Input> inputs;
  sim::Scratch scratch;
  sim::Events events;
  client::Roster roster;
  Preferences preferences;
  View view{preferences};
};

TEST(View, ShowsStandingsGaugesAndMinimapAt80By24) {
  const Screen screen = Watched().draw();
  EXPECT_THAT(screen.text_of_row(0), AllOf(HasSubstr("▸Ann 0"), HasSubstr("Bob 0")));
  EXPECT_THAT(screen.text_of_row(23), AllOf(HasSubstr("fuel"), HasSubstr("flr ▮▮▮▮▮"), HasSubstr("parked")));
  EXPECT_THAT(screen.text_of_row(21) + screen.text_of_row(22), HasSubstr("◆"));
}

TEST(View, MovesBetweenTicks) {
  Watched match;
  while (match.world.tick < 10) match.step();
  std::set<std::string> pictures;
  for (const double fraction : {0.0, 0.33, 0.67, 1.0})
    pictures.insert(all_text(match.draw(kDefaultSize, fraction)));
  EXPECT_EQ(pictures.size(), 4);
}

TEST(View, AKillIsInTheFeedUntilItFades) {
  Watched match;
  while (!match.saw_kill() && match.world.tick < 1000) match.step();
  EXPECT_THAT(all_text(match.draw()), HasSubstr("Ann's plane flies into the terrain"));
  match.view.feed().advance(10);
  EXPECT_THAT(all_text(match.draw()), Not(HasSubstr("Ann's plane flies into the terrain")));
}

TEST(View, LongChatIsWrappedAndNotCut) {
  Watched match;
  match.view.feed().add_chat("Bob", std::string(100, 'a') + " and the last word", colour::kWhite);
  EXPECT_THAT(all_text(match.draw()), AllOf(HasSubstr("Bob: aaa"), HasSubstr("the last word")));
}

TEST(View, TheScoreboardShowsWhoIsLateAndAlwaysTheFollowedSeat) {
  Watched match("armada", 64);
  match.roster.places[1].late_ticks = 12;
  match.roster.places[1].late = true;
  match.view.follow(60);
  match.view.act(Action::Scores);
  EXPECT_THAT(all_text(match.draw()),
              AllOf(HasSubstr("LATE 12"), HasSubstr("▸ seat 60"), HasSubstr(" more")));
}

TEST(View, HelpShowsTheKeysAsTheyAreBound) {
  Watched match;
  match.preferences.bindings.bind("bomb=pageup");
  match.view.act(Action::Help);
  EXPECT_THAT(all_text(match.draw()), AllOf(HasSubstr("pageup     bomb"), HasSubstr("quit")));
}

TEST(View, DrawsAtAnySize) {
  Watched match("depot", 8);
  match.view.act(Action::Scores);
  match.view.feed().add_notice(std::string(300, 'x'));
  for (const Size size : {Size{0, 0}, {1, 1}, {39, 40}, kSmallestScreen, {40, 90}, {300, 12}, {131, 39}}) {
    match.step();
    EXPECT_EQ(match.draw(size).size(), size);
  }
}

TEST(Effects, EachOfTheFiveExplosionsIsSeenWithOrWithoutColourAndThenEnds) {
  const Watched match("depot");
  const sim::Stage& stage = *match.world.stage;
  std::set<sim::Style> styles;
  for (int type = 0; type < std::ssize(stage.explosions); ++type) {
    const sim::Style style = stage.explosions[type].style;
    sim::Events events;
    events.add({.type = style == sim::Style::Fireball ? sim::EventType::Burn : sim::EventType::Explosion,
                .x = 1000,
                .y = 100,
                .explosion = type,
                .amount = style == sim::Style::Blast ? 50 : 1,
                .seed = 5});
    Effects effects;
    effects.observe(match.world, events);
    for (const bool in_colour : {true, false}) {
      const auto draws_something = [&](double now) {
        Canvas canvas({0, 0, 40, 20}, {Pixels::Dots, in_colour});
        effects.draw({canvas, {900, 200, 2.5}}, match.world, now);
        Screen screen({40, 20});
        canvas.copy_to(screen);
        return !repaint(Screen({40, 20}), screen, in_colour).empty();
      };
      EXPECT_TRUE(draws_something(0.9)) << stage.explosions[type].name;
      EXPECT_FALSE(draws_something(100)) << stage.explosions[type].name;
    }
    styles.insert(style);
  }
  EXPECT_EQ(styles.size(), sim::kCountOf<sim::Style>);
}

class Replaying : public testing::Test {
 protected:
  static constexpr sim::Tick kTicks = 300;

  Replaying() {
    Watched match;
    recording::Writer writer(recording::new_file(path), match.world, {.names = {"Ann", "Bob"}});
    while (match.world.tick < kTicks) {
      match.step();
      writer.add({.inputs = match.inputs}, match.world, sim::state_hash(match.world));
      if (match.saw_kill()) kills.push_back(match.world.tick);
    }
    writer.finish(match.world, "");
  }
  ~Replaying() override { std::filesystem::remove(path); }

  void open(const ReplayStart& start) {
    view.emplace(playback.emplace(recording::open_playback(path)), preferences, start);
    pass(0s);
  }
  std::string pass(wire::Duration time) { return all_text(view->draw(kDefaultSize, now += time)); }
  std::string press(char32_t pressed) {
    view->on_key({pressed}, now);
    return pass(0s);
  }
  sim::Tick tick() const { return playback->world().tick; }

  std::filesystem::path path = testing::TempDir() + "replay_view_" + std::to_string(getpid()) + ".sortie";
  std::vector<sim::Tick> kills;
  Preferences preferences;
  std::optional<recording::Playback> playback;
  std::optional<ReplayView> view;
  wire::Time now;
};

TEST_F(Replaying, PlaysAtTheChosenSpeedPausesAndStopsAtTheEnd) {
  open({});
  pass(2s);
  EXPECT_EQ(tick(), 20);
  press(key::kUp);
  pass(2s);
  EXPECT_EQ(tick(), 60);
  press(U' ');
  EXPECT_THAT(pass(2s), AllOf(HasSubstr("paused"), HasSubstr("tick 60")));
  press(U' ');
  EXPECT_THAT(pass(1min), AllOf(HasSubstr("end"), HasSubstr("tick 300")));
}

TEST_F(Replaying, AStepBackShowsWhatWasThereBefore) {
  open({.tick = kills.at(0), .paused = true});
  const std::string first = pass(0s);
  EXPECT_NE(press(key::kRight), first);
  EXPECT_EQ(press(key::kLeft), first);
  press(key::kHome);
  press(key::kLeft);
  EXPECT_EQ(tick(), 0);
}

TEST_F(Replaying, PausedItStopsOnEachKillInTurnAndThenStaysPut) {
  ASSERT_GE(kills.size(), 2);
  open({.paused = true});
  for (const sim::Tick kill : kills) {
    press(U'n');
    EXPECT_EQ(tick(), kill);
    EXPECT_FALSE(sim::is_alive(playback->world().plane_of(view->followed())));
  }
  EXPECT_THAT(press(U'n'), HasSubstr("no more kills"));
  EXPECT_EQ(tick(), kills.back());
}

TEST_F(Replaying, PlayingItStopsShortOfAKillAndTheNextJumpPassesThatOne) {
  open({});
  press(U'n');
  EXPECT_EQ(tick(), kills.at(0) - 15);
  press(U'n');
  EXPECT_EQ(tick(), kills.at(1) - 15);
}

TEST_F(Replaying, FollowsAnyPlane) {
  open({});
  EXPECT_THAT(press(U']'), HasSubstr("▸Bob"));
  EXPECT_THAT(press(U']'), HasSubstr("▸Ann"));
  EXPECT_THAT(press(U'['), HasSubstr("▸Bob"));
}

TEST(SoloView, AGoodGameIsSignedIntoTheTableWhenThePlayerQuits) {
  solo::Session session(solo::Game(mission::load(solo::kStandardMission).mission, {}), "Ann", 0);
  while (session.game().career().score() <= 2000 && !session.world().over())
    session.step(pilot::fly(session.world(), solo::kPlayer, pilot::Skill::Ace));
  const Preferences preferences;
  SoloView view(session, preferences, {.high_scores = solo::HighScores()});
  const auto after_typing = [&](std::u32string_view keys) {
    for (const char32_t each : keys) view.on_key({.key = each}, {});
    return all_text(view.draw(kDefaultSize, {}));
  };
  EXPECT_THAT(after_typing(U"q"), HasSubstr("A high score!"));
  EXPECT_THAT(after_typing(U"qx\x7f"
                           U"edz\r"),
              HasSubstr("10 QED"));
  EXPECT_EQ(view.high_score().value().score, session.game().career().score());
  after_typing(U"q");
  EXPECT_TRUE(view.done());
}

}  // namespace
}  // namespace sortie::terminal
