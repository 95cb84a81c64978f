#include "fuzz/order/signature.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <vector>

namespace sortie::fuzz {
namespace {

using sim::Event;
using sim::EventType;
using sim::Item;
using sim::kNone;

struct SwapEvidence {
  const sim::Stage& stage;
  const Swap& swap;
  const sim::Events& unswapped;
  const sim::Events& swapped;

  // Whether either order has such an event.
  bool shows(auto matches) const {
    return std::ranges::any_of(unswapped, matches) || std::ranges::any_of(swapped, matches);
  }

  [[nodiscard]] std::string_view category(int kind) const {
    return kind == kNone ? "any" : sim::name_of(stage.kinds[kind].category);
  }

  // A cascade does its harm by blasts.
  [[nodiscard]] std::string_view style(const Item& item) const {
    const sim::Style style = stage.explosions[item.explosion].style;
    return sim::name_of(style == sim::Style::Cascade ? sim::Style::Blast : style);
  }
};

struct Attribution {
  std::string rule;
  std::string kinds;
};

Attribution attribute(std::string_view rule, std::string_view one, std::string_view another) {
  const auto [low, high] = std::minmax(one, another);
  return {std::string(rule), std::string(low) + (low == high ? "" : "+" + std::string(high))};
}

Attribution attribute_to_things(const SwapEvidence& evidence, std::string_view rule) {
  return attribute(rule, evidence.category(evidence.swap.first.kind),
                   evidence.category(evidence.swap.second.kind));
}

Attribution attribute_move(const SwapEvidence& evidence) {
  const auto aims = [&](const Item& gun, const Item& target) {
    return evidence.stage.kinds[gun.kind].weapon_kind != kNone &&
           evidence.stage.kinds[target.kind].category == sim::Category::Plane;
  };
  const Swap& swap = evidence.swap;
  return attribute_to_things(evidence,
                             aims(swap.first, swap.second) || aims(swap.second, swap.first) ? "aim" : "move");
}

sim::Result result_of(const Item& hit, const sim::Events& events) {
  const auto found = std::ranges::find_if(events, [&](const Event& event) {
    return event.type == EventType::Collision && event.thing == hit.thing && event.other == hit.other;
  });
  return found == events.end() ? sim::Result::None : found->result;
}

// The rule is an entry of the kill table: that of the hit whose result the swap changes, if there is one.
Attribution attribute_contact(const SwapEvidence& evidence) {
  // Sorts changed before unchanged, and then by the table's own order, in which planes come first.
  using Entry = std::tuple<bool, sim::Result, std::string_view>;
  std::vector<Entry> entries;
  for (const Item& hit : {evidence.swap.first, evidence.swap.second}) {
    const sim::Result before = result_of(hit, evidence.unswapped);
    const sim::Result after = result_of(hit, evidence.swapped);
    for (const sim::Result result : {before, after})
      if (result != sim::Result::None)
        entries.emplace_back(before == after, result, evidence.category(hit.kind));
  }
  if (entries.empty()) return attribute_to_things(evidence, "touch");
  const auto [unchanged, result, victim] = std::ranges::min(entries);
  return attribute(sim::name_of(result), victim, victim);
}

Attribution attribute_detonation(const SwapEvidence& evidence) {
  const std::string_view first = evidence.style(evidence.swap.first);
  const std::string_view second = evidence.style(evidence.swap.second);
  const bool crowded_out = first == second && evidence.shows([&](const Event& event) {
    return event.type == EventType::Dropped && evidence.style({.explosion = event.explosion}) == first;
  });
  return attribute(crowded_out ? "dropped" : "start", first, second);
}

struct StrayHits {
  int late = 0;      // in the name of an inner blast that is over
  int repeated = 0;  // by a blast that has hit the thing already
};

StrayHits stray_hits(const sim::Events& events) {
  StrayHits stray;
  std::set<sim::EventId> over;
  std::set<std::pair<sim::EventId, sim::ThingId>> hits;
  for (int index = 0; index < events.size(); ++index) {
    const Event& event = events[index];
    if (event.explosion == kNone || events.causes(index).empty()) continue;
    const sim::EventId blast = events.causes(index).front();
    if (event.type == EventType::Resume)
      over.insert(blast);
    else if (event.type == EventType::Damage && over.contains(blast))
      ++stray.late;
    else if (event.type == EventType::Damage && !hits.emplace(blast, event.thing).second)
      ++stray.repeated;
  }
  return stray;
}

Attribution attribute_victim(const SwapEvidence& evidence) {
  const Item& visit = evidence.swap.first;
  if (visit.explosion == kNone)
    return attribute("aim", evidence.category(visit.other_kind), evidence.category(visit.kind));
  const std::string_view style = evidence.style(visit);
  if (evidence.stage.explosions[visit.explosion].style != sim::Style::Blast)
    return attribute("visit", style, style);
  // How a blast came to hit more or less matters more than who its victims are.
  const StrayHits unswapped = stray_hits(evidence.unswapped);
  const StrayHits swapped = stray_hits(evidence.swapped);
  if (unswapped.late != swapped.late) return attribute("overwritten", style, style);
  return attribute(unswapped.repeated != swapped.repeated ? "multi-hit" : "visit", style, style);
}

Attribution attribute_trigger(const SwapEvidence& evidence) {
  const Swap& swap = evidence.swap;
  if (swap.first.trigger == kNone) return attribute_to_things(evidence, "take");
  const auto condition = [&](const Item& firing) {
    return sim::name_of(evidence.stage.objectives.triggers[firing.trigger].on);
  };
  return attribute("fire", condition(swap.first), condition(swap.second));
}

Attribution attribute_swap(const SwapEvidence& evidence) {
  switch (evidence.swap.point) {
    case sim::ChoicePoint::Moves:
      return attribute_move(evidence);
    case sim::ChoicePoint::Contacts:
      return attribute_contact(evidence);
    case sim::ChoicePoint::Detonations:
      return attribute_detonation(evidence);
    case sim::ChoicePoint::Victims:
      return attribute_victim(evidence);
    case sim::ChoicePoint::Triggers:
      return attribute_trigger(evidence);
  }
  return {};
}

}  // namespace

Signature signature_of(const sim::Stage& stage, const Swap& swap, Aspect aspect, const sim::Events& unswapped,
                       const sim::Events& swapped) {
  if (aspect == Aspect::DebrisSeed) return debris_seed_signature();
  Attribution found = attribute_swap({stage, swap, unswapped, swapped});
  return {std::string(sim::name_of(swap.point)), std::move(found.rule), std::move(found.kinds),
          std::string(sim::name_of(aspect))};
}

Signature knock_on_signature(sim::ChoicePoint point) {
  return {std::string(sim::name_of(point)), "knock-on", "any", "gameplay"};
}

Signature debris_seed_signature() {
  return {"any", "scatter", "debris", std::string(sim::name_of(Aspect::DebrisSeed))};
}

}  // namespace sortie::fuzz
