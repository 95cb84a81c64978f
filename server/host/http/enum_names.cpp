#include "host/http/enum_names.h"

#include <cstddef>
#include <vector>

#include <fmt/format.h>

#include "mission/diagnostic.h"
#include "mission/syntax/json.h"
#include "text/text.h"

namespace sortie::host {
namespace {

namespace protobuf = google::protobuf;
using mission::Json;

constexpr std::size_t kMaxNamesReported = 8;
constexpr std::size_t kLongestNameGuessedAt = 64;

// The usual mistake is to leave off the type's prefix, as in "KILL" for "EVENT_TYPE_KILL".
std::string guess_enum_name(const protobuf::EnumDescriptor& type, const std::string& written) {
  if (written.size() > kLongestNameGuessedAt) return "";
  const std::string ending = '_' + text::lower_case(written);
  std::vector<std::string> names;
  for (int index = 0; index < type.value_count(); ++index) {
    const std::string& name = names.emplace_back(type.value(index)->name());
    if (text::lower_case('_' + name).ends_with(ending)) return " (did you mean " + text::quote(name) + "?)";
  }
  return text::did_you_mean(written, names);
}

bool is_known(const protobuf::EnumDescriptor& type, const std::string& written) {
  const bool number = !written.empty() && written.find_first_not_of("0123456789") == std::string::npos;
  return number || type.FindValueByName(written) != nullptr;
}

void find_in_message(const Json& object, const protobuf::Descriptor& type, std::vector<std::string>& found);

void find_in_field(const Json& value, const protobuf::FieldDescriptor& field,
                   std::vector<std::string>& found) {
  const protobuf::EnumDescriptor* const names = field.enum_type();
  if (value.type == Json::Type::Array) {
    for (const Json& element : value.items) find_in_field(element, field, found);
  } else if (field.message_type() != nullptr) {
    find_in_message(value, *field.message_type(), found);
  } else if (names != nullptr && value.type == Json::Type::String && found.size() < kMaxNamesReported &&
             !is_known(*names, value.text)) {
    found.push_back(fmt::format("unknown {} {} in {}{}", names->name(), text::quote(value.text),
                                field.json_name(), guess_enum_name(*names, value.text)));
  }
}

void find_in_message(const Json& object, const protobuf::Descriptor& type, std::vector<std::string>& found) {
  for (const Json& member : object.items) {
    const protobuf::FieldDescriptor* field = type.FindFieldByCamelcaseName(member.key);
    if (field == nullptr) field = type.FindFieldByName(member.key);
    if (field != nullptr) find_in_field(member, *field, found);
  }
}

}  // namespace

std::string describe_unknown_enum_names(std::string_view json, const protobuf::Descriptor& type) try {
  std::vector<std::string> found;
  find_in_message(mission::parse_json("", json), type, found);
  return found.empty() ? "" : fmt::format("Ignored: {}.", fmt::join(found, "; "));
} catch (const mission::LoadError& error) {  // Protobuf takes more than JSON, such as keys with no quotes.
  return fmt::format("Ignored: an unknown name or field, in a message that is not plain JSON: {}.",
                     text::printable(error.diagnostic().cause));
}

}  // namespace sortie::host
