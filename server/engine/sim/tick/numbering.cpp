#include "sim/tick/numbering.h"

#include <algorithm>
#include <numeric>

namespace sortie::sim {
namespace {

// Events of the phase are known by their old place in it, counted from 0.
class Numbering {
 public:
  explicit Numbering(TickContext& ctx) : ctx_(ctx), scratch_(ctx.scratch), old_(scratch_.unnumbered) {}

  void run() {
    take_unnumbered();
    std::vector<int>& order = scratch_.by_content;
    order.resize(old_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int event) { return scratch_.depths[event]; });
    for (auto first = order.begin(); first != order.end();) {
      const auto last = std::find_if(
          first, order.end(), [&](int event) { return scratch_.depths[event] != scratch_.depths[*first]; });
      number_generation({first, last});
      first = last;
    }
    correct_references();
  }

 private:
  [[nodiscard]] int old_place(EventId id) const {
    return id.tick == ctx_.events.tick() && id.index >= ctx_.first_event ? id.index - ctx_.first_event
                                                                         : kNone;
  }

  void correct(EventId& id) const {
    // A restored snapshot may name any event at all.
    if (const int place = old_place(id); place != kNone && place < old_.size())
      id.index = scratch_.numbers[place];
  }

  [[nodiscard]] std::span<EventId> causes_of(int event) const {
    return std::span(scratch_.renumbered_causes)
        .subspan(scratch_.first_causes[event], old_.causes(event).size());
  }

  // An event's depth is the length of its longest chain of causes within the phase.
  void take_unnumbered() {
    old_.start(ctx_.events.tick());
    scratch_.depths.clear();
    scratch_.first_causes.clear();
    scratch_.renumbered_causes.clear();
    for (int index = ctx_.first_event; index < ctx_.events.size(); ++index) {
      int depth = 0;
      scratch_.first_causes.push_back(static_cast<int>(scratch_.renumbered_causes.size()));
      for (const EventId cause : ctx_.events.causes(index)) {
        const int place = old_place(cause);
        depth = place == kNone || place >= old_.size() ? depth : std::max(depth, scratch_.depths[place] + 1);
        scratch_.renumbered_causes.push_back(cause);
      }
      scratch_.depths.push_back(depth);
      old_.add(ctx_.events[index], ctx_.events.causes(index));
    }
    scratch_.numbers.assign(old_.size(), kNone);
    ctx_.events.truncate(ctx_.first_event);
  }

  [[nodiscard]] bool precedes(int a, int b) const {
    const auto by_content = old_[a] <=> old_[b];
    return by_content != 0 ? by_content < 0
                           : std::ranges::lexicographical_compare(causes_of(a), causes_of(b));
  }

  // All their causes have been numbered. Events that are alike in every way cannot be told apart, so whatever
  // refers to any of them is given the first.
  void number_generation(std::span<int> generation) {
    for (const int event : generation) {
      std::ranges::for_each(causes_of(event), [&](EventId& cause) { correct(cause); });
      if (causes_of(event).size() > 1) std::ranges::sort(causes_of(event));
    }
    if (generation.size() > 1) std::ranges::sort(generation, [&](int a, int b) { return precedes(a, b); });
    int previous = kNone;
    for (const int event : generation) {
      const int number = ctx_.events.add(old_[event], causes_of(event)).index;
      const bool twin = previous != kNone && !precedes(previous, event);
      scratch_.numbers[event] = twin ? scratch_.numbers[previous] : number;
      previous = event;
    }
  }

  // Only what the phase has touched, since a chain reaction may have thousands of phases.
  void correct_references() const {
    const auto correct_from = [&](auto& list, std::size_t first) {
      for (std::size_t index = first; index < list.size(); ++index) correct(list[index].cause);
    };
    correct_from(scratch_.spawns, 0);
    correct_from(scratch_.due, 0);
    correct_from(scratch_.effects, 0);
    correct_from(scratch_.drops, ctx_.first_drop);
    correct_from(scratch_.fires, ctx_.first_fire);
    correct_from(scratch_.kept, ctx_.first_kept);

    // A thing gets a new cause only with an event about it. There may be several, so all are read first.
    std::vector<std::pair<ThingId, EventId>>& things = scratch_.causes_of_things;
    things.clear();
    for (const Event& event : old_)
      if (const Thing* thing = ctx_.world.find(event.thing)) things.emplace_back(thing->id, thing->cause);
    for (auto [id, cause] : things) {
      correct(cause);
      ctx_.world.things[id.slot()].cause = cause;
    }
  }

  TickContext& ctx_;
  Scratch::Buffers& scratch_;
  Events& old_;
};

// As in most phases: none causes another, and they and their causes are in order already.
bool are_numbered(const Events& events, int first) {
  for (int index = first; index < events.size(); ++index) {
    const std::span<const EventId> causes = events.causes(index);
    if (index > first && !(events[index - 1] < events[index])) return false;
    if (!causes.empty() && (causes.back() >= events.id(first) || !std::ranges::is_sorted(causes)))
      return false;
  }
  return true;
}

// Like hits by two blasts differ only in their causes, so ties go back through those.
bool leads(const Events& events, EventId a, EventId b) {
  while (a != b && a.tick == events.tick() && b.tick == events.tick() && events[a.index] == events[b.index]) {
    const std::span<const EventId> a_causes = events.causes(a.index);
    const std::span<const EventId> b_causes = events.causes(b.index);
    if (a_causes.size() != 1 || b_causes.size() != 1 || a_causes[0] >= a || b_causes[0] >= b)
      return a_causes.size() < b_causes.size();
    a = a_causes[0];
    b = b_causes[0];
  }
  return a.tick == events.tick() && b.tick == events.tick() ? events[a.index] < events[b.index] : a < b;
}

}  // namespace

EventId primary_cause(const Events& events, std::span<const EventId> causes) {
  return std::ranges::min(causes, [&](EventId a, EventId b) { return leads(events, a, b); });
}

void number_events(TickContext& ctx) {
  if (!are_numbered(ctx.events, ctx.first_event)) Numbering(ctx).run();
}

}  // namespace sortie::sim
