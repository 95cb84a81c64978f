// Makes the JSON Schema from the keys that the reader uses.
#include <limits>
#include <utility>

#include "mission/write.h"
#include "scene/forms.h"
#include "scene/scene_file.h"

namespace sortie::scene {
namespace {

template <typename T>
Json properties_of(const Keys<T>& keys) {
  Json properties = Json::object();
  for (const Key<T>& key : keys) properties.add(key.name, key.schema);
  return properties;
}

Json reference(std::string_view name) {
  return Json::object().add("$ref", Json::string("#/$defs/" + std::string(name)));
}

// An object with the properties of that definition, and no others but its own.
Json extending(std::string_view name) {
  return reference(name).add("unevaluatedProperties", Json::boolean(false));
}

Json pattern_list(std::string_view name) {
  const Json count = bounded("integer", sim::between(0, std::numeric_limits<int>::max()));
  return list_of(extending(name).add("properties", Json::object().add("count", count)));
}

Json expect_schema() {
  return object_with(
      Json::object()
          .add("findings", list_of(typed("string").add("pattern", Json::string("^[^/]+(/[^/]+){3}$"))))
          .add("scores", list_of(typed("integer")))
          .add("things", pattern_list("thing"))
          .add("events", pattern_list("event"))
          .add("state", reference("state")));
}

Json scene_properties() {
  const Json of_missions = *mission::parse_json("schema", mission::json_schema()).find("properties");
  const Json mission_forms = Json::array({typed("string"), list_of(typed("string")), typed("object")});
  return Json::object()
      .add("$schema", typed("string"))
      .add("version", Json::object().add("const", Json::integer(kFormatVersion)))
      .add("description", typed("string"))
      .add("mission", Json::object().add("anyOf", mission_forms))
      .add("game", *of_missions.find("game"))
      .add("rules", one_of(names(sim::Ruleset{})))
      .add("switches", *of_missions.find("switches"))
      .add("seed", Plain<std::uint64_t>{}.schema())
      .add("seats", bounded("integer", sim::between(1, sim::kMaxSeats)))
      .add("berths", list_of(object_with(properties_of(berth_keys()))))
      .add("ticks", bounded("integer", sim::between(1, kMaxTicks)))
      .add("mission_things", typed("boolean"))
      .add("things", list_of(extending("thing").add("required", strings(sim::words("kind")))))
      .add("explosions", list_of(object_with(properties_of(explosion_keys()))
                                     .add("required", strings(sim::words("type", "x", "y")))))
      .add("state", reference("state"))
      .add("search", object_with(properties_of(search_keys())))
      .add("expect", expect_schema());
}

}  // namespace

std::string json_schema() {
  Json root =
      Json::object()
          .add("$schema", Json::string("https://json-schema.org/draft/2020-12/schema"))
          .add("title", Json::string("Sortie scene"))
          .add("description", Json::string("Made by `sortie fuzz schema`. docs/scenes.md explains each key."))
          .add("required", strings(sim::words("version")));
  for (Json& member : object_with(scene_properties()).items) root.items.push_back(std::move(member));
  root.add("$defs", Json::object()
                        .add("thing", typed("object").add("properties", properties_of(plane_keys())))
                        .add("event", typed("object").add("properties", properties_of(event_keys())))
                        .add("state", object_with(properties_of(state_keys()))));
  return print_json(root);
}

}  // namespace sortie::scene
