#include "mission/json/objectives.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "text/text.h"

namespace sortie::mission {
namespace {

bool is_same_entry(const sim::Side& a, const sim::Side& b) { return a.side == b.side; }
bool is_same_entry(const sim::Counter& a, const sim::Counter& b) {
  return a.name == text::lower_case(b.name);
}
bool is_same_entry(const sim::Trigger& /*a*/, const sim::Trigger& /*b*/) { return false; }

template <Listed T>
void read_listed(const Field& list, std::vector<T>& items, std::size_t limit) {
  const std::ptrdiff_t inherited = std::ssize(items);
  for (const Json& json : list.elements()) {
    const Field entry = list.with(json);
    T given;
    read_value(entry, given);
    const auto is_given = [&](const T& item) { return is_same_entry(item, given); };
    std::size_t index = std::find_if(items.begin(), items.begin() + inherited, is_given) - items.begin();
    if (std::cmp_equal(index, inherited)) {
      if (items.size() >= limit) list.draft.fail(json.line, fmt::format("more than {} {}", limit, list.key));
      index = items.size();
      items.emplace_back();
    }
    read_value(entry, items[index]);
    if constexpr (std::same_as<T, sim::Counter>) items[index].name = text::lower_case(given.name);
    entry.note_lines(fmt::format("/{}/{}", list.key, index));
  }
}

}  // namespace

void read_objectives(const Field& mission) {
  sim::Mission& into = mission.draft.mission;
  if (const auto list = mission.member("sides")) read_listed(*list, into.sides, sim::kMaxSides);
  if (const auto list = mission.member("counters")) read_listed(*list, into.counters, sim::kMaxCounters);
  if (const auto list = mission.member("triggers")) read_listed(*list, into.triggers, sim::kMaxTriggers);
}

}  // namespace sortie::mission
