// The schemas as constant tables, which generate/classes.py fills.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace google::protobuf {

class Message;
struct Descriptor;

struct EnumValue {
  const char* name;
  int number;
};

struct FieldDescriptor {
  // NOLINTBEGIN(readability-identifier-naming): libprotobuf's names, and descriptor.proto's numbers.
  enum Type : std::uint8_t {
    TYPE_DOUBLE = 1,
    TYPE_FLOAT = 2,
    TYPE_INT64 = 3,
    TYPE_UINT64 = 4,
    TYPE_INT32 = 5,
    TYPE_FIXED64 = 6,
    TYPE_BOOL = 8,
    TYPE_STRING = 9,
    TYPE_MESSAGE = 11,
    TYPE_BYTES = 12,
    TYPE_UINT32 = 13,
    TYPE_ENUM = 14,
    TYPE_SINT32 = 17,
    TYPE_SINT64 = 18,
  };
  enum CppType : std::uint8_t {
    CPPTYPE_INT32,
    CPPTYPE_INT64,
    CPPTYPE_UINT32,
    CPPTYPE_UINT64,
    CPPTYPE_DOUBLE,
    CPPTYPE_FLOAT,
    CPPTYPE_BOOL,
    CPPTYPE_ENUM,
    CPPTYPE_STRING,
    CPPTYPE_MESSAGE,
  };
  // NOLINTEND(readability-identifier-naming)
  enum class Label : std::uint8_t { Plain, Optional, Oneof, Repeated, Map };

  [[nodiscard]] std::string name() const { return proto_name; }
  [[nodiscard]] Type type() const { return declared_type; }
  [[nodiscard]] CppType cpp_type() const { return held_type; }
  [[nodiscard]] bool is_repeated() const { return label >= Label::Repeated; }
  [[nodiscard]] const Descriptor* message_type() const { return message; }

  const char* proto_name;
  const char* json_name;
  int number;
  std::uint8_t index;  // Among its message's fields.
  Type declared_type;
  CppType held_type;
  Label label;  // A message has at most one oneof.
  const Descriptor* message;
  std::span<const EnumValue> enumerators;
};

struct Descriptor {
  [[nodiscard]] std::string full_name() const { return name; }
  [[nodiscard]] int field_count() const { return static_cast<int>(fields.size()); }
  // NOLINTBEGIN(readability-identifier-naming)
  [[nodiscard]] const FieldDescriptor* FindFieldByName(std::string_view wanted) const;
  [[nodiscard]] const FieldDescriptor* FindFieldByNumber(int number) const;
  // NOLINTEND(readability-identifier-naming)

  const char* name;
  std::span<const FieldDescriptor> fields;  // By rising number.
  Message* (*make)();
};

}  // namespace google::protobuf
