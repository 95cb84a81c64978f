#include "mission/json/writer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "embedded/starter.h"
#include "mission/json/format.h"
#include "mission/named.h"
#include "mission/parse.h"
#include "mission/write.h"

namespace sortie::mission {
namespace {

// Each `changes(value, before)` is the JSON that turns `before` into `value` when it is read.

template <typename T>
  requires requires(const T& value) { json_of(value); }
Json changes(const T& value, const T& /*before*/) {
  return json_of(value);
}

Json list_of_strings(const std::vector<std::string>& strings) {
  Json list = Json::array();
  for (const std::string& each : strings) list.items.push_back(Json::string(each));
  return list;
}

Json changes(const std::vector<std::string>& names, const std::vector<std::string>& /*before*/) {
  return list_of_strings(names);
}

Json changes(const std::vector<sim::Rewrite>& rules, const std::vector<sim::Rewrite>& /*before*/) {
  Json object = Json::object();
  for (const sim::Rewrite& rule : rules) object.add(rule.symbol, Json::string(rule.becomes));
  return object;
}

Json changes(const std::vector<sim::SwitchSetting>& settings,
             const std::vector<sim::SwitchSetting>& /*before*/) {
  Json object = Json::object();
  for (const sim::SwitchSetting& setting : settings)
    object.add(sim::name_of(setting.name), json_of(setting.on));
  return object;
}

// The ground: a height for each column, but one point for the rest of a level stretch.
Json changes(const std::vector<int>& ground, const std::vector<int>& /*before*/) {
  constexpr int kShortestStretch = 4;
  Json list = Json::array();
  for (auto column = ground.begin(); column != ground.end();) {
    const int height = *column;
    const auto end = std::find_if(column, ground.end(), [&](int other) { return other != height; });
    list.items.push_back(json_of(height));
    if (end - column < kShortestStretch) {
      ++column;
    } else {
      list.items.push_back(Json::array({Json::integer(end - ground.begin() - 1), json_of(height)}));
      column = end;
    }
  }
  return list;
}

Json changes(const sim::Sprite& sprite, const sim::Sprite& before) {
  const bool whole = sprite.frames.size() != before.frames.size();
  Json frames = whole ? Json::array() : Json::object();
  for (std::size_t number = 0; number < sprite.frames.size(); ++number)
    if (whole || sprite.frames[number] != before.frames[number])
      frames.add(std::to_string(number), list_of_strings(sprite.frames[number].rows));
  return frames;
}

template <sim::Record T>
  requires(!std::same_as<T, sim::Sprite>)
Json changes(const T& record, const T& before);

template <typename T>
  requires Placed<T> || Listed<T>
Json changes(const std::vector<T>& items, const std::vector<T>& /*before*/) {
  Json list = Json::array();
  for (const T& item : items) list.items.push_back(changes(item, T{}));
  return list;
}

template <typename T>
  requires Definition<T> || std::same_as<T, sim::Sprite>
Json changes(const std::vector<T>& definitions, const std::vector<T>& before) {
  Json object = Json::object();
  for (const T& definition : definitions) {
    const T* known = find_named(before, definition.name);
    if (known != nullptr && *known == definition) continue;
    object.add(definition.name, changes(definition, known != nullptr ? *known : T{}));
  }
  return object;
}

template <sim::Record T>
  requires(!std::same_as<T, sim::Sprite>)
Json changes(const T& record, const T& before) {
  const std::vector<std::string_view> required = required_keys<T>();
  Json object = Json::object();
  for_each_key<T>([&](std::string_view key, auto member, sim::FieldInfo /*info*/) {
    // Left out, a mission's name would be its file's, and an explosion's style that of its options.
    const bool always =
        (key == "name" && std::same_as<T, sim::Mission>) || key == "style" || find_word(required, key);
    if (always || record.*member != before.*member) object.add(key, changes(record.*member, before.*member));
  });
  return object;
}

// A field that a mission has put back to its default differs from the standard definition, and must be said.
void add_missing_keys(Json& object, const Json& other) {
  for (const Json& member : other.items) {
    const auto own = std::ranges::find(object.items, member.key, &Json::key);
    if (own == object.items.end())
      object.items.push_back(member);
    else if (own->type == Json::Type::Object && member.type == Json::Type::Object)
      add_missing_keys(*own, member);
  }
}

}  // namespace

// The fewest decimals that read back as the same value.
Json json_of(sim::Fixed value) {
  const double exact = static_cast<double>(value.raw) / sim::Fixed::kOne;
  for (int decimals = 0;; ++decimals) {
    const double scale = std::pow(10, decimals);
    if (std::lround(std::round(exact * scale) / scale * sim::Fixed::kOne) == value.raw)
      return Json::other_number(fmt::format("{:.{}f}", std::round(exact * scale) / scale, decimals), exact);
  }
}

std::string to_json(const sim::Mission& mission, Detail detail) {
  Json root = Json::object().add("version", Json::integer(kFormatVersion));
  if (detail == Detail::Everything) add_missing_keys(root, changes(mission, sim::Mission{}));
  add_missing_keys(root, changes(mission, standard_definitions()));
  return print_json(root);
}

std::string_view starter_mission() { return embedded::kStarter.front().bytes; }

}  // namespace sortie::mission
