#include "google/protobuf/util/message_differencer.h"

#include <algorithm>

namespace google::protobuf::util {
namespace {

std::string value_text(const Message& message, const FieldDescriptor& field, int element) {
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING)
    return '"' + message.field_text(field.index, element) + '"';
  const std::uint64_t bits = message.field_bits(field.index, element);
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL) return bits != 0 ? "true" : "false";
  const auto number = static_cast<std::int64_t>(bits);
  const auto named = std::ranges::find(field.enumerators, number, &EnumValue::number);
  if (named != field.enumerators.end()) return named->name;
  return field.cpp_type() == FieldDescriptor::CPPTYPE_UINT64 ? std::to_string(bits) : std::to_string(number);
}

// Empty if there is none.
std::string first_difference(const Message& first, const Message& second, const std::string& prefix) {
  for (const FieldDescriptor& field : first.GetDescriptor()->fields) {
    const int first_size = field.is_repeated() ? first.field_size(field.index) : 1;
    const int second_size = field.is_repeated() ? second.field_size(field.index) : 1;
    for (int index = 0; index < std::max(first_size, second_size); ++index) {
      const int element = field.is_repeated() ? index : Message::kSingle;
      const std::string path =
          prefix + field.name() + (field.is_repeated() ? '[' + std::to_string(index) + ']' : "");
      if (index == first_size) return "added: " + path;
      if (index == second_size) return "deleted: " + path;
      if (field.message != nullptr) {
        std::string inner = first_difference(first.field_message(field.index, element),
                                             second.field_message(field.index, element), path + '.');
        if (!inner.empty()) return inner;
      } else if (value_text(first, field, element) != value_text(second, field, element)) {
        return "modified: " + path + ": " + value_text(first, field, element) + " -> " +
               value_text(second, field, element);
      }
    }
  }
  return "";
}

}  // namespace

bool MessageDifferencer::Compare(const Message& first, const Message& second) {
  const std::string difference = first_difference(first, second, "");
  if (report_ != nullptr) *report_ = difference;
  return difference.empty();
}

}  // namespace google::protobuf::util
