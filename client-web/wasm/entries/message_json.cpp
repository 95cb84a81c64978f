#include "entries/message_json.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include "text/text.h"

namespace sortie::web {
namespace {

using google::protobuf::EnumValue;
using google::protobuf::from_bits;
using google::protobuf::Message;
using google::protobuf::to_bits;
using Field = google::protobuf::FieldDescriptor;

template <typename Integer>
void append_integer(Integer number, std::string& out) {
  std::array<char, 24> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

void append_escaped(std::string_view text, bool latin1, std::string& out) {
  out += '"';
  for (const char each : text) {
    const auto byte = static_cast<unsigned char>(each);
    if (byte < ' ' || byte == '"' || byte == '\\' || (latin1 && byte >= 0x80))
      out += fmt::format("\\u{:04x}", byte);
    else
      out += each;
  }
  out += '"';
}

void append_number(const Field& field, std::uint64_t bits, std::string& out) {
  const auto number = from_bits<std::int64_t>(bits);
  switch (field.cpp_type()) {
    case Field::CPPTYPE_BOOL:
      out += bits != 0 ? "true" : "false";
      return;
    case Field::CPPTYPE_FLOAT:
    case Field::CPPTYPE_DOUBLE:
      out +=
          bits != 0 && std::isfinite(from_bits<double>(bits)) ? fmt::to_string(from_bits<double>(bits)) : "0";
      return;
    case Field::CPPTYPE_ENUM: {
      const auto named = std::ranges::find(field.enumerators, number, &EnumValue::number);
      return append_json(named == field.enumerators.end() ? std::to_string(number) : named->name, out);
    }
    case Field::CPPTYPE_INT64:
      return append_json(std::to_string(number), out);
    case Field::CPPTYPE_UINT64:
      return append_json(std::to_string(bits), out);
    default:
      return append_integer(number, out);
  }
}

void append_value(const Message& message, const Field& field, int element, std::string& out) {
  if (field.message != nullptr) return append_json(message.field_message(field.index, element), out);
  if (field.cpp_type() == Field::CPPTYPE_STRING)
    return append_escaped(message.field_text(field.index, element), field.type() == Field::TYPE_BYTES, out);
  append_number(field, message.field_bits(field.index, element), out);
}

void append_list(const Message& message, const Field& field, std::string& out) {
  const bool is_map = field.label == Field::Label::Map;
  out += is_map ? '{' : '[';
  for (int element = 0, size = message.field_size(field.index); element < size; ++element) {
    if (element > 0) out += ',';
    if (is_map) {
      const Message& entry = message.field_message(field.index, element);
      append_json(entry.field_text(0), out);
      append_value(entry, field.message->fields[1], Message::kSingle, out += ':');
    } else {
      append_value(message, field, element, out);
    }
  }
  out += is_map ? '}' : ']';
}

std::string bytes_of(const std::string& utf8) {
  std::string bytes;
  for (const char byte : utf8)
    if ((byte & 0xc0) == 0x80)
      bytes.back() = static_cast<char>(bytes.back() << 6 | (byte & 0x3f));
    else
      bytes += byte;
  return bytes;
}

std::uint64_t bits_of(const Field& field, const codec::Json& value) {
  const auto refusal = [&] {
    return std::invalid_argument(fmt::format("{} cannot be {}", field.proto_name, codec::to_line(value)));
  };
  const auto within = [&]<typename T>(T /*type*/) {
    const std::string digits = value.is_string() ? value.get<std::string>() : codec::to_line(value);
    T number{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc{} || end != digits.data() + digits.size()) throw refusal();
    return to_bits(number);
  };
  switch (field.cpp_type()) {
    case Field::CPPTYPE_BOOL:
      return to_bits(value.get<bool>());
    case Field::CPPTYPE_FLOAT:
    case Field::CPPTYPE_DOUBLE:
      return to_bits(value.get<double>());
    case Field::CPPTYPE_ENUM: {
      const auto named = std::ranges::find(field.enumerators, value.get<std::string>(), &EnumValue::name);
      if (named == field.enumerators.end()) throw refusal();
      return to_bits(named->number);
    }
    case Field::CPPTYPE_INT32:
      return within(std::int32_t{});
    case Field::CPPTYPE_UINT32:
      return within(std::uint32_t{});
    case Field::CPPTYPE_INT64:
      return within(std::int64_t{});
    default:
      return within(std::uint64_t{});
  }
}

void read_value(const codec::Json& value, const Field& field, Message& out) {
  if (field.message != nullptr)
    read_json(value, out.put_message(field.index));
  else if (field.type() == Field::TYPE_BYTES)
    out.put_text(field.index) = bytes_of(value.get<std::string>());
  else if (field.type() == Field::TYPE_STRING)
    out.put_text(field.index) = value.get<std::string>();
  else
    out.put_bits(field.index, bits_of(field, value));
}

}  // namespace

void append_json(std::string_view text, std::string& out) { append_escaped(text, false, out); }

void append_json(const Message& message, std::string& out) {
  out += '{';
  for (const Field& field : message.GetDescriptor()->fields) {
    const bool optional = field.label == Field::Label::Optional;
    const bool absent = (optional || field.label == Field::Label::Oneof) && !message.has_field(field.index);
    const bool integer =
        field.cpp_type() == Field::CPPTYPE_INT32 || field.cpp_type() == Field::CPPTYPE_UINT32;
    if (absent && !(optional && integer)) continue;
    out.append(out.back() == '{' ? "\"" : ",\"").append(field.json_name).append("\":");
    if (absent)
      out += "-1";
    else if (field.is_repeated())
      append_list(message, field, out);
    else
      append_value(message, field, Message::kSingle, out);
  }
  out += '}';
}

void read_json(const codec::Json& object, Message& out) {
  const auto fields = out.GetDescriptor()->fields;
  for (const auto& [name, value] : object.get_ref<const codec::Json::object_t&>()) {
    const auto field = std::ranges::find(fields, name, &Field::json_name);
    if (field == fields.end())
      throw std::invalid_argument(fmt::format("{} has no field {}", out.GetTypeName(), text::quote(name)));
    if (value.is_null()) continue;
    if (field->label == Field::Label::Map)
      for (const auto& [key, item] : value.get_ref<const codec::Json::object_t&>())
        read_json({{"key", key}, {"value", item}}, out.put_message(field->index));
    else if (field->is_repeated())
      for (const codec::Json& element : value) read_value(element, *field, out);
    else
      read_value(value, *field, out);
  }
}

}  // namespace sortie::web
