// Messages to bytes and back, through protozero.
#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>
#include <utf8proc.h>

#include "google/protobuf/message.h"
#include "google/protobuf/wire_format_lite.h"

namespace google::protobuf {
namespace {

using internal::WireFormatLite;
using Type = FieldDescriptor::Type;

constexpr int kMaxDepth = 100;  // As in libprotobuf.

bool is_utf8(std::string_view text) {
  for (utf8proc_int32_t code = 0; !text.empty();) {
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    if (size < 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

std::uint64_t from_varint(Type type, std::uint64_t varint) {
  switch (type) {
    case Type::TYPE_SINT32:
      return to_bits(protozero::decode_zigzag32(static_cast<std::uint32_t>(varint)));
    case Type::TYPE_SINT64:
      return to_bits(protozero::decode_zigzag64(varint));
    case Type::TYPE_INT32:
    case Type::TYPE_ENUM:
      return to_bits(static_cast<std::int32_t>(varint));
    case Type::TYPE_UINT32:
      return static_cast<std::uint32_t>(varint);
    case Type::TYPE_BOOL:
      return varint != 0 ? 1 : 0;
    default:
      return varint;
  }
}

std::uint64_t to_varint(Type type, std::uint64_t bits) {
  const bool zigzag = type == Type::TYPE_SINT32 || type == Type::TYPE_SINT64;
  return zigzag ? protozero::encode_zigzag64(static_cast<std::int64_t>(bits)) : bits;
}

// protozero cuts a length to 32 bits, and where pointers have 32 it takes a large one for negative.
void check_length(const protozero::pbf_reader& reader) {
  const char* at = reader.data().data();
  const char* const end = at + reader.length();
  const std::uint64_t length = protozero::decode_varint(&at, end);
  if (std::cmp_greater(length, end - at)) throw protozero::end_of_buffer_exception();
}

// The schemas' lists of numbers are all of varints, which the generator checks.
void merge(protozero::pbf_reader reader, Message& out, int depth) {
  if (depth > kMaxDepth) throw protozero::exception();
  while (reader.next()) {
    const FieldDescriptor* const field =
        out.GetDescriptor()->FindFieldByNumber(static_cast<int>(reader.tag()));
    const auto given = static_cast<WireFormatLite::WireType>(reader.wire_type());
    if (given == WireFormatLite::WIRETYPE_LENGTH_DELIMITED) check_length(reader);
    if (field == nullptr || given != WireFormatLite::WireTypeForFieldType(field->type())) {
      if (field == nullptr || !field->is_repeated() || given != WireFormatLite::WIRETYPE_LENGTH_DELIMITED) {
        reader.skip();
        continue;
      }
      for (const std::uint64_t varint : reader.get_packed_uint64())
        out.put_bits(field->index, from_varint(field->type(), varint));
    } else if (field->message != nullptr) {
      merge(reader.get_message(), out.put_message(field->index), depth + 1);
    } else if (given == WireFormatLite::WIRETYPE_LENGTH_DELIMITED) {
      const std::string& text = out.put_text(field->index) = reader.get_string();
      if (field->type() == Type::TYPE_STRING && !is_utf8(text)) throw protozero::exception();
    } else if (given == WireFormatLite::WIRETYPE_VARINT) {
      out.put_bits(field->index, from_varint(field->type(), reader.get_uint64()));
    } else {
      out.put_bits(field->index,
                   field->type() == Type::TYPE_FLOAT ? to_bits(reader.get_float()) : reader.get_fixed64());
    }
  }
}

void write_value(const Message& message, const FieldDescriptor& field, int element,
                 protozero::pbf_writer& out) {
  const bool implicit = field.label == FieldDescriptor::Label::Plain;
  if (field.message != nullptr)
    return out.add_message(field.number, message.field_message(field.index, element).SerializeAsString());
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    const std::string& text = message.field_text(field.index, element);
    if (!implicit || !text.empty()) out.add_string(field.number, text);
    return;
  }
  const std::uint64_t bits = message.field_bits(field.index, element);
  if (implicit && bits == 0) return;
  if (field.type() == Type::TYPE_FLOAT)
    out.add_float(field.number, from_bits<float>(bits));
  else if (WireFormatLite::WireTypeForFieldType(field.type()) == WireFormatLite::WIRETYPE_FIXED64)
    out.add_fixed64(field.number, bits);
  else
    out.add_uint64(field.number, to_varint(field.type(), bits));
}

}  // namespace

bool Message::ParseFromArray(const void* bytes, int size) try {
  Clear();
  merge({static_cast<const char*>(bytes), static_cast<std::size_t>(size)}, *this, 0);
  return true;
} catch (const protozero::exception&) {
  return false;
}

std::string Message::SerializeAsString() const {
  std::string bytes;
  protozero::pbf_writer out(bytes);
  for (const FieldDescriptor& field : type_->fields) {
    if (!has_field(field.index)) continue;
    if (!field.is_repeated()) {
      write_value(*this, field, kSingle, out);
    } else if (WireFormatLite::WireTypeForFieldType(field.type()) == WireFormatLite::WIRETYPE_VARINT) {
      protozero::packed_field_uint64 packed(out, field.number);
      for (int element = 0; element < field_size(field.index); ++element)
        packed.add_element(to_varint(field.type(), field_bits(field.index, element)));
    } else {
      for (int element = 0; element < field_size(field.index); ++element)
        write_value(*this, field, element, out);
    }
  }
  return bytes;
}

void Message::SerializeWithCachedSizesToArray(std::uint8_t* out) const {
  std::ranges::copy(SerializeAsString(), out);
}

}  // namespace google::protobuf
