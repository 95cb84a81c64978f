// Messages to bytes and back. A frame is a varint length and an Envelope; an Envelope too large for one frame
// travels as numbered pieces.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "sortie/v1/wire.pb.h"
#include "wire/protocol.h"

namespace sortie::wire {

// Something that the other end must be told it did wrong, or cannot have.
class ProtocolError : public std::runtime_error {
 public:
  ProtocolError(v1::Error::Code code, const std::string& cause) : std::runtime_error(cause), code_(code) {}

  [[nodiscard]] v1::Error::Code code() const { return code_; }
  [[nodiscard]] v1::Envelope envelope() const;

 private:
  v1::Error::Code code_;
};

constexpr v1::Pacing encode(Pacing pacing) {
  return pacing == Pacing::Lockstep ? v1::PACING_LOCKSTEP : v1::PACING_REALTIME;
}

// The hello must have its role. Only a visitor has a use for the admin token, so no other shows it.
void encode(const Credentials& credentials, v1::Hello& out);

// The name of the field that is set, such as "hello".
std::string body_name(const v1::Envelope& message);

// One frame, or as many as it takes.
std::string encode(const v1::Envelope& message);
// The same, added to the end of `out`.
void encode(const v1::Envelope& message, std::string& out);

// Finds the messages in a stream of bytes, however it was split.
class Decoder {
 public:
  // The largest message that may come in pieces; with 0, none may.
  explicit Decoder(std::size_t max_total_bytes = 0) : max_total_bytes_(max_total_bytes) {}
  void allow_pieces(std::size_t max_total_bytes) { max_total_bytes_ = max_total_bytes; }

  void feed(std::string_view bytes);

  // Replaces `message` with the next one, or returns false if it has not all come. Throws ProtocolError,
  // after which the stream is lost.
  bool next(v1::Envelope& message);
  // Whether it holds the first pieces of a message.
  [[nodiscard]] bool has_pieces() const { return next_piece_ > 0; }

 private:
  bool next_frame(v1::Envelope& message);
  // True once the last piece is in.
  bool add_piece(const v1::Piece& piece);

  std::size_t max_total_bytes_;
  std::string buffer_;
  std::size_t consumed_ = 0;

  std::string pieces_;
  std::uint32_t next_piece_ = 0;
  std::uint64_t declared_bytes_ = 0;
};

}  // namespace sortie::wire
