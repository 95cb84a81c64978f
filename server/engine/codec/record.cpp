#include "codec/record.h"

#include <stdexcept>

#include <fmt/format.h>

#include "sim/mission/ranges.h"

namespace sortie::codec::detail {

void put_number(Message& out, const FieldDescriptor* field, std::int64_t value) {
  using R = google::protobuf::Reflection;
  const auto put = [&](auto add, auto set, auto number) {
    (out.GetReflection()->*(field->is_repeated() ? add : set))(&out, field, number);
  };
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_BOOL:
      return put(&R::AddBool, &R::SetBool, value != 0);
    case FieldDescriptor::CPPTYPE_ENUM:
      return put(&R::AddEnumValue, &R::SetEnumValue, static_cast<int>(value));
    case FieldDescriptor::CPPTYPE_INT32:
      return put(&R::AddInt32, &R::SetInt32, static_cast<std::int32_t>(value));
    case FieldDescriptor::CPPTYPE_UINT32:
      return put(&R::AddUInt32, &R::SetUInt32, static_cast<std::uint32_t>(value));
    default:
      return put(&R::AddUInt64, &R::SetUInt64, static_cast<std::uint64_t>(value));
  }
}

std::int64_t get_number(const Message& message, const FieldDescriptor* field, int index) {
  using R = google::protobuf::Reflection;
  const auto get = [&](auto single, auto element) {
    const R* reflection = message.GetReflection();
    return static_cast<std::int64_t>(index == kSingle ? (reflection->*single)(message, field)
                                                      : (reflection->*element)(message, field, index));
  };
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_BOOL:
      return get(&R::GetBool, &R::GetRepeatedBool);
    case FieldDescriptor::CPPTYPE_ENUM:
      return get(&R::GetEnumValue, &R::GetRepeatedEnumValue);
    case FieldDescriptor::CPPTYPE_INT32:
      return get(&R::GetInt32, &R::GetRepeatedInt32);
    case FieldDescriptor::CPPTYPE_UINT32:
      return get(&R::GetUInt32, &R::GetRepeatedUInt32);
    default:
      return get(&R::GetUInt64, &R::GetRepeatedUInt64);
  }
}

std::int64_t checked(const FieldDescriptor* field, std::int64_t value, std::int64_t min, std::int64_t max) {
  if (const auto fault = sim::within(field->name(), sim::out_of_range(value, min, max)))
    throw sim::InvalidData(*fault);
  return value;
}

std::vector<const FieldDescriptor*> fields_named(const google::protobuf::Descriptor& message,
                                                 const std::vector<std::string>& names) {
  std::vector<const FieldDescriptor*> fields;
  for (const std::string& name : names) {
    fields.push_back(message.FindFieldByName(name));
    if (fields.back() == nullptr)
      throw std::logic_error(fmt::format("{} lacks the simulation's field {}", message.full_name(), name));
  }
  if (std::ssize(fields) != message.field_count())
    throw std::logic_error(fmt::format("{} has a field that the simulation lacks", message.full_name()));
  return fields;
}

}  // namespace sortie::codec::detail
