#include "host/http/json_wire.h"

#include <stdexcept>

#include <google/protobuf/util/json_util.h>

#include "host/config/limits.h"
#include "host/http/enum_names.h"
#include "text/text.h"

namespace sortie::host {

std::string to_json(const google::protobuf::Message& message) {
  std::string json;
  if (const auto status = google::protobuf::util::MessageToJsonString(message, &json); !status.ok())
    throw std::runtime_error("a message cannot be written as JSON: " + status.ToString());
  return json;
}

const std::vector<std::string>& json_of(const wire::Frames& frames) {
  // A match sends to one client after another on one thread, so the last translation is the one to keep.
  // It is known by its bytes, since a match writes the next tick into the same memory.
  thread_local std::string translated;
  thread_local std::vector<std::string> messages;
  if (translated == *frames) return messages;
  translated.clear();
  messages.clear();
  wire::Decoder decoder(wire::kMaxDownloadBytes);
  decoder.feed(*frames);
  for (v1::Envelope message; decoder.next(message);) messages.push_back(to_json(message));
  translated = *frames;
  return messages;
}

std::string WebSocketReader::frames_of(std::string_view json) {
  v1::Envelope message;
  const auto parse = [&](bool ignore_unknown) {
    google::protobuf::util::JsonParseOptions options;
    options.ignore_unknown_fields = ignore_unknown;
    return google::protobuf::util::JsonStringToMessage({json.data(), json.size()}, &message, options);
  };
  if (!parse(false).ok()) {
    // What is unknown is left out, as by the binary parser, so that a newer client can connect.
    if (const auto status = parse(true); !status.ok()) {
      throw wire::ProtocolError(v1::Error::MALFORMED, "a message is not an Envelope in JSON: " +
                                                          text::quote(status.message().as_string()));
    }
    if (std::string words = describe_unknown_enum_names(json, *v1::Envelope::descriptor()); !words.empty())
      notice_.emplace().mutable_notice()->set_text(std::move(words));
  }
  if (!has_hello_) check_first(message);
  return wire::encode(message);
}

std::string WebSocketReader::frames_of_binary(std::string_view bytes) {
  if (has_hello_) return std::string(bytes);
  start_ += bytes;
  wire::Decoder decoder;
  decoder.feed(start_);
  v1::Envelope message;
  if (!decoder.next(message)) return "";
  check_first(message);
  return std::exchange(start_, {});
}

void WebSocketReader::check_first(const v1::Envelope& message) {
  has_hello_ = true;
  if (!message.has_hello()) return;
  if (message.hello().match() != match_) {
    throw wire::ProtocolError(v1::Error::INVALID, "the hello names the match " +
                                                      text::quote(message.hello().match()) +
                                                      ", but the URL names " + text::quote(match_));
  }
  visitor_ = message.hello().role() == v1::ROLE_VISITOR;
}

std::size_t WebSocketReader::max_bytes() const {
  // Bytes are in base64. JSON is slow to read, so an operator cannot raise this limit.
  return wire::kMaxFrameBytes + (visitor_ ? ServerLimits{}.upload_bytes / 3 * 4 : 0);
}

}  // namespace sortie::host
