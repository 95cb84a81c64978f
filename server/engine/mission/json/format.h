// The JSON mission format is sim's field lists, key for field. This is what the reader, the writer and the
// schema share about the places where it is more than that.
#pragma once

#include <concepts>
#include <string_view>
#include <vector>

#include "sim/mission/mission.h"

namespace sortie::mission {

inline constexpr int kFormatVersion = 1;

// Written as a member of an object, with its name for the key.
template <typename T>
concept Definition = std::same_as<T, sim::Kind> || std::same_as<T, sim::ExplosionType>;

// Stands somewhere along the map, and so can be repeated and mirrored.
template <typename T>
concept Placed = std::same_as<T, sim::Runway> || std::same_as<T, sim::Placement> ||
                 std::same_as<T, sim::Wall> || std::same_as<T, sim::Pool> || std::same_as<T, sim::Zone>;

// Written as an object in a list, with no shorthands.
template <typename T>
concept Listed = std::same_as<T, sim::Side> || std::same_as<T, sim::Counter> ||
                 std::same_as<T, sim::Trigger> || std::same_as<T, sim::Action>;

inline constexpr sim::FieldInfo kRepeatRange = sim::between(1, sim::ThingId::kSlots);
inline constexpr sim::FieldInfo kSpacingRange = sim::between(-sim::kMaxWidth, sim::kMaxWidth);
inline constexpr sim::FieldInfo kColumnRange = sim::between(0, sim::kMaxWidth - 1);
inline constexpr sim::FieldInfo kHeightRange = sim::between(0, sim::kMaxAltitude);

// How the ground gets to a point from the column before.
inline constexpr auto kGroundJoins = sim::words("line", "curve");

// Calls `visit(key, &T::member, info)` for each field that is a key of T's object.
template <sim::Record T>
void for_each_key(const auto& visit) {
  T::fields([&](std::string_view key, auto member, sim::FieldInfo info) {
    if (!Definition<T> || key != "name") visit(key, member, info);
  });
}

// The keys of T's object that are not fields.
template <sim::Record T>
std::vector<std::string_view> extra_keys() {
  if constexpr (std::same_as<T, sim::Mission>) return {"$schema", "version", "base", "mirror"};
  if constexpr (Definition<T>) return {"like"};
  if constexpr (Placed<T>) return {"repeat", "spacing", "mirror"};
  return {};
}

// Those with no default worth having.
template <sim::Record T>
std::vector<std::string_view> required_keys() {
  if constexpr (std::same_as<T, sim::Mission>) return {"version"};
  if constexpr (std::same_as<T, sim::Runway>) return {"x"};
  if constexpr (std::same_as<T, sim::Placement>) return {"kind", "x"};
  if constexpr (std::same_as<T, sim::Wall>) return {"x1", "y1", "x2", "y2"};
  if constexpr (std::same_as<T, sim::Pool>) return {"left", "right"};
  if constexpr (std::same_as<T, sim::Zone>) return {"name", "left", "right"};
  if constexpr (std::same_as<T, sim::Side>) return {"side"};
  if constexpr (std::same_as<T, sim::Counter>) return {"name"};
  if constexpr (std::same_as<T, sim::Trigger>) return {"on", "then"};
  if constexpr (std::same_as<T, sim::Action>) return {"do"};
  return {};
}

}  // namespace sortie::mission
