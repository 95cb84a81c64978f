// A message that holds its fields in a table, so that one piece of code copies, reads and writes every type.
// The generated classes add only libprotobuf's accessors. Unknown fields are dropped.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/repeated_field.h"

namespace google::protobuf {

class Reflection;

// Any number is kept as 64 bits: an integer with its sign extended, and a float as a double.
template <typename T>
std::uint64_t to_bits(T number) {
  if constexpr (std::is_floating_point_v<T>)
    return std::bit_cast<std::uint64_t>(static_cast<double>(number));
  else
    return static_cast<std::uint64_t>(number);
}

template <typename T>
T from_bits(std::uint64_t bits) {
  if constexpr (std::is_floating_point_v<T>)
    return static_cast<T>(std::bit_cast<double>(bits));
  else
    return static_cast<T>(bits);
}

// NOLINTBEGIN(readability-identifier-naming): libprotobuf's names.
class Message {
 public:
  static constexpr int kSingle = -1;

  explicit Message(const Descriptor& type);
  Message(const Message& other);
  Message(Message&& other) noexcept;
  Message& operator=(const Message& other);
  Message& operator=(Message&& other) noexcept;
  virtual ~Message();

  [[nodiscard]] const Descriptor* GetDescriptor() const { return type_; }
  [[nodiscard]] const Reflection* GetReflection() const;
  [[nodiscard]] std::string GetTypeName() const { return type_->name; }
  void Clear();
  void CopyFrom(const Message& other) { *this = other; }

  [[nodiscard]] bool ParseFromArray(const void* bytes, int size);
  [[nodiscard]] std::string SerializeAsString() const;
  [[nodiscard]] std::size_t ByteSizeLong() const { return SerializeAsString().size(); }
  void SerializeWithCachedSizesToArray(std::uint8_t* out) const;

  // By a field's index, and for a list an element's too.
  [[nodiscard]] bool has_field(int field) const;
  [[nodiscard]] int field_size(int field) const;
  [[nodiscard]] std::uint64_t field_bits(int field, int element = kSingle) const;
  [[nodiscard]] const std::string& field_text(int field, int element = kSingle) const;
  [[nodiscard]] const Message& field_message(int field, int element = kSingle) const;
  // The number of the oneof's field that is set, or 0.
  [[nodiscard]] int oneof_case() const;

  // These three add an element if the field is a list.
  void put_bits(int field, std::uint64_t bits);
  std::string& put_text(int field);
  Message& put_message(int field);
  void clear_field(int field);

  template <typename List>
  [[nodiscard]] const List& field_list(int field) const {
    static const List kEmpty;
    return has_field(field) ? std::get<List>(values_[field]) : kEmpty;
  }
  template <typename List>
  List& mutable_field_list(int field) {
    Value& value = slot(field);
    return value.index() == 0 ? value.emplace<List>() : std::get<List>(value);
  }

 private:
  using Value = std::variant<std::monostate, std::uint64_t, std::string, OwnedMessage,
                             RepeatedField<std::int32_t>, RepeatedField<std::uint32_t>,
                             RepeatedField<std::uint64_t>, RepeatedPtrField<std::string>, MessageList>;

  Value& slot(int field);

  const Descriptor* type_;
  std::vector<Value> values_;  // Empty until a field is set.
};

class Reflection {
 public:
  using Field = const FieldDescriptor*;

#define SORTIE_NUMBER_ACCESSORS(Name, T)                                                                    \
  T Get##Name(const Message& from, Field field) const {                                                     \
    return from_bits<T>(from.field_bits(field->index));                                                     \
  }                                                                                                         \
  T GetRepeated##Name(const Message& from, Field field, int element) const {                                \
    return from_bits<T>(from.field_bits(field->index, element));                                            \
  }                                                                                                         \
  void Set##Name(Message* out, Field field, T value) const { out->put_bits(field->index, to_bits(value)); } \
  void Add##Name(Message* out, Field field, T value) const { Set##Name(out, field, value); }
  SORTIE_NUMBER_ACCESSORS(Bool, bool)
  SORTIE_NUMBER_ACCESSORS(EnumValue, int)
  SORTIE_NUMBER_ACCESSORS(Int32, std::int32_t)
  SORTIE_NUMBER_ACCESSORS(UInt32, std::uint32_t)
  SORTIE_NUMBER_ACCESSORS(UInt64, std::uint64_t)
#undef SORTIE_NUMBER_ACCESSORS

  // NOLINTBEGIN(readability-convert-member-functions-to-static,modernize-use-nodiscard)
  int FieldSize(const Message& from, Field field) const { return from.field_size(field->index); }
  template <typename T>
  const RepeatedField<T>& GetRepeatedFieldRef(const Message& from, Field field) const {
    return from.field_list<RepeatedField<T>>(field->index);
  }
  std::string GetString(const Message& from, Field field) const { return from.field_text(field->index); }
  std::string GetRepeatedString(const Message& from, Field field, int element) const {
    return from.field_text(field->index, element);
  }
  void SetString(Message* out, Field field, std::string text) const {
    out->put_text(field->index) = std::move(text);
  }
  void AddString(Message* out, Field field, std::string text) const {
    SetString(out, field, std::move(text));
  }
  const Message& GetMessage(const Message& from, Field field) const {
    return from.field_message(field->index);
  }
  const Message& GetRepeatedMessage(const Message& from, Field field, int element) const {
    return from.field_message(field->index, element);
  }
  Message* MutableMessage(Message* out, Field field) const { return &out->put_message(field->index); }
  Message* AddMessage(Message* out, Field field) const { return MutableMessage(out, field); }
  // NOLINTEND(readability-convert-member-functions-to-static,modernize-use-nodiscard)
};
// NOLINTEND(readability-identifier-naming)

}  // namespace google::protobuf
