// Parses protobuf from anywhere in bounded memory. Two bytes on the wire can stand for a message of hundreds
// in memory, so a limit on bytes alone is not enough.
#pragma once

#include <string_view>

namespace google::protobuf {
class Message;
}

namespace sortie::codec {

// Strings, lists and messages within a message, at any depth. The largest world has about half as many.
inline constexpr int kMaxParts = 2'000'000;

// Replaces all that `out` held. False if the bytes are no such message, or it has too many parts.
[[nodiscard]] bool parse(std::string_view bytes, google::protobuf::Message& out);

}  // namespace sortie::codec
