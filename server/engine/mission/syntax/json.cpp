#include "mission/syntax/json.h"

#include <algorithm>
#include <utility>

#include "text/text.h"

namespace sortie::mission {
namespace {

Json of_type(Json::Type type) {
  Json json;
  json.type = type;
  return json;
}

}  // namespace

Json Json::boolean(bool value) {
  Json json = of_type(Type::Boolean);
  json.number = value ? 1 : 0;
  return json;
}

Json Json::integer(std::int64_t value) {
  Json json = of_type(Type::Integer);
  json.number = value;
  return json;
}

Json Json::other_number(std::string_view written, double nearest) {
  Json json = of_type(Type::OtherNumber);
  json.text = written;
  json.nearest = nearest;
  return json;
}

Json Json::string(std::string_view value) {
  Json json = of_type(Type::String);
  json.text = value;
  return json;
}

Json Json::array(std::vector<Json> elements) {
  Json json = of_type(Type::Array);
  json.items = std::move(elements);
  return json;
}

Json Json::object() { return of_type(Type::Object); }

Json& Json::add(std::string_view name, Json value) & {
  value.key = name;
  items.push_back(std::move(value));
  return *this;
}

Json Json::add(std::string_view name, Json value) && { return std::move(add(name, std::move(value))); }

const Json* Json::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      items, [&](const Json& member) { return text::equal_ignoring_case(member.key, name); });
  return found == items.end() ? nullptr : &*found;
}

}  // namespace sortie::mission
