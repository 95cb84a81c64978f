// The pieces from which a mission's validation is made.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/mission/name_index.h"
#include "sim/mission/ranges.h"

namespace sortie::sim::checks {

using Finding = std::optional<Fault>;

inline Finding fault_if(bool wrong, std::string_view field, std::string_view message) {
  return wrong ? within(field, Fault{.message = std::string(message)}) : std::nullopt;
}

// Runs the checks in turn up to the first that finds something, so each may rely on those before it.
Finding first_of(auto&&... checks) {
  Finding finding;
  (void)((finding = checks()) || ...);
  return finding;
}

inline Finding too_many(std::string_view field, std::size_t count, std::size_t limit) {
  if (count <= limit) return std::nullopt;
  return fault_if(true, field, std::to_string(count) + " is more than the limit of " + std::to_string(limit));
}

template <typename Named>
struct Definitions {
  const std::vector<Named>& list;
  NameIndex index{list};

  const Named* operator[](std::string_view name) const {
    const int place = index.find(name);
    return place == kNone ? nullptr : &list[place];
  }
};

// All that a mission's parts may refer to.
struct Catalogue {
  const Mission& mission;
  Definitions<Sprite> sprites{mission.sprites};
  Definitions<Kind> kinds{mission.kinds};
  Definitions<ExplosionType> explosions{mission.explosions};
};

inline Finding check_name(const std::string& name) {
  return fault_if(name.empty() || name.size() > kMaxNameLength, "name",
                  "a name has 1 to " + std::to_string(kMaxNameLength) + " bytes");
}

template <typename Named>
Finding check_names(const Definitions<Named>& defined) {
  return first_fault_among(defined.list, [&](const Named& entry) -> Finding {
    if (Finding fault = check_name(entry.name)) return fault;
    return fault_if(defined[entry.name] != &entry, "name", "\"" + entry.name + "\" is defined twice");
  });
}

template <typename Named>
Finding check_reference(const Definitions<Named>& defined, const std::string& name, std::string_view what) {
  if (defined[name] != nullptr) return std::nullopt;
  Fault fault{.message = "unknown " + std::string(what) + " \"" + name + "\"", .unknown = name};
  for (const Named& entry : defined.list) fault.known.push_back(entry.name);
  return fault;
}

inline Finding check_kind_reference(const Catalogue& known, const std::string& name,
                                    std::initializer_list<Category> allowed) {
  if (Finding unknown = check_reference(known.kinds, name, "kind")) return unknown;
  const Category category = known.kinds[name]->category;
  if (std::ranges::find(allowed, category) != allowed.end()) return std::nullopt;
  std::string wanted;
  for (const Category each : allowed) wanted += (wanted.empty() ? "" : " or ") + std::string(name_of(each));
  return Fault{.message =
                   "\"" + name + "\" is of category " + std::string(name_of(category)) + ", not " + wanted};
}

// Of the sides, zones, groups, counters and triggers, in a mission that is otherwise sound.
Finding check_objectives(const Catalogue& known);

}  // namespace sortie::sim::checks
