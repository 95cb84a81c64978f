#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "client-cli/terminal/keys/bindings.h"
#include "client-cli/terminal/keys/controls.h"

namespace sortie::terminal {
namespace {

using namespace std::chrono_literals;
using namespace sim::input;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

KeyDecoder kitty() {
  KeyDecoder decoder;
  decoder.decode("\x1b[?27u");
  return decoder;
}

TEST(KeyDecoder, ReadsCharactersAndArrowsInBothCursorModes) {
  EXPECT_THAT(KeyDecoder().decode("xé\x1b[A\x1bOD\x1b[6~\r"),
              ElementsAre(KeyEvent{U'x'}, KeyEvent{U'é'}, KeyEvent{key::kUp}, KeyEvent{key::kLeft},
                          KeyEvent{key::kPageDown}, KeyEvent{key::kEnter}));
}

TEST(KeyDecoder, ALoneEscapeIsTheKeyOnceNothingFollows) {
  KeyDecoder decoder;
  EXPECT_THAT(decoder.decode("\x1b"), IsEmpty());
  EXPECT_THAT(decoder.flush(), ElementsAre(KeyEvent{key::kEscape}));
}

TEST(KeyDecoder, ASequenceThatStallsHalfWayIsNotReadAsKeys) {
  KeyDecoder decoder;
  EXPECT_THAT(decoder.decode("\x1b["), IsEmpty());
  EXPECT_THAT(decoder.flush(), IsEmpty());
  EXPECT_THAT(decoder.decode("B"), ElementsAre(KeyEvent{key::kDown}));
  EXPECT_THAT(decoder.decode("\x1b[1\x03"), ElementsAre(KeyEvent{key::kInterrupt}));
}

TEST(KeyDecoder, KittyReportsPressesRepeatsAndReleases) {
  EXPECT_THAT(kitty().decode("\x1b[97u\x1b[97;1:2u\x1b[97;1:3u\x1b[A\x1b[1;1:3A"),
              ElementsAre(KeyEvent{U'a', KeyState::Press}, KeyEvent{U'a', KeyState::Repeat},
                          KeyEvent{U'a', KeyState::Release}, KeyEvent{key::kUp, KeyState::Press},
                          KeyEvent{key::kUp, KeyState::Release}));
}

TEST(KeyDecoder, KittyGivesShiftedTextAndControlKeysWhateverTheLocks) {
  EXPECT_THAT(kitty().decode("\x1b[57441;2u\x1b[47;2;63u\x1b[99;197u\x1b[120;129u"),
              ElementsAre(KeyEvent{U'?', KeyState::Press, U'/'},
                          KeyEvent{key::kInterrupt, KeyState::Press, U'c'}, KeyEvent{U'x', KeyState::Press}));
}

TEST(KeyDecoder, OnAnotherAlphabetAKeyTypesItsLetterAndActsByItsPlace) {
  const std::vector<KeyEvent> events = kitty().decode("\x1b[1089::99;5u\x1b[1095::120;;1095u\x1b[99::105;5u");
  ASSERT_THAT(events, ElementsAre(KeyEvent{key::kInterrupt, KeyState::Press, U'c'},
                                  KeyEvent{U'ч', KeyState::Press, U'x'},
                                  KeyEvent{key::kInterrupt, KeyState::Press, U'c'}));
  EXPECT_EQ(Bindings().action_of(events[1], Activity::Flying), Action::ThrottleUp);
}

TEST(KeyDecoder, KittyTextMayHaveSeveralCharacters) {
  EXPECT_THAT(kitty().decode("\x1b[0;;20320:22909u\x1b[0;;233u"),
              ElementsAre(KeyEvent{U'你'}, KeyEvent{U'好'}, KeyEvent{U'é'}));
}

TEST(KeyDecoder, KittysKeypadIsTheKeysThatItShows) {
  EXPECT_THAT(kitty().decode("\x1b[57419u\x1b[57414u\x1b[57424u\x1b[57410;1:3u\x1b[57399;129;48u"),
              ElementsAre(KeyEvent{key::kUp, KeyState::Press}, KeyEvent{key::kEnter, KeyState::Press},
                          KeyEvent{key::kEnd, KeyState::Press}, KeyEvent{U'/', KeyState::Release},
                          KeyEvent{U'0', KeyState::Press}));
}

TEST(KeyDecoder, TheLinuxConsolesFunctionKeysAreNoLetters) {
  EXPECT_THAT(KeyDecoder().decode("\x1b[[A\x1b[[B\x1b[[Ex"), ElementsAre(KeyEvent{U'x'}));
}

RC_GTEST_PROP(KeyDecoder, HowTheBytesAreSplitMakesNoDifference, ()) {
  const auto pieces = *rc::gen::container<std::vector<std::string>>(
      rc::gen::element<std::string>("x", "é", "界", "\x1b[A", "\x1bOB", "\x1b[97;1:3u", "\x1b[?27u", "\x1b[O",
                                    "\xff", "\x1b[[B", "\x1b[99999999999999u"));
  std::string bytes;
  for (const std::string& piece : pieces) bytes += piece;
  KeyDecoder decoder;
  std::vector<KeyEvent> events;
  for (const char byte : bytes) std::ranges::copy(decoder.decode({&byte, 1}), std::back_inserter(events));
  RC_ASSERT((events == KeyDecoder().decode(bytes)));
}

TEST(Bindings, SopwithsKeysAndTheArrowsFlyInEitherCase) {
  const Bindings bindings;
  const std::vector<std::pair<char32_t, Action>> expected{
      {U',', Action::PullUp},     {U'/', Action::PushDown},     {U'.', Action::Flip},
      {U'X', Action::ThrottleUp}, {U'z', Action::ThrottleDown}, {U' ', Action::Gun},
      {U'b', Action::Bomb},       {U'v', Action::Missile},      {U'c', Action::Flare},
      {U'h', Action::Home},       {key::kUp, Action::PullUp},   {key::kDown, Action::PushDown}};
  for (const auto& [pressed, action] : expected)
    EXPECT_EQ(bindings.action_of(pressed, Activity::Flying), action);
  EXPECT_EQ(bindings.action_of(U' ', Activity::Replaying), Action::Pause);
  EXPECT_EQ(bindings.action_of(U' ', Activity::Watching), std::nullopt);
}

TEST(Bindings, EveryActionIsInItsPlaceAndHasAKey) {
  int index = 0;
  for (const ActionInfo& info : all_actions()) {
    EXPECT_EQ(info.action, static_cast<Action>(index++));
    EXPECT_EQ(Bindings().keys_of(info.action), info.default_keys);
  }
}

TEST(Bindings, NewKeysReplaceTheOldAndLeaveOnlyTheActionsThatClash) {
  Bindings bindings;
  bindings.bind_all("\xef\xbb\xbf# mine\r\n\r\nBOMB = Space =\r\n", "keys");
  EXPECT_EQ(bindings.action_of(U' ', Activity::Flying), Action::Bomb);
  EXPECT_EQ(bindings.action_of(U'=', Activity::Flying), Action::Bomb);
  EXPECT_EQ(bindings.action_of(U'b', Activity::Flying), std::nullopt);
  EXPECT_EQ(bindings.action_of(U' ', Activity::Replaying), Action::Pause);
}

TEST(Bindings, AMistakeIsNamedWithItsLine) {
  const auto fails_with = [](std::string_view text, std::string_view message) {
    EXPECT_THAT([&] { Bindings().bind_all(text, "keys"); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(std::string(message))));
  };
  fails_with("\nbom = k", R"(keys:2: unknown action "bom" (did you mean "bomb"?))");
  fails_with("gun = spcae", R"(unknown key "spcae")");
  fails_with("gun k", "ACTION=KEY");
}

class ControlsTest : public testing::Test {
 protected:
  client::Keys keys;
  Controls controls{keys};
  wire::Time start;
};

TEST_F(ControlsTest, WithReleasesAKeyActsUntilItIsLetGo) {
  controls.press({U',', KeyState::Press}, kPullUp, start);
  controls.press({key::kUp, KeyState::Press}, kPullUp, start);
  EXPECT_EQ(keys.take(), kPullUp);
  controls.release({U',', KeyState::Release});
  EXPECT_EQ(keys.take(), kPullUp);
  controls.release({key::kUp, KeyState::Release});
  EXPECT_EQ(keys.take(), 0);
}

TEST_F(ControlsTest, ATapShorterThanATickCounts) {
  controls.press({U'b', KeyState::Press}, kBomb, start);
  controls.release({U'b', KeyState::Release});
  EXPECT_EQ(keys.take(), kBomb);
  EXPECT_EQ(keys.take(), 0);
}

TEST_F(ControlsTest, WithoutReleasesAKeyIsOneStepButTheGunFiresABurst) {
  controls.press({U' '}, kGun, start);
  controls.press({U','}, kPullUp, start);
  EXPECT_EQ(keys.take(), kGun | kPullUp);
  controls.advance(start + kGunBurst - 1ms);
  EXPECT_EQ(keys.take(), kGun);
  controls.advance(start + kGunBurst);
  EXPECT_EQ(keys.take(), 0);
}

TEST_F(ControlsTest, FourThrottlePressesInATickAreFourStepsButATurnThatRepeatsIsOne) {
  for (const sim::Input control : {kThrottleUp, kPullUp})
    for (int press = 0; press < 4; ++press) controls.press({control}, control, start + press * 20ms);
  EXPECT_THAT((std::vector{keys.take(), keys.take(), keys.take(), keys.take(), keys.take()}),
              ElementsAre(kThrottleUp | kPullUp, kThrottleUp, kThrottleUp, kThrottleUp, 0));
}

TEST_F(ControlsTest, AFlipKeyThatRepeatsFlipsOnce) {
  for (const auto& [first, later] :
       {std::pair{KeyState::Typed, KeyState::Typed}, {KeyState::Press, KeyState::Repeat}}) {
    start += 10s;
    int flips = 0;
    for (int repeat = 0; repeat < 20; ++repeat) {
      controls.press({U'.', repeat == 0 ? first : later}, kFlip, start + repeat * 33ms);
      flips += sim::pressed(keys.take(), kFlip) ? 1 : 0;
    }
    EXPECT_EQ(flips, 1);
  }
}

TEST_F(ControlsTest, HomeStaysOnThroughFiringUntilThePlayerSteers) {
  controls.press({U'h'}, kHome, start);
  controls.press({U'b'}, kBomb, start);
  keys.take();
  EXPECT_EQ(keys.take(), kHome);
  controls.press({U','}, kPullUp, start);
  EXPECT_EQ(keys.take(), kPullUp);
}

TEST_F(ControlsTest, LosingTheFocusLetsGo) {
  controls.press({U' ', KeyState::Press}, kGun, start);
  keys.take();
  controls.release_all();
  EXPECT_EQ(keys.take(), 0);
}

}  // namespace
}  // namespace sortie::terminal
