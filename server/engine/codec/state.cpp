// Records are matched to messages by their field lists: fields by name, enumerators by number. A field that
// is in one and not the other is an error, so neither can forget one.
#include "codec/state.h"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "sim/mission/ranges.h"
#include "sortie/v1/world.pb.h"
#include "text/text.h"

namespace sortie::codec {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// Stands for an index where a field is not a list.
constexpr int kSingle = -1;

// Every number travels as 64 bits, whatever its type at either end.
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

// A number that a narrower type would wrap into range must be refused before it is narrowed.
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
void write_record(const T& record, Message& out);
template <sim::Record T>
void read_record(const Message& message, T& record);

// Sets a field, or adds to it if it is a list.
template <typename T>
void write_field(const T& value, Message& out, const FieldDescriptor* field) {
  const auto* reflection = out.GetReflection();
  if constexpr (sim::Record<T>) {
    write_record(value, field->is_repeated() ? *reflection->AddMessage(&out, field)
                                             : *reflection->MutableMessage(&out, field));
  } else if constexpr (sim::List<T>) {
    for (const auto& element : value) write_field(element, out, field);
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
void read_field(const Message& message, const FieldDescriptor* field, int index, T& value) {
  const auto* reflection = message.GetReflection();
  if constexpr (sim::Record<T>) {
    read_record(index == kSingle ? reflection->GetMessage(message, field)
                                 : reflection->GetRepeatedMessage(message, field, index),
                value);
  } else if constexpr (sim::List<T>) {
    value.resize(reflection->FieldSize(message, field));
    for (int each = 0; each < std::ssize(value); ++each) read_field(message, field, each, value[each]);
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = index == kSingle ? reflection->GetString(message, field)
                             : reflection->GetRepeatedString(message, field, index);
  } else if constexpr (sim::Enumeration<T>) {
    value = static_cast<T>(checked(field, get_number(message, field, index), 0, sim::kCountOf<T> - 1));
  } else if constexpr (std::is_same_v<T, std::int16_t>) {
    using Limits = std::numeric_limits<T>;
    value = static_cast<T>(checked(field, get_number(message, field, index), Limits::min(), Limits::max()));
  } else {
    auto& number = number_in(value);
    number = static_cast<std::remove_reference_t<decltype(number)>>(get_number(message, field, index));
  }
}

template <sim::Record T>
void write_record(const T& record, Message& out) {
  auto field = fields_of<T>(out).begin();
  T::fields([&](std::string_view /*name*/, auto member, sim::FieldInfo /*info*/) {
    write_field(record.*member, out, *field++);
  });
}

template <sim::Record T>
void read_record(const Message& message, T& record) {
  auto field = fields_of<T>(message).begin();
  T::fields([&](std::string_view /*name*/, auto member, sim::FieldInfo /*info*/) {
    read_field(message, *field++, kSingle, record.*member);
  });
}

template <sim::Record T>
void encode_record(const T& record, Message& out) {
  out.Clear();
  write_record(record, out);
}

template <sim::Record T>
T decode_record(const Message& message) {
  T record;
  read_record(message, record);
  return record;
}

}  // namespace

void encode(const sim::Setup& setup, v1::Setup& out) { encode_record(setup, out); }
void encode(const sim::State& state, v1::State& out) { encode_record(state, out); }
void encode(const sim::Reordering& reordering, v1::Reordering& out) { encode_record(reordering, out); }

std::shared_ptr<const sim::Stage> decode_stage(const v1::Setup& message) {
  return sim::make_stage(decode_record<sim::Setup>(message));
}

sim::World decode_world(std::shared_ptr<const sim::Stage> stage, const v1::State& message) {
  return sim::restore(std::move(stage), decode_record<sim::State>(message));
}

sim::Reordering decode_reordering(const v1::Reordering& message) {
  auto reordering = decode_record<sim::Reordering>(message);
  if (const auto fault = sim::find_range_fault(reordering)) throw sim::InvalidData(*fault);
  return reordering;
}

}  // namespace sortie::codec
