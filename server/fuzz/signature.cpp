#include "fuzz/signature.h"

#include <algorithm>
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

  // The first event, of either order, for which `matches` holds.
  const Event* find(auto matches) const {
    for (const sim::Events* events : {&unswapped, &swapped}) {
      if (const auto found = std::ranges::find_if(*events, matches); found != events->end()) {
        return &*found;
      }
    }
    return nullptr;
  }

  [[nodiscard]] bool is_swapped(sim::ThingId thing) const {
    return thing && (thing == swap.first.thing || thing == swap.second.thing);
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

struct Culprit {
  std::string rule;
  std::string kinds;
};

Culprit culprit(std::string_view rule, std::string_view one, std::string_view another) {
  const auto [low, high] = std::minmax(one, another);
  return {std::string(rule), std::string(low) + (low == high ? "" : "+" + std::string(high))};
}

Culprit culprit_between_things(const SwapEvidence& evidence, std::string_view rule) {
  return culprit(rule, evidence.category(evidence.swap.first.kind),
                 evidence.category(evidence.swap.second.kind));
}

Culprit culprit_in_moves(const SwapEvidence& evidence) {
  const auto aims = [&](const Item& gun, const Item& quarry) {
    return evidence.stage.kinds[gun.kind].weapon_kind != kNone &&
           quarry.kind == evidence.stage.standard.plane;
  };
  const Swap& swap = evidence.swap;
  return culprit_between_things(
      evidence, aims(swap.first, swap.second) || aims(swap.second, swap.first) ? "aim" : "move");
}

sim::Result result_of(const Item& hit, const sim::Events& events) {
  const auto found = std::ranges::find_if(events, [&](const Event& event) {
    return event.type == EventType::Collision && event.thing == hit.thing && event.other == hit.other;
  });
  return found == events.end() ? sim::Result::None : found->result;
}

// The rule is an entry of the kill table: that of the hit whose result the swap changes, if there is one.
Culprit culprit_in_contacts(const SwapEvidence& evidence) {
  // Sorts changed before unchanged, and then by the table's own order, in which planes come first.
  using Entry = std::tuple<bool, sim::Result, std::string_view>;
  std::vector<Entry> entries;
  for (const Item& hit : {evidence.swap.first, evidence.swap.second}) {
    const sim::Result before = result_of(hit, evidence.unswapped);
    const sim::Result after = result_of(hit, evidence.swapped);
    for (const sim::Result result : {before, after}) {
      if (result != sim::Result::None) {
        entries.emplace_back(before == after, result, evidence.category(hit.kind));
      }
    }
  }
  if (entries.empty()) {
    return culprit_between_things(evidence, "touch");
  }
  const auto [unchanged, result, victim] = std::ranges::min(entries);
  return culprit(sim::name_of(result), victim, victim);
}

Culprit culprit_in_detonations(const SwapEvidence& evidence) {
  const std::string_view first = evidence.style(evidence.swap.first);
  const std::string_view second = evidence.style(evidence.swap.second);
  const bool crowded_out = first == second && evidence.find([&](const Event& event) {
    return event.type == EventType::Dropped && evidence.style({.explosion = event.explosion}) == first;
  });
  return culprit(crowded_out ? "dropped" : "start", first, second);
}

Culprit culprit_in_victims(const SwapEvidence& evidence) {
  const Item& visit = evidence.swap.first;
  if (visit.explosion == kNone) {
    return culprit("aim", evidence.category(visit.other_kind), evidence.category(visit.kind));
  }
  const std::string_view style = evidence.style(visit);
  if (evidence.stage.explosions[visit.explosion].style != sim::Style::Blast) {
    return culprit("visit", style, style);
  }
  // What happens in the middle of a blast matters more than who its victims are.
  const auto steps_aside = [](const Event& event) {
    return event.type == EventType::Alert && event.amount == 1;
  };
  const Event* step = evidence.find(
      [&](const Event& event) { return steps_aside(event) && evidence.is_swapped(event.thing); });
  if (step == nullptr && evidence.find([](const Event& event) { return event.type == EventType::Resume; })) {
    return culprit("nested", style, style);
  }
  return culprit(evidence.find(steps_aside) ? "relink" : "visit", style, style);
}

Culprit culprit_of(const SwapEvidence& evidence) {
  switch (evidence.swap.point) {
    case sim::Point::Moves:
      return culprit_in_moves(evidence);
    case sim::Point::Contacts:
      return culprit_in_contacts(evidence);
    case sim::Point::Detonations:
      return culprit_in_detonations(evidence);
    case sim::Point::Victims:
      return culprit_in_victims(evidence);
  }
  return {};
}

}  // namespace

Signature signature_of(const sim::Stage& stage, const Swap& swap, Aspect aspect, const sim::Events& unswapped,
                       const sim::Events& swapped) {
  if (aspect == Aspect::DebrisSeed) {
    return debris_seed_signature();
  }
  Culprit found = culprit_of({stage, swap, unswapped, swapped});
  return {std::string(sim::name_of(swap.point)), std::move(found.rule), std::move(found.kinds),
          std::string(sim::name_of(aspect))};
}

Signature knock_on_signature(sim::Point point) {
  return {std::string(sim::name_of(point)), "knock-on", "any", "gameplay"};
}

Signature debris_seed_signature() {
  return {"any", "scatter", "debris", std::string(sim::name_of(Aspect::DebrisSeed))};
}

}  // namespace sortie::fuzz
