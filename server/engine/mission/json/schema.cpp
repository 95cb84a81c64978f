// Makes the JSON Schema from the field lists that the reader uses, so the two cannot drift apart.
#include <span>
#include <utility>

#include "mission/json/format.h"
#include "mission/json/writer.h"
#include "mission/parse.h"
#include "mission/write.h"
#include "sim/mission/validate.h"

namespace sortie::mission {
namespace {

Json typed(std::string_view type) { return Json::object().add("type", Json::string(type)); }

Json bounded(std::string_view type, sim::FieldInfo range) {
  return typed(type).add("minimum", Json::integer(range.min)).add("maximum", Json::integer(range.max));
}

Json word_list(std::span<const std::string_view> words) {
  Json list = Json::array();
  for (const std::string_view word : words) list.items.push_back(Json::string(word));
  return list;
}

Json one_of_words(std::span<const std::string_view> words) {
  return Json::object().add("enum", word_list(words));
}
Json either(Json first, Json second) {
  return Json::object().add("anyOf", Json::array({std::move(first), std::move(second)}));
}
Json list_of(Json item) { return typed("array").add("items", std::move(item)); }
Json object_of(Json member) { return typed("object").add("additionalProperties", std::move(member)); }
Json keyed_by(Json key, Json member) {
  return object_of(std::move(member)).add("propertyNames", std::move(key));
}
Json matching(std::string_view pattern) { return typed("string").add("pattern", Json::string(pattern)); }

Json ground_schema() {
  const Json parts = Json::array(
      {bounded("integer", kColumnRange), bounded("integer", kHeightRange), one_of_words(kGroundJoins)});
  Json point = typed("array")
                   .add("prefixItems", parts)
                   .add("minItems", Json::integer(2))
                   .add("maxItems", Json::integer(3));
  return list_of(either(bounded("integer", kHeightRange), std::move(point)));
}

Json sprite_schema() {
  const Json frame = list_of(matching("^[ .*#-]*$"))
                         .add("minItems", Json::integer(1))
                         .add("maxItems", Json::integer(sim::kMaxFrameSide));
  return either(list_of(frame), keyed_by(matching("^[0-9]+$"), frame));
}

Json extra_key_schema(std::string_view key) {
  if (key == "version") return Json::object().add("const", Json::integer(kFormatVersion));
  if (key == "base") return one_of_words(builtin_names());
  if (key == "mirror") return typed("boolean");
  if (key == "repeat") return bounded("integer", kRepeatRange);
  if (key == "spacing") return bounded("integer", kSpacingRange);
  return typed("string");
}

template <typename T>
Json schema_of(sim::FieldInfo range);

template <sim::Record T>
Json record_schema() {
  Json properties = Json::object();
  for (const std::string_view key : extra_keys<T>()) properties.add(key, extra_key_schema(key));
  const T defaults;
  for_each_key<T>([&]<typename Member>(std::string_view key, Member T::* member, sim::FieldInfo range) {
    Json property = schema_of<Member>(range);
    if constexpr (requires { json_of(defaults.*member); }) property.add("default", json_of(defaults.*member));
    properties.add(key, std::move(property));
  });
  Json schema = object_of(Json::boolean(false));
  if (const auto required = required_keys<T>(); !required.empty())
    schema.add("required", word_list(required));
  return std::move(schema).add("properties", std::move(properties));
}

template <typename Item>
Json collection_schema() {
  if constexpr (std::same_as<Item, int>)
    return ground_schema();
  else if constexpr (std::same_as<Item, sim::SwitchSetting>)
    return keyed_by(one_of_words(names(sim::Switch{})), typed("boolean"));
  else if constexpr (std::same_as<Item, sim::Rewrite>)
    return keyed_by(matching("^.$"), typed("string"));
  else if constexpr (std::same_as<Item, sim::Sprite>)
    return object_of(sprite_schema());
  else if constexpr (Definition<Item>)
    return object_of(record_schema<Item>());
  else
    return list_of(schema_of<Item>(sim::kAnyValue));
}

template <typename T>
Json schema_of([[maybe_unused]] sim::FieldInfo range) {
  if constexpr (std::same_as<T, bool>)
    return typed("boolean");
  else if constexpr (std::same_as<T, int>)
    return bounded("integer", range);
  else if constexpr (std::same_as<T, sim::Fixed>)
    return bounded("number", range);
  else if constexpr (std::same_as<T, std::string>)
    return typed("string");
  else if constexpr (sim::Enumeration<T>)
    return one_of_words(names(T{}));
  else if constexpr (sim::List<T>)
    return collection_schema<typename T::value_type>();
  else
    return record_schema<T>();
}

}  // namespace

std::string json_schema() {
  Json root =
      Json::object()
          .add("$schema", Json::string("https://json-schema.org/draft/2020-12/schema"))
          .add("title", Json::string("Sortie mission"))
          .add("description", Json::string("Made by `sortie mission schema`. docs/missions.md explains "
                                           "each key, and `sortie mission check` checks the rest."));
  for (Json& member : record_schema<sim::Mission>().items) root.items.push_back(std::move(member));
  return print_json(root);
}

}  // namespace sortie::mission
