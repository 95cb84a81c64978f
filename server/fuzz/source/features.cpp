#include "fuzz/source/features.h"

#include <algorithm>
#include <map>

#include "fuzz/source/scene_builder.h"
#include "sim/core/random.h"

namespace sortie::fuzz {
namespace {

using sim::EventType;
using sim::kNone;

enum class Facet : std::uint8_t {
  Cell,         // of the kill table, and what came of it
  VictimState,  // the conditions under which it is judged
  CauseState,
  Sleeper,   // a hit on one
  Blame,     // whose the cause is
  Contest,   // two hits or explosions on one victim
  Exposure,  // an explosion on a thing
  Aim,       // a gun with a choice of planes
  Together,  // two explosions in one list
  Event,     // anything else that happens
  Limit,     // and what else happens when it is met
  Firings,   // two triggers, or two claims, in one list
};

// One hit or explosion on a victim.
struct Effect {
  int what = 0;  // a Result or, after those, a Style
  sim::SeatSet blame;
};

class FeatureFinder {
 public:
  FeatureFinder(const sim::World& before, const sim::Events& events) : before_(before), events_(events) {}

  std::vector<Feature> find(const sim::Trace& trace) {
    if (const auto limit = std::ranges::find(events_, EventType::Limit, &sim::Event::type);
        limit != events_.end()) {
      // Nothing else counts, since the limit may have cut it short.
      for (const sim::Event& event : events_) add(Facet::Limit, limit->number, event.type);
    } else {
      for (const sim::Choice& choice : trace.choices)
        for (const sim::Item& item : choice.items) add_item(choice, item);
      // With no list to reorder, an event shows nothing.
      if (!features_.empty())
        std::ranges::for_each(events_, [this](const sim::Event& event) { add_event(event); });
    }
    std::ranges::sort(features_);
    features_.erase(std::ranges::unique(features_).begin(), features_.end());
    return std::move(features_);
  }

 private:
  void add(Facet facet, auto... parts) {
    features_.push_back(sim::random_bits(static_cast<int>(facet), {static_cast<std::int64_t>(parts)...}));
  }

  [[nodiscard]] int category(int kind) const {
    return kind == kNone ? kNone : static_cast<int>(before_.stage->kinds[kind].category);
  }

  [[nodiscard]] int style(int explosion) const {
    return explosion == kNone ? kNone : static_cast<int>(before_.stage->explosions[explosion].style);
  }

  // What is made during the tick is young.
  [[nodiscard]] Condition condition(sim::ThingId id) const {
    const sim::Thing* thing = before_.find(id);
    return thing == nullptr ? Condition::Young : condition_of(before_, *thing);
  }

  // Nobody's, the victim's own, an ally's or an enemy's.
  [[nodiscard]] int relation(sim::ThingId id, sim::SeatSet blame) const {
    const sim::Thing* victim = before_.find(id);
    if (victim == nullptr || blame.empty()) return 0;
    if (victim->seat != kNone && blame.contains(victim->seat)) return 1;
    return (blame - before_.stage->seats_of(victim->side)).empty() ? 2 : 3;
  }

  void add_item(const sim::Choice& choice, const sim::Item& item) {
    if (choice.point == sim::ChoicePoint::Contacts)
      add_hit(item);
    else if (choice.point == sim::ChoicePoint::Victims && item.explosion == kNone)
      add(Facet::Aim, category(item.other_kind), condition(item.thing), choice.items.size());
    else if (choice.point == sim::ChoicePoint::Victims)
      add(Facet::Exposure, style(item.explosion), category(item.kind), condition(item.thing));
    else if (choice.point == sim::ChoicePoint::Detonations && &item != &choice.items.front())
      add(Facet::Together, choice.items.front().explosion, item.explosion);
    else if (choice.point == sim::ChoicePoint::Triggers && &item != &choice.items.front())
      add_firings(choice.items.front(), item);
  }

  void add_firings(const sim::Item& first, const sim::Item& item) {
    const sim::Thing* plane = before_.find(first.other);
    add(Facet::Firings, first.trigger, item.trigger, item.kind, first.thing == item.thing,
        relation(item.other, plane == nullptr ? sim::SeatSet{} : plane->blame));
  }

  void add_hit(const sim::Item& hit) {
    const auto event = std::ranges::find_if(events_, [&](const sim::Event& each) {
      return each.type == EventType::Collision && each.thing == hit.thing && each.other == hit.other;
    });
    const sim::Result result = event == events_.end() ? sim::Result::None : event->result;
    add(Facet::Cell, category(hit.kind), category(hit.other_kind), result);
    add(Facet::VictimState, category(hit.kind), condition(hit.thing), result);
    add(Facet::CauseState, category(hit.other_kind), condition(hit.other), result);
    if (const sim::Thing* victim = before_.find(hit.thing); victim != nullptr && victim->asleep)
      add(Facet::Sleeper, category(hit.kind), condition(hit.thing), category(hit.other_kind));
    if (event != events_.end()) add_effect(*event, {static_cast<int>(result), event->blame});
  }

  void add_effect(const sim::Event& event, const Effect& effect) {
    add(Facet::Blame, category(event.kind), effect.what, relation(event.thing, effect.blame));
    std::vector<Effect>& earlier = effects_[event.thing];
    for (const Effect& other : earlier) {
      add(Facet::Contest, category(event.kind), condition(event.thing), std::min(other.what, effect.what),
          std::max(other.what, effect.what), other.blame == effect.blame);
    }
    earlier.push_back(effect);
  }

  void add_event(const sim::Event& event) {
    const bool harms = event.type == EventType::Damage || event.type == EventType::Scorch;
    if (harms && event.explosion != kNone)
      add_effect(event, {static_cast<int>(sim::kCountOf<sim::Result>) + style(event.explosion), event.blame});
    add(Facet::Event, event.type, category(event.kind), style(event.explosion), event.credit,
        event.type == EventType::Kill ? event.blame.size() : 0);
    if (event.type == EventType::Trigger ||
        (event.type == EventType::End && before_.stage->objectives.in_use)) {
      add(Facet::Event, event.type, event.number, event.blame.size());
    }
  }

  const sim::World& before_;
  const sim::Events& events_;
  std::map<sim::ThingId, std::vector<Effect>> effects_;
  std::vector<Feature> features_;
};

}  // namespace

std::vector<Feature> features_of(const sim::World& before, const sim::Events& events,
                                 const sim::Trace& trace) {
  return FeatureFinder(before, events).find(trace);
}

}  // namespace sortie::fuzz
