// Checks every field of a record, at any depth, against the range that its field list gives it.
#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "sim/mission/validate.h"

namespace sortie::sim {

inline std::optional<Fault> out_of_range(std::int64_t value, std::int64_t min, std::int64_t max) {
  if (value >= min && value <= max) return std::nullopt;
  return Fault{.message = std::to_string(value) + " is not between " + std::to_string(min) + " and " +
                          std::to_string(max)};
}

// Puts a step in front of a fault's path.
inline std::optional<Fault> within(std::string_view step, std::optional<Fault> fault) {
  if (fault) fault->path = "/" + std::string(step) + fault->path;
  return fault;
}

// The first fault that `check` finds in an element, with its index in front of its path.
template <typename Elements>
std::optional<Fault> first_fault_among(const Elements& elements, auto&& check) {
  for (std::size_t index = 0; index < elements.size(); ++index)
    if (std::optional<Fault> fault = check(elements[index]))
      return within(std::to_string(index), std::move(fault));
  return std::nullopt;
}

template <typename T>
std::optional<Fault> find_range_fault(const T& value, FieldInfo info = kAnyValue) {
  if constexpr (Record<T>) {
    std::optional<Fault> fault;
    T::fields([&](std::string_view name, auto member, FieldInfo member_info) {
      if (!fault) fault = within(name, find_range_fault(value.*member, member_info));
    });
    return fault;
  } else if constexpr (List<T>) {
    return first_fault_among(value, [&](const auto& element) { return find_range_fault(element, info); });
  } else if constexpr (Enumeration<T>) {
    return out_of_range(static_cast<std::int64_t>(value), 0, kCountOf<T> - 1);
  } else if constexpr (std::is_same_v<T, Fixed>) {
    return out_of_range(value.whole(), info.min, info.max);
  } else if constexpr (std::is_signed_v<T>) {
    return out_of_range(value, info.min, info.max);
  } else {
    return std::nullopt;
  }
}

}  // namespace sortie::sim
