#include "fuzz/explain/explain.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "fuzz/explain/facts.h"

namespace sortie::fuzz {
namespace {

using Facts = std::vector<Fact>;

constexpr std::size_t kMostFactsShown = 3;

Facts facts_only_in(Facts these, Facts those) {
  std::ranges::sort(these);
  std::ranges::sort(those);
  Facts only;
  std::ranges::set_difference(these, those, std::back_inserter(only));
  return only;
}

struct Disagreement {
  Facts one;
  Facts another;

  Disagreement(const Facts& of_one, const Facts& of_another)
      : one(facts_only_in(of_one, of_another)), another(facts_only_in(of_another, of_one)) {}

  [[nodiscard]] bool is_about(Aspect aspect) const {
    return std::ranges::count(one, aspect, &Fact::aspect) +
               std::ranges::count(another, aspect, &Fact::aspect) >
           0;
  }
};

Disagreement disagreement_of_states(const sim::World& before, const sim::State& one,
                                    const sim::State& another) {
  return {facts_of_state(before, one, another), facts_of_state(before, another, one)};
}

std::string describe_facts(Facts facts, Aspect aspect, const char* if_none) {
  std::erase_if(facts,
                [&](const Fact& fact) { return fact.aspect >= Aspect::DebrisSeed && aspect != fact.aspect; });
  std::ranges::sort(facts, {}, [&](const Fact& fact) { return std::pair(fact.aspect != aspect, fact); });
  facts.resize(std::min(facts.size(), kMostFactsShown));
  std::string text;
  for (const Fact& fact : facts)
    text += (text.empty() ? "" : &fact == &facts.back() ? " and " : ", ") + fact.text;
  return text.empty() ? if_none : text;
}

Contrast describe_both(const Disagreement& facts, Aspect aspect) {
  if (facts.one.empty() && facts.another.empty()) return {"the tick ends one way", "it ends another"};
  return {describe_facts(facts.one, aspect, "nothing more comes of it"),
          describe_facts(facts.another, aspect, "that does not happen")};
}

std::string order_text(const sim::World& before, const Swap& swap) {
  const auto thing = [&](const sim::Item& item) { return name_of(before, item.thing, item.kind); };
  const auto cause = [&](const sim::Item& item) {
    return item.other_kind == sim::kNone ? "the ground or a wall"
                                         : name_of(before, item.other, item.other_kind);
  };
  const auto explosion = [&](const sim::Item& item) {
    return "the " + before.stage->explosions[item.explosion].name;
  };
  const auto placed = [&](const sim::Item& item) {
    return fmt::format("{} around ({}, {})", explosion(item), (item.area.left + item.area.right) / 2,
                       (item.area.bottom + item.area.top) / 2);
  };
  const auto& [point, first, second] = swap;
  switch (point) {
    case sim::ChoicePoint::Moves:
      return fmt::format("{} moves before {}", thing(first), thing(second));
    case sim::ChoicePoint::Contacts:
      return fmt::format("{} hits {} before {} {}", cause(first), thing(first), cause(second),
                         first.thing == second.thing ? "does" : "hits " + thing(second));
    case sim::ChoicePoint::Detonations:
      return fmt::format("{} comes before {}", placed(first), placed(second));
    case sim::ChoicePoint::Victims:
      return first.explosion == sim::kNone
                 ? fmt::format("{} considers {} before {}", cause(first), thing(first), thing(second))
                 : fmt::format("{} visits {} before {}", explosion(first), thing(first), thing(second));
  }
  return {};
}

}  // namespace

Contrast contrast(const sim::World& before, const sim::State& one, const sim::State& another, Aspect aspect) {
  return describe_both(disagreement_of_states(before, one, another), aspect);
}

std::string explain(const Scene& scene, const Witness& witness) {
  if (witness.signature.is_invariant()) return witness.violation;
  sim::Scratch scratch;
  Outcome natural;
  Outcome swapped;
  play(scene, {}, scratch, natural);
  play(scene, witness.schedule, scratch, swapped);

  // Events explain it better, when they touch on what differs.
  const sim::World& before = scene.world;
  const Disagreement events(facts_of_events(before, natural.events), facts_of_events(before, swapped.events));
  const Contrast described = events.is_about(witness.aspect)
                                 ? describe_both(events, witness.aspect)
                                 : contrast(before, natural.world, swapped.world, witness.aspect);
  return fmt::format("{}: {}; the other way round, {}", order_text(before, witness.decisive), described.one,
                     described.another);
}

}  // namespace sortie::fuzz
