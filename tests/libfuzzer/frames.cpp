// A client's bytes: framing, pieces, the hello and the request to create a match.
#include <vector>

#include "match/hello.h"
#include "match/request.h"
#include "mission/load.h"
#include "targets.h"

namespace sortie::libfuzzer {
namespace {

// Ends with the error, if there is one.
std::vector<v1::Envelope> decode_in_steps(std::string_view bytes, std::size_t step) {
  std::vector<v1::Envelope> messages;
  wire::Decoder decoder(wire::kMaxFrameBytes);
  try {
    for (std::size_t offset = 0; offset < bytes.size(); offset += step) {
      decoder.feed(bytes.substr(offset, step));
      for (v1::Envelope message; decoder.next(message);) messages.push_back(message);
    }
  } catch (const wire::ProtocolError& error) {
    messages.push_back(error.envelope());
  }
  return messages;
}

void examine(const v1::Envelope& message) {
  static const match::Settings kDefaults =
      match::make_settings({}, mission::load_builtin("dogfight").mission);
  try {
    std::vector<std::string> warnings;
    if (message.has_create_match())
      match::apply_request(match::decode_request(message.create_match(), warnings), kDefaults);
    match::check_hello(message);
  } catch (const wire::ProtocolError& error) {
    expect(decode_in_steps(wire::encode(error.envelope()), 4096).at(0).error().code() == error.code(),
           "a client can read its refusal");
  }
}

}  // namespace

void frames(std::string_view input) {
  const std::vector<v1::Envelope> whole = decode_in_steps(input, input.size());
  const std::vector<v1::Envelope> split = decode_in_steps(input, 1 + input.size() % 7);
  expect(std::ranges::equal(whole, split, {}, &v1::Envelope::ByteSizeLong, &v1::Envelope::ByteSizeLong),
         "a stream reads the same however it is split");
  for (const v1::Envelope& message : whole) examine(message);
}

}  // namespace sortie::libfuzzer
