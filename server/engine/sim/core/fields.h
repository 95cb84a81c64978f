// Each record of a mission or a world lists its fields once, in a static `fields` function, and each
// enumeration its words, in a `names` overload. Validation, hashing, file formats and comparisons are
// all driven by those lists, and a test holds each list to the members that the compiler sees.
//
// A field is a bool, an integer, an enumeration, a string, a Fixed, a ThingId, a SeatSet, another record,
// or a vector of any of these but bool.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <type_traits>
#include <vector>

namespace sortie::sim {

inline constexpr std::uint32_t kFirstRulesVersion = 1;

struct FieldInfo {
  // Both included. They bound an integer, a Fixed (in whole units), or each element of a vector.
  std::int64_t min = std::numeric_limits<std::int64_t>::min();
  std::int64_t max = std::numeric_limits<std::int64_t>::max();
  // False for state that is kept in snapshots but cannot affect play.
  bool hashed = true;
  // The rules version that brought it. In older ones it keeps its default, and is neither hashed nor sent.
  std::uint32_t since = kFirstRulesVersion;

  // The first test is for the compiler, which then drops the second.
  [[nodiscard]] constexpr bool exists_in(std::uint32_t version) const {
    return since == kFirstRulesVersion || since <= version;
  }
  [[nodiscard]] constexpr bool hashed_in(std::uint32_t version) const { return hashed && exists_in(version); }
};

constexpr FieldInfo between(std::int64_t min, std::int64_t max) { return {.min = min, .max = max}; }
inline constexpr FieldInfo kAnyValue{};
inline constexpr FieldInfo kUnhashed{.hashed = false};

constexpr FieldInfo since(std::uint32_t version, FieldInfo info = kAnyValue) {
  info.since = version;
  return info;
}

namespace detail {
struct IgnoreField {
  constexpr void operator()(std::string_view /*name*/, auto /*member*/, FieldInfo /*info*/) const {}
};
}  // namespace detail

// `T::fields(field)` calls `field(name, &T::member, info)` for each member.
template <typename T>
concept Record = requires { T::fields(detail::IgnoreField{}); };

// `names(T{})` is an array of words, indexed by the enumerator's value.
template <typename T>
concept Enumeration = std::is_enum_v<T> && requires { names(T{}); };

template <typename T>
concept List = std::is_same_v<T, std::vector<typename T::value_type>>;

template <Enumeration T>
inline constexpr std::size_t kCountOf = names(T{}).size();

template <Enumeration T>
constexpr std::string_view name_of(T value) {
  return names(T{})[static_cast<std::size_t>(value)];
}

template <typename... Words>
constexpr auto words(Words... each) {
  return std::array<std::string_view, sizeof...(Words)>{each...};
}

}  // namespace sortie::sim
