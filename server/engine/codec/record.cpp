#include "codec/record.h"

#include <limits>
#include <stdexcept>

#include <fmt/format.h>
#include <google/protobuf/reflection.h>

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

std::int64_t get_number(const Reflection& reflection, const Message& message, const FieldDescriptor* field,
                        int index) {
  using R = google::protobuf::Reflection;
  const auto get = [&](auto single, auto element) {
    return static_cast<std::int64_t>(index == kSingle ? (reflection.*single)(message, field)
                                                      : (reflection.*element)(message, field, index));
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

std::vector<std::int16_t> get_shorts(const Reflection& reflection, const Message& message,
                                     const FieldDescriptor* field) {
  using Limits = std::numeric_limits<std::int16_t>;
  const auto numbers = reflection.GetRepeatedFieldRef<std::int32_t>(message, field);
  std::vector<std::int16_t> shorts(numbers.size());
  for (int index = 0; std::int16_t& each : shorts)
    each = static_cast<std::int16_t>(checked(field, numbers.Get(index++), Limits::min(), Limits::max()));
  return shorts;
}

std::int64_t checked(const FieldDescriptor* field, std::int64_t value, std::int64_t min, std::int64_t max) {
  if (value >= min && value <= max) return value;
  throw sim::InvalidData(
      sim::within(field->name(), sim::out_of_range(value, min, max)).value_or(sim::Fault{}));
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
