// A rules version names the behaviour of `step`, of its events and of the state hash together. Each adds
// fields and enumerators to the one before, and they say so where they are listed.
#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/core/fields.h"

namespace sortie::sim {

// The newest. Every version from kFirstRulesVersion up to it can be played.
inline constexpr std::uint32_t kRulesVersion = 2;
// From this version on, a score stops at the ends of its range.
inline constexpr std::uint32_t kSaturatingVersion = 2;

// An enumeration that has grown overloads this beside its `names`.
template <Enumeration T>
constexpr std::uint32_t version_of(T /*enumerator*/) {
  return kFirstRulesVersion;
}

// New enumerators go at the end, so a version has the first so many.
template <Enumeration T>
constexpr int count_in(std::uint32_t version) {
  int count = kCountOf<T>;
  while (count > 0 && version_of(static_cast<T>(count - 1)) > version) --count;
  return count;
}

// The oldest version that can express the value: it has every enumerator in it, and every field that is not
// at its default.
template <typename T>
std::uint32_t oldest_version_for(const T& value) {
  std::uint32_t version = kFirstRulesVersion;
  if constexpr (Record<T>) {
    T::fields([&](std::string_view /*name*/, auto member, FieldInfo info) {
      if (info.since > version && value.*member != T{}.*member) version = info.since;
      version = std::max(version, oldest_version_for(value.*member));
    });
  } else if constexpr (List<T>) {
    for (const auto& element : value) version = std::max(version, oldest_version_for(element));
  } else if constexpr (Enumeration<T>) {
    version = version_of(value);
  }
  return version;
}

}  // namespace sortie::sim
