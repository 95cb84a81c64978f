// The forms that a value takes in a scene file. Each can read it, write it, and give its schema.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

#include "mission/json/writer.h"
#include "mission/named.h"
#include "scene/keys.h"

namespace sortie::scene {

inline Json typed(std::string_view type) { return Json::object().add("type", Json::string(type)); }

inline Json bounded(std::string_view type, sim::FieldInfo range) {
  return typed(type).add("minimum", Json::integer(range.min)).add("maximum", Json::integer(range.max));
}

inline Json list_of(Json item) { return typed("array").add("items", std::move(item)); }

inline Json strings(std::span<const std::string_view> words) {
  Json list = Json::array();
  for (const std::string_view word : words) list.items.push_back(Json::string(word));
  return list;
}

inline Json one_of(std::span<const std::string_view> words) {
  return Json::object().add("enum", strings(words));
}

inline Json object_with(Json properties) {
  return typed("object")
      .add("additionalProperties", Json::boolean(false))
      .add("properties", std::move(properties));
}

inline Field in_range(const Field& value, sim::FieldInfo range) {
  return {value.draft, value.json, value.key, range};
}

inline int read_seat(const Field& value, const sim::World& start) {
  return in_range(value, sim::between(0, start.stage->seats() - 1)).integer();
}

// The form that follows from the value's type, within the range of its field.
template <typename V>
struct Plain {
  sim::FieldInfo info;

  void read(const Field& value, const sim::World& start, V& out) const {
    if constexpr (sim::List<V>) {
      out.clear();
      for (const Json& item : value.elements())
        Plain<typename V::value_type>{info}.read(value.with(item), start, out.emplace_back());
    } else if constexpr (sim::Record<V>) {
      std::vector<std::string_view> known;
      for_each_part([&](std::string_view name, auto /*member*/, auto /*form*/) { known.push_back(name); });
      value.expect_keys(known, {});
      for_each_part([&](std::string_view name, auto member, auto form) {
        if (const auto given = value.member(name)) form.read(*given, start, out.*member);
      });
    } else if constexpr (std::is_same_v<V, sim::SeatSet>) {
      out = {};
      for (const Json& item : value.elements()) out |= sim::SeatSet::of(read_seat(value.with(item), start));
    } else if constexpr (std::is_same_v<V, sim::ThingId>) {
      Plain<std::uint32_t>{}.read(value, start, out.value);
    } else if constexpr (kUnsigned) {
      out = static_cast<V>(read_unsigned(value, std::numeric_limits<V>::max()));
    } else {
      mission::read_value(in_range(value, range()), out);
    }
  }

  [[nodiscard]] Json write(const sim::World& start, const V& value) const {
    if constexpr (sim::List<V> || std::is_same_v<V, sim::SeatSet>) {
      Json list = Json::array();
      for (const auto& item : value)
        list.items.push_back(Plain<std::decay_t<decltype(item)>>{}.write(start, item));
      return list;
    } else if constexpr (sim::Record<V>) {
      Json object = Json::object();
      for_each_part([&](std::string_view name, auto member, auto form) {
        if (value.*member != V{}.*member) object.add(name, form.write(start, value.*member));
      });
      return object;
    } else if constexpr (std::is_same_v<V, sim::ThingId>) {
      return unsigned_json(value.value);
    } else if constexpr (kUnsigned) {
      return unsigned_json(value);
    } else {
      return mission::json_of(value);
    }
  }

  [[nodiscard]] Json schema() const {
    if constexpr (sim::List<V>)
      return list_of(Plain<typename V::value_type>{info}.schema());
    else if constexpr (sim::Record<V>)
      return record_schema();
    else if constexpr (std::is_same_v<V, sim::SeatSet>)
      return list_of(bounded("integer", sim::between(0, sim::kMaxSeats - 1)));
    else if constexpr (std::is_same_v<V, sim::ThingId> || kUnsigned)
      return typed("integer").add("minimum", Json::integer(0));
    else if constexpr (sim::Enumeration<V>)
      return one_of(names(V{}));
    else if constexpr (std::is_same_v<V, bool>)
      return typed("boolean");
    else
      return bounded(std::is_same_v<V, int> ? "integer" : "number", range());
  }

 private:
  static constexpr bool kUnsigned = std::is_unsigned_v<V> && !std::is_same_v<V, bool>;

  // Each field of a record, but for the events that caused it.
  static void for_each_part(auto use) {
    V::fields([&](std::string_view name, auto member, sim::FieldInfo part_info) {
      using Part = std::remove_cvref_t<decltype(V{}.*member)>;
      if constexpr (!std::is_same_v<Part, sim::EventId>) use(name, member, Plain<Part>{part_info});
    });
  }

  static Json record_schema() {
    Json properties = Json::object();
    for_each_part(
        [&](std::string_view name, auto /*member*/, auto form) { properties.add(name, form.schema()); });
    return object_with(std::move(properties));
  }

  [[nodiscard]] sim::FieldInfo range() const {
    using Whole = std::numeric_limits<std::conditional_t<std::is_same_v<V, sim::Fixed>, std::int16_t, int>>;
    return sim::between(std::max<std::int64_t>(info.min, Whole::min()),
                        std::min<std::int64_t>(info.max, Whole::max()));
  }
};

struct SeatNumber {
  static void read(const Field& value, const sim::World& start, int& out) { out = read_seat(value, start); }
  static Json write(const sim::World& /*start*/, int seat) {
    return seat == sim::kNone ? Json() : Json::integer(seat);
  }
  static Json schema() { return bounded("integer", sim::between(0, sim::kMaxSeats - 1)); }
};

// The place of a sprite, a kind or an explosion in its list.
template <typename Definition>
int read_name(const Field& value, std::string_view noun, const std::vector<Definition>& list) {
  const Definition* found = mission::find_named(list, value.string(sim::kMaxNameLength));
  if (found == nullptr)
    value.draft.fail(value.json.line, mission::unknown_word(noun, value.json.text, mission::names_in(list)));
  return static_cast<int>(found - list.data());
}

template <auto kList>
struct Name {
  std::string_view noun;

  void read(const Field& value, const sim::World& start, int& out) const {
    out = read_name(value, noun, (*start.stage).*kList);
  }
  static Json write(const sim::World& start, int index) {
    return index == sim::kNone ? Json() : Json::string(((*start.stage).*kList)[index].name);
  }
  static Json schema() { return typed("string"); }
};

inline constexpr Name<&sim::Stage::kinds> kKindName{"kind"};
inline constexpr Name<&sim::Stage::explosions> kExplosionName{"explosion"};

// An index into the stage's pictures, as a sprite, a frame and a transform.
struct PictureName {
  static void read(const Field& value, const sim::World& start, int& out);
  static Json write(const sim::World& start, int index);
  static Json schema();
};

// An input, as a list of words.
struct KeyNames {
  static void read(const Field& value, const sim::World& start, sim::Input& out);
  static Json write(const sim::World& start, sim::Input keys);
  static Json schema();
};

// The ground, as the stretches in which it is not that of the first tick.
struct GroundChanges {
  static void read(const Field& value, const sim::World& start, std::vector<std::int16_t>& out);
  static Json write(const sim::World& start, const std::vector<std::int16_t>& ground);
  static Json schema();
};

}  // namespace sortie::scene
