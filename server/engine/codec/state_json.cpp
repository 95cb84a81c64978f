// A world as JSON, driven by the field lists.
#include "codec/event.h"
#include "codec/json.h"
#include "codec/scoreboard.h"
#include "codec/state.h"
#include "sim/world/hash.h"

namespace sortie::codec {
namespace {

template <typename T>
Json as_json(const T& value, std::uint32_t version) {
  if constexpr (std::is_same_v<T, sim::EventId>) {
    return value ? Json(to_string(value)) : Json();
  } else if constexpr (sim::Record<T>) {
    Json object;
    T::fields([&](std::string_view name, auto member, sim::FieldInfo info) {
      if (info.exists_in(version)) object[std::string(name)] = as_json(value.*member, version);
    });
    return object;
  } else if constexpr (sim::List<T> || std::is_same_v<T, sim::SeatSet>) {
    Json array = Json::array();
    for (const auto& element : value) array.push_back(as_json(element, version));
    return array;
  } else if constexpr (sim::Enumeration<T>) {
    return sim::name_of(value);
  } else if constexpr (std::is_same_v<T, sim::Fixed>) {
    return static_cast<double>(value.raw) / sim::Fixed::kOne;
  } else if constexpr (std::is_same_v<T, sim::ThingId>) {
    return value.value;
  } else {
    return value;
  }
}

Json thing_json(const sim::World& world, const sim::Thing& thing) {
  const sim::Picture& picture = world.picture_of(thing);
  Json json = as_json(thing, world.stage->rules_version());
  json["kind"] = world.kind_of(thing).name;
  if (thing.seat == sim::kNone) json["seat"] = nullptr;
  json["picture"] = {{"sprite", world.stage->mission().sprites[picture.sprite].name},
                     {"frame", picture.frame},
                     {"transform", sim::name_of(picture.transform)}};
  json.erase("asleep");
  return json;
}

Json explosion_json(const sim::Stage& stage, const sim::Explosion& explosion) {
  Json json = as_json(explosion, stage.rules_version());
  json["type"] = stage.explosions[explosion.type].name;
  json["kind"] = explosion.kind == sim::kNone ? Json() : Json(stage.kinds[explosion.kind].name);
  return json;
}

}  // namespace

std::string state_json(const sim::World& world) {
  Json json{{"tick", world.tick}, {"hash", hash_text(sim::state_hash(world))}};
  json.update(as_json(world.state(), world.stage->rules_version()));
  json["things"].clear();
  for (const sim::Thing& thing : world.things)
    if (thing.exists()) json["things"].push_back(thing_json(world, thing));
  json["explosions"].clear();
  for (const sim::Explosion& explosion : world.explosions)
    json["explosions"].push_back(explosion_json(*world.stage, explosion));
  return to_line(json);
}

}  // namespace sortie::codec
