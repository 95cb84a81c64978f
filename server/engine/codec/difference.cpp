#include "codec/difference.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "text/text.h"

namespace sortie::codec {
namespace {

enum class Scope : std::uint8_t { Hashed, All };

template <typename T>
std::string shown(const T& value) {
  if constexpr (sim::Enumeration<T>) {
    return std::string(sim::name_of(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    return text::quote(value);
  } else if constexpr (std::is_same_v<T, sim::Fixed>) {
    return fmt::format("{}", static_cast<double>(value.raw) / sim::Fixed::kOne);
  } else if constexpr (std::is_same_v<T, sim::ThingId>) {
    return std::to_string(value.value);
  } else if constexpr (std::is_same_v<T, sim::SeatSet>) {
    std::vector<int> seats;
    for (const int seat : value) seats.push_back(seat);
    return fmt::format("[{}]", fmt::join(seats, ", "));
  } else {
    return fmt::format("{}", value);
  }
}

// Puts a step in front of the path to the field.
std::optional<Difference> under(std::string_view step, std::optional<Difference> difference) {
  if (difference) {
    const bool joined = difference->field.empty() || difference->field.starts_with('[');
    difference->field = fmt::format("{}{}{}", step, joined ? "" : ".", difference->field);
  }
  return difference;
}

template <typename T>
std::optional<Difference> compare(const T& left, const T& right, Scope scope) {
  if constexpr (sim::Record<T>) {
    std::optional<Difference> found;
    T::fields([&](std::string_view name, auto member, sim::FieldInfo info) {
      if (!found && (info.hashed || scope == Scope::All))
        found = under(name, compare(left.*member, right.*member, scope));
    });
    return found;
  } else if constexpr (sim::List<T>) {
    for (std::size_t index = 0; index < std::min(left.size(), right.size()); ++index)
      if (auto found = compare(left[index], right[index], scope))
        return under(fmt::format("[{}]", index), std::move(found));
    return under("length", compare(left.size(), right.size(), scope));
  } else {
    if (left == right) return std::nullopt;
    return Difference{.left = shown(left), .right = shown(right)};
  }
}

// A row without what makes no difference. One beyond the table's end is a free row that was never used.
sim::Thing row_of(const sim::State& state, std::uint32_t slot) {
  if (slot >= state.things.size()) return {.id = {slot}};
  if (!state.things[slot].exists()) return {.id = state.things[slot].id};
  sim::Thing thing = state.things[slot];
  thing.asleep = false;
  return thing;
}

std::optional<Difference> compare_things(const sim::Stage& stage, const sim::State& left,
                                         const sim::State& right, Scope scope) {
  for (std::uint32_t slot = 0; slot < std::max(left.things.size(), right.things.size()); ++slot) {
    const sim::Thing a = row_of(left, slot);
    const sim::Thing b = row_of(right, slot);
    auto found =
        a.exists() == b.exists() ? compare(a, b, scope) : under("status", compare(a.status, b.status, scope));
    if (!found) continue;
    const sim::Thing& named = a.exists() ? a : b;
    const bool has_kind = named.exists() && std::cmp_less(named.kind, stage.kinds.size());
    found->thing = named.id;
    found->subject = fmt::format("thing {} ({})", named.id.value,
                                 has_kind ? text::printable(stage.kinds[named.kind].name) : "gone");
    return found;
  }
  return std::nullopt;
}

template <typename T>
std::optional<Difference> compare_each(std::string_view noun, const std::vector<T>& left,
                                       const std::vector<T>& right, Scope scope) {
  for (std::size_t index = 0; index < std::min(left.size(), right.size()); ++index) {
    if (auto found = compare(left[index], right[index], scope)) {
      found->subject = fmt::format("{} {}", noun, index);
      return found;
    }
  }
  return std::nullopt;
}

std::optional<Difference> compare_globals(sim::State left, sim::State right, Scope scope) {
  // The rows have been compared; their number has not.
  std::ranges::fill(left.things, sim::Thing{});
  std::ranges::fill(right.things, sim::Thing{});
  auto found = compare(left, right, scope);
  if (found) found->subject = "world";
  return found;
}

}  // namespace

std::optional<Difference> first_difference(const sim::Stage& stage, const sim::State& left,
                                           const sim::State& right) {
  if (left == right) return std::nullopt;
  for (const Scope scope : {Scope::Hashed, Scope::All}) {
    if (auto found = compare_things(stage, left, right, scope)) return found;
    if (auto found = compare_each("seat", left.seats, right.seats, scope)) return found;
    if (auto found = compare_each("explosion", left.explosions, right.explosions, scope)) return found;
    if (auto found = compare_globals(left, right, scope)) return found;
  }
  return std::nullopt;
}

std::optional<Difference> first_difference(const sim::Setup& left, const sim::Setup& right) {
  auto found = compare(left, right, Scope::All);
  if (found) found->subject = "setup";
  return found;
}

std::string to_string(const Difference& difference) {
  return fmt::format("{}: {} is {} against {}", difference.subject, difference.field, difference.left,
                     difference.right);
}

}  // namespace sortie::codec
