// Changes one field of any protobuf message, at any depth, by its descriptor.
#pragma once

#include <string>
#include <string_view>

#include "codec/parse.h"
#include "mutator.h"

namespace sortie::libfuzzer {

void mutate_message(google::protobuf::Message& message, Mutator& mutator);

// Empty if the bytes are no such message.
template <typename Message>
std::string mutate_as(std::string_view bytes, Mutator& mutator) {
  Message message;
  if (!codec::parse(bytes, message)) return {};
  mutate_message(message, mutator);
  return message.SerializeAsString();
}

}  // namespace sortie::libfuzzer
