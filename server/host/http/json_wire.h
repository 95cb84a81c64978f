// Translates between the frames that the server reads and writes, and the protobuf JSON that a WebSocket
// carries.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wire/link.h"

namespace sortie::host {

std::string to_json(const google::protobuf::Message& message);

// One for each message. What a match sends to all its clients is translated once. Valid until this thread's
// next call.
const std::vector<std::string>& json_of(const wire::Frames& frames);

// One client's messages.
class WebSocketReader {
 public:
  // `match` is the one that the WebSocket's URL names, by which a proxy has chosen this server.
  explicit WebSocketReader(std::string match) : match_(std::move(match)) {}

  // Throws wire::ProtocolError.
  std::string frames_of(std::string_view json);
  // For the client, if that message had enum names that are not known, and so were left out.
  std::optional<v1::Envelope> take_notice() { return std::exchange(notice_, std::nullopt); }
  // A binary WebSocket carries the frames themselves, split anywhere. Throws wire::ProtocolError.
  std::string frames_of_binary(std::string_view bytes);
  // For the next message in JSON. As over TCP, only a visitor may send more than a frame.
  [[nodiscard]] std::size_t max_bytes() const;

 private:
  void check_first(const v1::Envelope& message);

  std::string match_;
  std::string start_;  // Of a binary stream, until its first message is whole.
  std::optional<v1::Envelope> notice_;
  bool has_hello_ = false;
  bool visitor_ = false;
};

}  // namespace sortie::host
