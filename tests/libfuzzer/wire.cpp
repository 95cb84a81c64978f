// What a client sends before it is in a match: frames over TCP, messages over a WebSocket, and the request to
// create a match.
#include <algorithm>
#include <vector>

#include "host/http/json_wire.h"
#include "match/hello.h"
#include "match/request.h"
#include "mutate_message.h"
#include "mutate_text.h"
#include "target.h"
#include "wire/framing.h"

namespace sortie::libfuzzer {
namespace {

struct Stream {
  std::vector<v1::Envelope> messages;
  v1::Error::Code error = v1::Error::CODE_UNSPECIFIED;
};

Stream decode_in_steps(std::string_view bytes, std::size_t step) {
  Stream stream;
  wire::Decoder decoder(wire::kMaxFrameBytes);
  try {
    for (std::size_t offset = 0; offset < bytes.size(); offset += step) {
      decoder.feed(bytes.substr(offset, step));
      for (v1::Envelope message; decoder.next(message);) stream.messages.push_back(std::move(message));
    }
  } catch (const wire::ProtocolError& error) {
    stream.error = error.code();
  }
  return stream;
}

Stream decode_whole(std::string_view bytes) { return decode_in_steps(bytes, bytes.size()); }

// Says whether `read` accepts what it reads.
bool accepts(auto read) {
  try {
    read();
    return true;
  } catch (const wire::ProtocolError& error) {
    expect(decode_whole(wire::encode(error.envelope())).messages.at(0).error().code() == error.code(),
           "a client can read its refusal");
    return false;
  }
}

bool run_frames(std::string_view input) {
  const Stream whole = decode_whole(input);
  const Stream split = decode_in_steps(input, 1 + input.size() % 29);
  expect(whole.error == split.error &&
             std::ranges::equal(whole.messages, split.messages, {}, &v1::Envelope::ByteSizeLong,
                                &v1::Envelope::ByteSizeLong),
         "a stream reads the same however it is split");
  return !whole.messages.empty() && accepts([&] { match::check_hello(whole.messages.front()); });
}

std::string mutate_frames(std::string_view input, Mutator& mutator) {
  wire::Decoder decoder;
  decoder.feed(input);
  v1::Envelope message;
  try {
    if (mutator.one_in(2) || !decoder.next(message)) return {};
  } catch (const wire::ProtocolError&) {
    return {};
  }
  const std::string_view rest = input.substr(std::min(wire::encode(message).size(), input.size()));
  mutate_message(message, mutator);
  return wire::encode(message).append(rest);
}

// Each message alone, after the first, and in two pieces.
Seeds frame_seeds() {
  const std::vector<v1::Envelope> messages = seed_messages<v1::Envelope>("frames");
  Seeds seeds;
  for (const v1::Envelope& message : messages) {
    seeds.push_back(wire::encode(message));
    seeds.push_back(wire::encode(messages.front()) + wire::encode(message));
    const std::string bytes = message.SerializeAsString();
    std::string& pieces = seeds.emplace_back();
    for (const int index : {0, 1}) {
      v1::Envelope carrier;
      carrier.mutable_piece()->set_index(index);
      carrier.mutable_piece()->set_total_bytes(bytes.size());
      carrier.mutable_piece()->set_data(index == 0 ? bytes.substr(0, 1) : bytes.substr(1));
      wire::encode(carrier, pieces);
    }
  }
  return seeds;
}

// The input has a message to a line. They are binary unless it starts with a brace.
bool run_websocket(std::string_view input) {
  return accepts([&] {
    host::WebSocketReader reader("m");
    const bool is_json = input.starts_with('{');
    std::string frames;
    while (!input.empty()) {
      const std::string_view line = input.substr(0, std::min(input.find('\n'), input.size() - 1) + 1);
      input.remove_prefix(line.size());
      if (line.size() > reader.max_bytes()) break;
      frames += is_json ? reader.frames_of(line) : reader.frames_of_binary(line);
    }
    const Stream stream = decode_whole(frames);
    if (!stream.messages.empty()) match::check_hello(stream.messages.front());
  });
}

std::string mutate_websocket(std::string_view input, Mutator& mutator) {
  return input.starts_with('{') ? mutate_json(input, mutator) : mutate_frames(input, mutator);
}

Seeds websocket_seeds() {
  const std::vector<v1::Envelope> messages = seed_messages<v1::Envelope>("frames");
  Seeds seeds{wire::encode(messages.front()) + wire::encode(messages.back())};
  for (const v1::Envelope& message : messages) {
    seeds.push_back(host::to_json(message));
    seeds.push_back(host::to_json(messages.front()) + '\n' + host::to_json(message));
  }
  return seeds;
}

bool run_request(std::string_view input) {
  static const match::Settings kDefaults = match::make_settings({}, stripped(airfield()));
  v1::CreateMatch message;
  std::vector<std::string> warnings;
  return codec::parse(input, message) &&
         accepts([&] { match::apply_request(match::decode_request(message, warnings), kDefaults); });
}

Seeds request_seeds() { return serialized(seed_messages<v1::CreateMatch>("request")); }

}  // namespace

std::vector<Target> wire_targets() {
  return {{"frames", run_frames, mutate_frames, frame_seeds, protobuf_dictionary},
          {"websocket", run_websocket, mutate_websocket, websocket_seeds, protobuf_json_dictionary},
          {"request", run_request, mutate_as<v1::CreateMatch>, request_seeds, protobuf_dictionary}};
}

}  // namespace sortie::libfuzzer
