#include "fuzz/explain/explain.h"

#include <algorithm>
#include <array>
#include <iterator>

#include <fmt/format.h>

#include "fuzz/explain/facts.h"
#include "fuzz/explain/names.h"

namespace sortie::fuzz {
namespace {

using Facts = std::vector<Fact>;

constexpr std::size_t kMostFactsShown = 5;
constexpr std::size_t kMostFactsInASentence = 3;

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

// Those about the aspect, and then what else happens, for context.
std::vector<std::string> chief_facts(const Facts& about, const Facts& context, Aspect aspect) {
  std::vector<std::string> chief;
  for (const Fact& fact : about)
    if (fact.aspect == aspect) chief.push_back(fact.text);
  for (const Fact& fact : context)
    if (fact.aspect != aspect && fact.aspect < Aspect::DebrisSeed) chief.push_back(fact.text);
  chief.resize(std::min(chief.size(), kMostFactsShown));
  return chief;
}

Contrast contrast_of(const Disagreement& about, const Disagreement& context, Aspect aspect) {
  return {chief_facts(about.one, context.one, aspect), chief_facts(about.another, context.another, aspect)};
}

std::string joined_facts(std::vector<std::string> facts, const char* if_none) {
  facts.resize(std::min(facts.size(), kMostFactsInASentence));
  std::string text;
  for (const std::string& fact : facts)
    text += (text.empty() ? "" : &fact == &facts.back() ? " and " : ", ") + fact;
  return text.empty() ? if_none : text;
}

// The second of two steps, without what the first has just said.
std::string abridged(const std::string& first, const std::string& second) {
  for (const std::string_view verb : {" hits ", " visits ", " considers ", " moves", " takes effect"}) {
    const std::size_t in_first = first.find(verb);
    const std::size_t in_second = second.find(verb);
    if (in_first == std::string::npos || in_second == std::string::npos) continue;
    const std::string subject = second.substr(0, in_second);
    const std::string object = second.substr(in_second + verb.size());
    if (first.substr(in_first + verb.size()) == object) return object.empty() ? subject : subject + " does";
    if (first.substr(0, in_first) == subject && verb.ends_with(' ')) return object;
  }
  return second;
}

}  // namespace

Contrast contrast(const sim::World& before, const sim::State& one, const sim::State& another, Aspect aspect) {
  const Disagreement states = disagreement_of_states(before, one, another);
  return contrast_of(states, states, aspect);
}

Contrast contrast(const Scene& scene, const Witness& witness) {
  const Scene traceable = with_traceable_explosions(scene);
  sim::Scratch scratch;
  Outcome natural;
  Outcome swapped;
  play(traceable, {}, scratch, natural);
  play(traceable, witness.schedule, scratch, swapped);

  // Events explain it better, when they touch on what differs.
  const sim::World& before = traceable.world;
  const Disagreement events(facts_of_events(before, natural.events), facts_of_events(before, swapped.events));
  if (events.is_about(witness.aspect)) return contrast_of(events, events, witness.aspect);
  const Disagreement states = disagreement_of_states(before, natural.world, swapped.world);
  if (!states.is_about(witness.aspect) && states.is_about(Aspect::Explosions))
    return contrast_of(states, events, Aspect::Explosions);
  const bool events_tell = states.is_about(witness.aspect) && !events.one.empty() && !events.another.empty();
  return contrast_of(states, events_tell ? events : states, witness.aspect);
}

std::optional<sim::LimitMet> limit_met(const Scene& scene, const Witness& witness) {
  sim::Scratch scratch;
  Outcome outcome;
  for (const sim::Schedule& schedule : {sim::Schedule{}, witness.schedule}) {
    play(scene, schedule, scratch, outcome);
    const auto event = std::ranges::find(outcome.events, sim::EventType::Limit, &sim::Event::type);
    if (event != outcome.events.end()) return static_cast<sim::LimitMet>(event->number);
  }
  return std::nullopt;
}

std::string sentence_of(const Contrast& contrast, const std::string& change) {
  const bool untold = contrast.one.empty() && contrast.another.empty();
  return fmt::format(
      "{}; {}, {}", joined_facts(contrast.one, untold ? "the tick ends one way" : "nothing more comes of it"),
      change, joined_facts(contrast.another, untold ? "it ends another" : "that does not happen"));
}

std::string explain(const Scene& scene, const Witness& witness) {
  if (witness.signature.is_invariant()) return witness.violation;
  const auto& [point, first, second] = witness.decisive;
  const std::vector<std::string> steps = steps_of(scene.world, point, std::array{first, second});
  const std::optional<sim::LimitMet> limit = limit_met(scene, witness);
  return fmt::format(
      "{}{} before {}: {}", limit ? fmt::format("at the limit on {}, ", sim::name_of(*limit)) : "", steps[0],
      abridged(steps[0], steps[1]), sentence_of(contrast(scene, witness), "the other way round"));
}

}  // namespace sortie::fuzz
