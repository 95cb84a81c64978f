#include "wire/framing.h"

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace sortie::wire {
namespace {

using namespace std::string_literals;

v1::Envelope message_with(std::size_t bytes) {
  v1::Envelope message;
  message.mutable_recording_part()->set_data(std::string(bytes, 'x'));
  return message;
}

std::string piece_frame(std::uint32_t index, std::uint64_t total, const std::string& data) {
  v1::Envelope message;
  message.mutable_piece()->set_index(index);
  message.mutable_piece()->set_total_bytes(total);
  message.mutable_piece()->set_data(data);
  return encode(message);
}

v1::Error::Code refusal_of(const std::string& bytes, std::size_t max_total_bytes = 100) {
  Decoder decoder(max_total_bytes);
  decoder.feed(bytes);
  try {
    for (v1::Envelope message; decoder.next(message);) {
    }
  } catch (const ProtocolError& error) {
    return error.code();
  }
  return v1::Error::CODE_UNSPECIFIED;
}

TEST(Framing, AHelloIsTheBytesThatTheManualShows) {
  v1::Envelope message;
  message.mutable_hello()->set_match("duel");
  message.mutable_hello()->set_protocol_version(1);
  message.mutable_hello()->set_role(v1::ROLE_PLAYER);
  EXPECT_EQ(encode(message), "\x0c\x0a\x0a\x0a\x04"s + "duel" + "\x10\x01\x18\x01");
}

RC_GTEST_PROP(Framing, MessagesOfAnySizeComeThroughHoweverTheStreamIsSplit, ()) {
  const auto sizes = *rc::gen::container<std::vector<std::size_t>>(
      3, rc::gen::element<std::size_t>(0, 1, 120, 130, 16'380, 65'527, 65'528, 200'000));
  std::string stream;
  for (const std::size_t size : sizes) stream += encode(message_with(size));

  Decoder decoder(kMaxDownloadBytes);
  std::vector<std::size_t> got;
  const auto step = *rc::gen::element<std::size_t>(61, 4096, 1'000'000);
  for (std::size_t start = 0; start < stream.size(); start += step) {
    decoder.feed(std::string_view(stream).substr(start, step));
    for (v1::Envelope message; decoder.next(message);) got.push_back(message.recording_part().data().size());
  }
  RC_ASSERT(got == sizes);
}

TEST(Framing, TheLargestFrameIsTakenAndALargerIsRefusedFromItsLengthAlone) {
  const v1::Envelope largest = message_with(65'527);
  ASSERT_EQ(largest.ByteSizeLong(), kMaxFrameBytes);
  EXPECT_EQ(refusal_of(encode(largest), 0), v1::Error::CODE_UNSPECIFIED);
  EXPECT_EQ(refusal_of("\x81\x80\x04"), v1::Error::TOO_LARGE);
}

TEST(Framing, WhatIsNoEnvelopeIsMalformed) {
  EXPECT_EQ(refusal_of("\x01\xff"), v1::Error::MALFORMED);
  EXPECT_EQ(refusal_of("\x80\x80\x80\x80\x80"), v1::Error::MALFORMED);
  EXPECT_EQ(refusal_of("\x05\x0a\x03\x0a\x01\xff"), v1::Error::MALFORMED);  // A name that is not UTF-8.
}

TEST(Framing, PiecesMustBeAllowedInOrderAndWithinTheirDeclaredTotal) {
  EXPECT_EQ(refusal_of(piece_frame(0, 4, "ab"), 0), v1::Error::OUT_OF_TURN);
  EXPECT_EQ(refusal_of(piece_frame(0, 101, "ab")), v1::Error::TOO_LARGE);
  EXPECT_EQ(refusal_of(piece_frame(1, 4, "ab")), v1::Error::MALFORMED);
  EXPECT_EQ(refusal_of(piece_frame(0, 4, "")), v1::Error::MALFORMED);
  EXPECT_EQ(refusal_of(piece_frame(0, 4, "ab") + piece_frame(1, 4, "cde")), v1::Error::MALFORMED);
  EXPECT_EQ(refusal_of(piece_frame(0, 4, "ab") + piece_frame(1, 5, "c")), v1::Error::MALFORMED);
}

}  // namespace
}  // namespace sortie::wire
