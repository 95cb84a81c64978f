#include "codec/parse.h"

#include <limits>

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message.h>
#include <google/protobuf/stubs/logging.h>
#include <google/protobuf/wire_format_lite.h>

namespace sortie::codec {
namespace {

using google::protobuf::internal::WireFormatLite;

constexpr int kMaxNesting = 16;

// Walks the wire format without building anything. Unknown fields are kept by the parser, so they count too.
bool has_few_parts(google::protobuf::io::CodedInputStream& input, const google::protobuf::Descriptor& type,
                   int depth, int& parts) {
  while (const std::uint32_t tag = input.ReadTag()) {
    const auto* field = type.FindFieldByNumber(WireFormatLite::GetTagFieldNumber(tag));
    const auto wire_type = WireFormatLite::GetTagWireType(tag);
    const bool delimited = wire_type == WireFormatLite::WIRETYPE_LENGTH_DELIMITED;
    const bool known_number = field != nullptr && !delimited &&
                              wire_type == WireFormatLite::WireTypeForFieldType(
                                               static_cast<WireFormatLite::FieldType>(field->type()));
    if (wire_type == WireFormatLite::WIRETYPE_START_GROUP || (!known_number && ++parts > kMaxParts))
      return false;

    if (delimited && field != nullptr && field->message_type() != nullptr) {
      const auto outer = input.ReadLengthAndPushLimit();
      if (depth == kMaxNesting || !has_few_parts(input, *field->message_type(), depth + 1, parts))
        return false;
      input.PopLimit(outer);
    } else if (!WireFormatLite::SkipField(&input, tag)) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool parse(std::string_view bytes, google::protobuf::Message& out) {
  if (bytes.size() > std::numeric_limits<int>::max()) return false;
  const int size = static_cast<int>(bytes.size());
  // A part takes at least two bytes, so a short message needs no counting.
  if (size > 2 * kMaxParts) {
    google::protobuf::io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(bytes.data()), size);
    int parts = 0;
    if (!has_few_parts(input, *out.GetDescriptor(), 0, parts)) return false;
  }
  // The library would write to standard error about a string that is not UTF-8.
  const google::protobuf::LogSilencer silence;
  return out.ParseFromArray(bytes.data(), size);
}

}  // namespace sortie::codec
