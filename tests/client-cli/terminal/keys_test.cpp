#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "client-cli/terminal/keys/bindings.h"
#include "client-cli/terminal/keys/stick.h"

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
  EXPECT_THAT(decoder.give_up_waiting(), ElementsAre(KeyEvent{key::kEscape}));
}

TEST(KeyDecoder, ASequenceThatStallsHalfWayIsNotReadAsKeys) {
  KeyDecoder decoder;
  EXPECT_THAT(decoder.decode("\x1b["), IsEmpty());
  EXPECT_THAT(decoder.give_up_waiting(), IsEmpty());
  EXPECT_THAT(decoder.decode("B"), ElementsAre(KeyEvent{key::kDown}));
  EXPECT_THAT(decoder.decode("\x1b[1\x03"), ElementsAre(KeyEvent{key::kInterrupt}));
}

TEST(KeyDecoder, KittyReportsPressesRepeatsAndReleases) {
  EXPECT_THAT(kitty().decode("\x1b[97u\x1b[97;1:2u\x1b[97;1:3u\x1b[A\x1b[1;1:3A"),
              ElementsAre(KeyEvent{U'a', Stroke::Press}, KeyEvent{U'a', Stroke::Repeat},
                          KeyEvent{U'a', Stroke::Release}, KeyEvent{key::kUp, Stroke::Press},
                          KeyEvent{key::kUp, Stroke::Release}));
}

TEST(KeyDecoder, KittyGivesShiftedTextAndControlKeysWhateverTheLocks) {
  EXPECT_THAT(kitty().decode("\x1b[57441;2u\x1b[47;2;63u\x1b[99;197u\x1b[120;129u"),
              ElementsAre(KeyEvent{U'?', Stroke::Press, U'/'}, KeyEvent{key::kInterrupt, Stroke::Press, U'c'},
                          KeyEvent{U'x', Stroke::Press}));
}

RC_GTEST_PROP(KeyDecoder, HowTheBytesAreSplitMakesNoDifference, ()) {
  const auto pieces = *rc::gen::container<std::vector<std::string>>(
      rc::gen::element<std::string>("x", "é", "界", "\x1b[A", "\x1bOB", "\x1b[97;1:3u", "\x1b[?27u", "\x1b[O",
                                    "\xff", "\x1b[99999999999999u"));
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

class StickTest : public testing::Test {
 protected:
  client::Keys keys;
  Stick stick{keys};
  wire::Time start;
};

TEST_F(StickTest, WithReleasesAKeyActsUntilItIsLetGo) {
  stick.press({U',', Stroke::Press}, kPullUp, start);
  stick.press({key::kUp, Stroke::Press}, kPullUp, start);
  EXPECT_EQ(keys.take(), kPullUp);
  stick.release({U',', Stroke::Release});
  EXPECT_EQ(keys.take(), kPullUp);
  stick.release({key::kUp, Stroke::Release});
  EXPECT_EQ(keys.take(), 0);
}

TEST_F(StickTest, ATapShorterThanATickCounts) {
  stick.press({U'b', Stroke::Press}, kBomb, start);
  stick.release({U'b', Stroke::Release});
  EXPECT_EQ(keys.take(), kBomb);
  EXPECT_EQ(keys.take(), 0);
}

TEST_F(StickTest, WithoutReleasesAKeyIsOneStepButTheGunFiresABurst) {
  stick.press({U' '}, kGun, start);
  stick.press({U','}, kPullUp, start);
  EXPECT_EQ(keys.take(), kGun | kPullUp);
  stick.advance(start + kGunBurst - 1ms);
  EXPECT_EQ(keys.take(), kGun);
  stick.advance(start + kGunBurst);
  EXPECT_EQ(keys.take(), 0);
}

TEST_F(StickTest, AFlipKeyThatRepeatsFlipsOnce) {
  for (const auto& [first, later] :
       {std::pair{Stroke::Typed, Stroke::Typed}, {Stroke::Press, Stroke::Repeat}}) {
    start += 10s;
    int flips = 0;
    for (int repeat = 0; repeat < 20; ++repeat) {
      stick.press({U'.', repeat == 0 ? first : later}, kFlip, start + repeat * 33ms);
      flips += sim::pressed(keys.take(), kFlip) ? 1 : 0;
    }
    EXPECT_EQ(flips, 1);
  }
}

TEST_F(StickTest, HomeStaysOnThroughFiringUntilThePlayerSteers) {
  stick.press({U'h'}, kHome, start);
  stick.press({U'b'}, kBomb, start);
  keys.take();
  EXPECT_EQ(keys.take(), kHome);
  stick.press({U','}, kPullUp, start);
  EXPECT_EQ(keys.take(), kPullUp);
}

TEST_F(StickTest, LosingTheFocusLetsGo) {
  stick.press({U' ', Stroke::Press}, kGun, start);
  keys.take();
  stick.let_go();
  EXPECT_EQ(keys.take(), 0);
}

}  // namespace
}  // namespace sortie::terminal
