// Tags and wire types.
#pragma once

#include <cstdint>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/coded_stream.h"

// NOLINTBEGIN(readability-identifier-naming): libprotobuf's names.
namespace google::protobuf::internal {

struct WireFormatLite {
  using FieldType = FieldDescriptor::Type;
  enum WireType : std::uint8_t {
    WIRETYPE_VARINT = 0,
    WIRETYPE_FIXED64 = 1,
    WIRETYPE_LENGTH_DELIMITED = 2,
    WIRETYPE_START_GROUP = 3,
    WIRETYPE_FIXED32 = 5,
  };

  static int GetTagFieldNumber(std::uint32_t tag) { return static_cast<int>(tag >> 3); }
  static WireType GetTagWireType(std::uint32_t tag) { return static_cast<WireType>(tag & 7); }

  static WireType WireTypeForFieldType(FieldType type) {
    switch (type) {
      case FieldType::TYPE_DOUBLE:
      case FieldType::TYPE_FIXED64:
        return WIRETYPE_FIXED64;
      case FieldType::TYPE_FLOAT:
        return WIRETYPE_FIXED32;
      case FieldType::TYPE_STRING:
      case FieldType::TYPE_BYTES:
      case FieldType::TYPE_MESSAGE:
        return WIRETYPE_LENGTH_DELIMITED;
      default:
        return WIRETYPE_VARINT;
    }
  }

  static bool SkipField(io::CodedInputStream* input, std::uint32_t tag) {
    const WireType type = GetTagWireType(tag);
    if (type == WIRETYPE_VARINT)
      input->read_varint();
    else if (type == WIRETYPE_LENGTH_DELIMITED)
      input->skip(input->read_varint());
    else if (type == WIRETYPE_FIXED64 || type == WIRETYPE_FIXED32)
      input->skip(type == WIRETYPE_FIXED64 ? 8 : 4);
    else
      return false;
    return true;
  }
};

}  // namespace google::protobuf::internal
// NOLINTEND(readability-identifier-naming)
