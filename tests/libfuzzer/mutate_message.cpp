#include "mutate_message.h"

#include <array>
#include <limits>
#include <vector>

#include <google/protobuf/message.h>
#include <google/protobuf/reflection.h>

#include "text/text.h"

namespace sortie::libfuzzer {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

class MessageMutation {
 public:
  MessageMutation(Message& root, Mutator& mutator) : mutator_(mutator) { collect(root); }

  void run() {
    borrow_a_string(*mutator_.pick(messages_));
    change_a_field(*mutator_.pick(messages_));
  }

 private:
  void collect(Message& message) {
    messages_.push_back(&message);
    const Reflection& access = *message.GetReflection();
    for (const FieldDescriptor* field : fields_set_in(message)) {
      if (field->message_type() == nullptr) continue;
      if (!field->is_repeated()) collect(*access.MutableMessage(&message, field));
      for (int index = 0; field->is_repeated() && index < access.FieldSize(message, field); ++index)
        collect(*access.MutableRepeatedMessage(&message, field, index));
    }
  }

  static std::vector<const FieldDescriptor*> fields_set_in(const Message& message) {
    std::vector<const FieldDescriptor*> fields;
    message.GetReflection()->ListFields(message, &fields);
    return fields;
  }

  // A name often refers to another.
  void borrow_a_string(const Message& source) {
    for (const FieldDescriptor* field : fields_set_in(source)) {
      if (field->type() == FieldDescriptor::TYPE_STRING && !field->is_repeated() &&
          (borrowed_.empty() || mutator_.one_in(2))) {
        borrowed_ = source.GetReflection()->GetString(source, field);
      }
    }
  }

  void change_a_field(Message& message) {
    const google::protobuf::Descriptor& type = *message.GetDescriptor();
    if (type.field_count() == 0) return;
    const std::vector<const FieldDescriptor*> set = fields_set_in(message);
    if (set.empty() || mutator_.one_in(2))
      return change_value(message, type.field(mutator_.below(type.field_count())));

    const FieldDescriptor* const field = mutator_.pick(set);
    const Reflection& access = *message.GetReflection();
    if (!mutator_.one_in(4)) return change_value(message, field);
    if (!field->is_repeated()) return access.ClearField(&message, field);
    const int size = access.FieldSize(message, field);
    access.SwapElements(&message, field, mutator_.below(size), size - 1);
    if (mutator_.one_in(2)) access.RemoveLast(&message, field);
  }

  void change_value(Message& message, const FieldDescriptor* field) {
    const auto number = [&](auto old) {
      return static_cast<decltype(old)>(mutator_.number(static_cast<std::int64_t>(old)));
    };
    const auto fraction = [&](auto old) { return other_fraction<decltype(old)>(); };
    switch (field->cpp_type()) {
      case FieldDescriptor::CPPTYPE_INT32:
        return change(message, field, &Reflection::GetInt32, &Reflection::SetInt32, number);
      case FieldDescriptor::CPPTYPE_INT64:
        return change(message, field, &Reflection::GetInt64, &Reflection::SetInt64, number);
      case FieldDescriptor::CPPTYPE_UINT32:
        return change(message, field, &Reflection::GetUInt32, &Reflection::SetUInt32, number);
      case FieldDescriptor::CPPTYPE_UINT64:
        return change(message, field, &Reflection::GetUInt64, &Reflection::SetUInt64, number);
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return change(message, field, &Reflection::GetDouble, &Reflection::SetDouble, fraction);
      case FieldDescriptor::CPPTYPE_FLOAT:
        return change(message, field, &Reflection::GetFloat, &Reflection::SetFloat, fraction);
      case FieldDescriptor::CPPTYPE_BOOL:
        return change(message, field, &Reflection::GetBool, &Reflection::SetBool,
                      [](bool old) { return !old; });
      case FieldDescriptor::CPPTYPE_ENUM:
        return change(message, field, &Reflection::GetEnumValue, &Reflection::SetEnumValue,
                      [&](int old) { return other_enumerator(old, *field->enum_type()); });
      case FieldDescriptor::CPPTYPE_STRING:
        return change(message, field, &Reflection::GetString, &Reflection::SetString,
                      [&](const std::string& old) { return other_string(old, *field); });
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return change_a_field(inner_message(message, field));
    }
  }

  // Of a list, it changes an element or adds one.
  template <typename T>
  void change(Message& message, const FieldDescriptor* field,
              T (Reflection::*get)(const Message&, const FieldDescriptor*) const,
              void (Reflection::*set)(Message*, const FieldDescriptor*, T) const, auto other) {
    const Reflection& access = *message.GetReflection();
    if (!field->is_repeated()) return (access.*set)(&message, field, other((access.*get)(message, field)));
    const auto list = access.GetMutableRepeatedFieldRef<T>(&message, field);
    if (list.empty() || mutator_.one_in(4)) return list.Add(other(T{}));
    const int index = mutator_.below(list.size());
    list.Set(index, other(list.Get(index)));
  }

  // Of a list, a new element, which is most often a copy of another.
  Message& inner_message(Message& message, const FieldDescriptor* field) {
    const Reflection& access = *message.GetReflection();
    if (!field->is_repeated()) return *access.MutableMessage(&message, field);
    const int size = access.FieldSize(message, field);
    Message& added = *access.AddMessage(&message, field);
    if (size > 0 && !mutator_.one_in(4))
      added.CopyFrom(access.GetRepeatedMessage(message, field, mutator_.below(size)));
    return added;
  }

  template <typename T>
  T other_fraction() {
    using Limits = std::numeric_limits<T>;
    constexpr std::array kEdges{Limits::quiet_NaN(), Limits::infinity(), Limits::max(), Limits::denorm_min()};
    return mutator_.one_in(4) ? mutator_.pick(kEdges) : static_cast<T>(mutator_.number(100)) / 10;
  }

  int other_enumerator(int old, const google::protobuf::EnumDescriptor& type) {
    return mutator_.one_in(16) ? static_cast<int>(mutator_.number(old))
                               : type.value(mutator_.below(type.value_count()))->number();
  }

  std::string other_string(const std::string& old, const FieldDescriptor& field) {
    if (mutator_.one_in(3)) return mutator_.word(old);
    if (!borrowed_.empty() && mutator_.one_in(2)) return borrowed_;
    const std::string bytes = Mutator::bytes(old);
    return field.type() == FieldDescriptor::TYPE_BYTES ? bytes : text::utf8_or_latin1(bytes);
  }

  Mutator& mutator_;
  std::vector<Message*> messages_;  // A change may free some.
  std::string borrowed_;
};

}  // namespace

void mutate_message(Message& message, Mutator& mutator) { MessageMutation(message, mutator).run(); }

}  // namespace sortie::libfuzzer
