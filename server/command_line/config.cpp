#include "command_line/config.h"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <string>

#include <fmt/format.h>

#include "disk/whole_file.h"
#include "mission/diagnostic.h"
#include "mission/parse.h"
#include "mission/syntax/json.h"
#include "text/text.h"

namespace sortie::command_line {
namespace {

using mission::Json;

constexpr std::size_t kMaxConfigMebibytes = 1;

std::string key_of(const Option& option) { return option.names.substr(2); }

// As it would be typed after the option.
std::string argument_of(const Json& value, const std::string& key) {
  switch (value.type) {
    case Json::Type::Boolean:
      return value.number != 0 ? "true" : "false";
    case Json::Type::Integer:
      return std::to_string(value.number);
    case Json::Type::OtherNumber:
    case Json::Type::String:
      return value.text;
    case Json::Type::Null:
      throw std::invalid_argument(
          fmt::format("{} must have a value, not null: leave it out to get its default", text::quote(key)));
    default:
      throw std::invalid_argument(fmt::format("{} must be a single value, not {}", text::quote(key),
                                              value.type == Json::Type::Array ? "a list" : "an object"));
  }
}

const Option& option_for(const std::string& written, const std::vector<Option>& options) {
  std::string key = text::lower_case(written);
  std::ranges::replace(key, '_', '-');
  if (const auto found = std::ranges::find(options, key, key_of); found != options.end()) return *found;
  std::vector<std::string> keys;
  std::ranges::transform(options, std::back_inserter(keys), key_of);
  throw std::invalid_argument("unknown key " + text::quote(written) + text::did_you_mean(key, keys));
}

void set_from_json(const Option& option, const Json& member) {
  if (member.type != Json::Type::Array || option.arity != Option::Arity::Many)
    return option.accept(argument_of(member, member.key));
  for (const Json& element : member.items) option.accept(argument_of(element, member.key));
}

}  // namespace

void apply_config(const std::filesystem::path& file, const std::vector<Option>& options,
                  const std::function<bool(const Option&)>& is_set_already) {
  const std::string name = file.string();
  const Json values = mission::parse_json(
      name, mission::checked_text({name, disk::read_file(file, kMaxConfigMebibytes)}, "config file"));
  if (values.type != Json::Type::Object)
    throw mission::LoadError({name, values.line, "a config file must be one object in { }"});
  for (const Json& member : values.items) {
    try {
      const Option& option = option_for(member.key, options);
      if (!is_set_already(option)) set_from_json(option, member);
    } catch (const std::invalid_argument& error) {
      throw mission::LoadError({name, member.line, error.what()});
    }
  }
}

}  // namespace sortie::command_line
