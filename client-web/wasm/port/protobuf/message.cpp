#include "google/protobuf/message.h"

#include <algorithm>
#include <map>
#include <utility>

namespace google::protobuf {
namespace {

using Label = FieldDescriptor::Label;

// Calls `use` with a null pointer to the type of list that holds a field's numbers.
template <typename Use>
auto with_number_list(const FieldDescriptor& field, Use use) {
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_UINT32:
      return use(static_cast<RepeatedField<std::uint32_t>*>(nullptr));
    case FieldDescriptor::CPPTYPE_UINT64:
      return use(static_cast<RepeatedField<std::uint64_t>*>(nullptr));
    default:
      return use(static_cast<RepeatedField<std::int32_t>*>(nullptr));
  }
}

const Message& default_instance(const Descriptor& type) {
  static std::map<const Descriptor*, OwnedMessage> instances;
  if (!instances.contains(&type)) instances.emplace(&type, type.make());
  return *instances.at(&type);
}

}  // namespace

const FieldDescriptor* Descriptor::FindFieldByName(std::string_view wanted) const {
  const auto found = std::ranges::find(fields, wanted, &FieldDescriptor::proto_name);
  return found == fields.end() ? nullptr : &*found;
}

const FieldDescriptor* Descriptor::FindFieldByNumber(int number) const {
  const auto found = std::ranges::lower_bound(fields, number, {}, &FieldDescriptor::number);
  return found == fields.end() || found->number != number ? nullptr : &*found;
}

OwnedMessage::OwnedMessage(Message* message) : message_(message) {}
OwnedMessage::OwnedMessage(const OwnedMessage& other) : message_((*other).GetDescriptor()->make()) {
  *message_ = *other;
}
OwnedMessage::OwnedMessage(OwnedMessage&& other) noexcept = default;
OwnedMessage& OwnedMessage::operator=(OwnedMessage other) noexcept {
  message_ = std::move(other.message_);
  return *this;
}
OwnedMessage::~OwnedMessage() = default;

Message::Message(const Descriptor& type) : type_(&type) {}
Message::Message(const Message& other) = default;
Message::Message(Message&& other) noexcept = default;
Message& Message::operator=(const Message& other) = default;
Message& Message::operator=(Message&& other) noexcept = default;
Message::~Message() = default;

const Reflection* Message::GetReflection() const {  // NOLINT(readability-convert-member-functions-to-static)
  static const Reflection kReflection;
  return &kReflection;
}

void Message::Clear() { values_.clear(); }

bool Message::has_field(int field) const { return !values_.empty() && values_[field].index() != 0; }

int Message::field_size(int field) const {
  const FieldDescriptor& described = type_->fields[field];
  if (described.message != nullptr) return field_list<MessageList>(field).size();
  if (described.cpp_type() == FieldDescriptor::CPPTYPE_STRING)
    return field_list<RepeatedPtrField<std::string>>(field).size();
  return with_number_list(described, [&]<typename List>(List*) { return field_list<List>(field).size(); });
}

std::uint64_t Message::field_bits(int field, int element) const {
  if (element == kSingle) return has_field(field) ? std::get<std::uint64_t>(values_[field]) : 0;
  return with_number_list(type_->fields[field],
                          [&]<typename List>(List*) { return to_bits(field_list<List>(field).at(element)); });
}

const std::string& Message::field_text(int field, int element) const {
  return element == kSingle ? field_list<std::string>(field)
                            : field_list<RepeatedPtrField<std::string>>(field).at(element);
}

const Message& Message::field_message(int field, int element) const {
  if (element != kSingle) return *field_list<MessageList>(field).at(element);
  return has_field(field) ? *std::get<OwnedMessage>(values_[field])
                          : default_instance(*type_->fields[field].message);
}

int Message::oneof_case() const {
  for (const FieldDescriptor& field : type_->fields)
    if (field.label == Label::Oneof && has_field(field.index)) return field.number;
  return 0;
}

void Message::put_bits(int field, std::uint64_t bits) {
  if (!type_->fields[field].is_repeated()) {
    slot(field) = bits;
    return;
  }
  with_number_list(type_->fields[field], [&]<typename List>(List*) {
    mutable_field_list<List>(field).Add(from_bits<typename List::value_type>(bits));
  });
}

std::string& Message::put_text(int field) {
  return type_->fields[field].is_repeated()
             ? mutable_field_list<RepeatedPtrField<std::string>>(field).emplace_back()
             : mutable_field_list<std::string>(field);
}

Message& Message::put_message(int field) {
  const FieldDescriptor& described = type_->fields[field];
  if (described.is_repeated())
    return *mutable_field_list<MessageList>(field).emplace_back(described.message->make());
  if (!has_field(field)) slot(field).emplace<OwnedMessage>(described.message->make());
  return *std::get<OwnedMessage>(values_[field]);
}

void Message::clear_field(int field) {
  if (has_field(field)) values_[field] = {};
}

Message::Value& Message::slot(int field) {
  if (values_.empty()) values_.resize(type_->fields.size());
  if (type_->fields[field].label == Label::Oneof) {
    for (const FieldDescriptor& other : type_->fields)
      if (other.label == Label::Oneof && other.index != field) clear_field(other.index);
  }
  return values_[field];
}

}  // namespace google::protobuf
