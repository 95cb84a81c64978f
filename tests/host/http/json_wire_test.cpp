// Frames to JSON, and back.
#include "host/http/json_wire.h"

#include <gmock/gmock.h>

namespace sortie::host {
namespace {

v1::Error::Code refusal_of(WebSocketReader reader, std::string_view json) {
  try {
    reader.frames_of(json);
  } catch (const wire::ProtocolError& error) {
    return error.code();
  }
  return v1::Error::CODE_UNSPECIFIED;
}

TEST(JsonWire, AMessageBecomesTheFramesThatTcpWouldCarryAndUnknownFieldsAreLeftOut) {
  v1::Envelope message;
  message.mutable_control()->set_tick(7);
  message.mutable_control()->set_keys(v1::KEY_GUN);
  EXPECT_EQ(WebSocketReader("m").frames_of(R"({"control":{"tick":7,"keys":32,"newer":[1]}})"),
            wire::encode(message));
}

TEST(JsonWire, UnknownEnumNamesAreNamedInANoticeAndUnknownFieldsAreNot) {
  const auto notice_for = [](std::string_view json) {
    WebSocketReader reader("m");
    reader.frames_of(json);
    return reader.take_notice().value_or(v1::Envelope()).notice().text();
  };
  EXPECT_EQ(notice_for(R"({"newer":1,"create_match":{"playlist":[{"pacing":"LOCKSTEP"}]}})"),
            R"(Ignored: unknown Pacing "LOCKSTEP" in pacing (did you mean "PACING_LOCKSTEP"?).)");
  EXPECT_THAT(notice_for(R"({"hello":{"match":"m","subscription":{"eventTypes":["KILL",1,"\u001b"]}}})"),
              testing::AllOf(testing::HasSubstr(R"("KILL" in eventTypes)"), testing::HasSubstr("x1b")));
  EXPECT_EQ(notice_for(R"({"createMatch":{"newer":"LOCKSTEP","pacing":"PACING_LOCKSTEP"}})"), "");
}

TEST(JsonWire, WhatIsNoEnvelopeIsMalformed) {
  for (const char* json : {"", "{", "[]", R"({"control":{"tick":"soon"}})", R"({"ping":{},"leave":{}})"})
    EXPECT_EQ(refusal_of(WebSocketReader("m"), json), v1::Error::MALFORMED) << json;
}

TEST(JsonWire, TheHelloMustNameTheMatchThatTheUrlDoes) {
  EXPECT_EQ(refusal_of(WebSocketReader("m"), R"({"hello":{"match":"m"}})"), v1::Error::CODE_UNSPECIFIED);
  EXPECT_EQ(refusal_of(WebSocketReader("m"), R"({"hello":{"match":"M"}})"), v1::Error::INVALID);
}

TEST(BinaryWire, FramesPassUnchangedHoweverTheyAreSplitOnceTheHelloNamesTheMatchThatTheUrlDoes) {
  v1::Envelope hello;
  hello.mutable_hello()->set_match("m");
  const std::string stream = wire::encode(hello) + "and whatever follows";
  WebSocketReader reader("m");
  std::string passed;
  for (const char& byte : stream) passed += reader.frames_of_binary({&byte, 1});
  EXPECT_EQ(passed, stream);
  EXPECT_THROW(WebSocketReader("M").frames_of_binary(stream), wire::ProtocolError);
}

TEST(JsonWire, OnlyOneWhoCameAsAVisitorMaySendMoreThanAFrame) {
  constexpr std::string_view kVisitor = R"({"hello":{"match":"m","role":"ROLE_VISITOR"}})";
  WebSocketReader visitor("m");
  EXPECT_EQ(visitor.max_bytes(), wire::kMaxFrameBytes);
  visitor.frames_of(kVisitor);
  EXPECT_GT(visitor.max_bytes(), (std::size_t{2} << 20) / 3 * 4);

  WebSocketReader player("m");
  player.frames_of(R"({"hello":{"match":"m","role":"ROLE_PLAYER"}})");
  player.frames_of(kVisitor);
  EXPECT_EQ(player.max_bytes(), wire::kMaxFrameBytes);
}

TEST(JsonWire, EachMessageLeavesWholeThoughItCameInPieces) {
  const std::string text(3 * wire::kMaxFrameBytes, 'a');
  v1::Envelope large;
  large.mutable_notice()->set_text(text);
  v1::Envelope small;
  small.mutable_pong()->set_stamp(5);
  EXPECT_THAT(json_of(std::make_shared<const std::string>(wire::encode(large) + wire::encode(small))),
              testing::ElementsAre(R"({"notice":{"text":")" + text + R"("}})", R"({"pong":{"stamp":"5"}})"));
}

// Each of these is freed before the next is made, and may well be given its address.
TEST(JsonWire, ATranslationIsNeverTakenForAnothers) {
  for (const std::string stamp : {"1", "2", "3"}) {
    v1::Envelope message;
    message.mutable_pong()->set_stamp(std::stoi(stamp));
    EXPECT_THAT(json_of(wire::frames_of(message)),
                testing::ElementsAre(R"({"pong":{"stamp":")" + stamp + R"("}})"));
  }
}

TEST(JsonWire, FramesThatWereWrittenOverAreTranslatedAgain) {
  const auto frames = std::make_shared<std::string>();
  for (const std::string stamp : {"1", "2"}) {
    v1::Envelope message;
    message.mutable_pong()->set_stamp(std::stoi(stamp));
    *frames = wire::encode(message);
    EXPECT_THAT(json_of(frames), testing::ElementsAre(R"({"pong":{"stamp":")" + stamp + R"("}})"));
  }
}

}  // namespace
}  // namespace sortie::host
