// Any record to and from its message, by its field list: fields by name, enumerators by number. A field that
// is in one and not the other is an error.
#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include <google/protobuf/message.h>

#include "sim/core/fixed.h"
#include "sim/core/ids.h"
#include "sim/core/rules_version.h"
#include "text/text.h"

namespace sortie::codec {
namespace detail {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// Stands for an index where a field is not a list.
inline constexpr int kSingle = -1;

// Every number travels as 64 bits, whatever its type at either end.
void put_number(Message& out, const FieldDescriptor* field, std::int64_t value);
std::int64_t get_number(const Reflection& reflection, const Message& message, const FieldDescriptor* field,
                        int index);

// The ground, which is most of a state.
std::vector<std::int16_t> get_shorts(const Reflection& reflection, const Message& message,
                                     const FieldDescriptor* field);

// A number that a narrower type would wrap into range must be refused before it is narrowed.
std::int64_t checked(const FieldDescriptor* field, std::int64_t value, std::int64_t min, std::int64_t max);

std::vector<const FieldDescriptor*> fields_named(const google::protobuf::Descriptor& message,
                                                 const std::vector<std::string>& names);

// The message's fields, in the order of the record's list.
template <sim::Record T>
const std::vector<const FieldDescriptor*>& fields_of(const Message& message) {
  static const std::vector<const FieldDescriptor*> kFields = [&] {
    std::vector<std::string> names;
    T::fields(
        [&](std::string_view name, auto /*member*/, sim::FieldInfo /*info*/) { names.emplace_back(name); });
    return fields_named(*message.GetDescriptor(), names);
  }();
  return kFields;
}

// The integer that a field is made of.
template <typename T>
auto& number_in(T& value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, sim::Fixed>)
    return value.raw;
  else if constexpr (std::is_same_v<Plain, sim::ThingId>)
    return value.value;
  else if constexpr (std::is_same_v<Plain, sim::SeatSet>)
    return value.bits;
  else
    return value;
}

template <sim::Record T>
void write_record(const T& record, Message& out, std::uint32_t version);
template <sim::Record T>
void read_record(const Message& message, T& record, std::uint32_t version);

// Sets a field, or adds to it if it is a list.
template <typename T>
void write_field(const T& value, Message& out, const FieldDescriptor* field, std::uint32_t version) {
  const auto* reflection = out.GetReflection();
  if constexpr (sim::Record<T>) {
    write_record(value,
                 field->is_repeated() ? *reflection->AddMessage(&out, field)
                                      : *reflection->MutableMessage(&out, field),
                 version);
  } else if constexpr (sim::List<T>) {
    for (const auto& element : value) write_field(element, out, field, version);
  } else if constexpr (std::is_same_v<T, std::string>) {
    // A string that is not UTF-8 would be written, and then refused by every reader.
    if (field->is_repeated())
      reflection->AddString(&out, field, text::utf8_or_latin1(value));
    else
      reflection->SetString(&out, field, text::utf8_or_latin1(value));
  } else {
    put_number(out, field, static_cast<std::int64_t>(number_in(value)));
  }
}

template <typename T>
void read_field(const Reflection& reflection, const Message& message, const FieldDescriptor* field, int index,
                T& value, std::uint32_t version) {
  if constexpr (sim::Record<T>) {
    read_record(index == kSingle ? reflection.GetMessage(message, field)
                                 : reflection.GetRepeatedMessage(message, field, index),
                value, version);
  } else if constexpr (std::is_same_v<T, std::vector<std::int16_t>>) {
    value = get_shorts(reflection, message, field);
  } else if constexpr (sim::List<T>) {
    value.resize(reflection.FieldSize(message, field));
    for (int each = 0; each < std::ssize(value); ++each)
      read_field(reflection, message, field, each, value[each], version);
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = index == kSingle ? reflection.GetString(message, field)
                             : reflection.GetRepeatedString(message, field, index);
  } else if constexpr (sim::Enumeration<T>) {
    value = static_cast<T>(
        checked(field, get_number(reflection, message, field, index), 0, sim::count_in<T>(version) - 1));
  } else {
    auto& number = number_in(value);
    number =
        static_cast<std::remove_reference_t<decltype(number)>>(get_number(reflection, message, field, index));
  }
}

template <sim::Record T>
void write_record(const T& record, Message& out, std::uint32_t version) {
  auto field = fields_of<T>(out).begin();
  T::fields([&](std::string_view /*name*/, auto member, sim::FieldInfo info) {
    if (info.exists_in(version)) write_field(record.*member, out, *field, version);
    ++field;
  });
}

template <sim::Record T>
void read_record(const Message& message, T& record, std::uint32_t version) {
  const Reflection& reflection = *message.GetReflection();  // Costly, so it is asked for once.
  auto field = fields_of<T>(message).begin();
  T::fields([&](std::string_view /*name*/, auto member, sim::FieldInfo info) {
    if (info.exists_in(version)) read_field(reflection, message, *field, kSingle, record.*member, version);
    ++field;
  });
}

}  // namespace detail

// Replaces all that `out` held, leaving out the fields that the rules version does not have.
template <sim::Record T>
void encode_record(const T& record, google::protobuf::Message& out, std::uint32_t rules_version) {
  out.Clear();
  detail::write_record(record, out, rules_version);
}

// Reads as a program of that version does: later fields keep their defaults, and a later enumerator throws
// sim::InvalidData.
template <sim::Record T>
T decode_record(const google::protobuf::Message& message, std::uint32_t rules_version) {
  T record;
  detail::read_record(message, record, rules_version);
  return record;
}

}  // namespace sortie::codec
