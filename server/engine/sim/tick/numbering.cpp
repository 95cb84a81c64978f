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
      std::ranges::sort(causes_of(event));
    }
    std::ranges::sort(generation, [&](int a, int b) { return precedes(a, b); });
    int previous = kNone;
    for (const int event : generation) {
      const int number = ctx_.events.add(old_[event], causes_of(event)).index;
      const bool twin = previous != kNone && !precedes(previous, event);
      scratch_.numbers[event] = twin ? scratch_.numbers[previous] : number;
      previous = event;
    }
  }

  void correct_references() const {
    const auto correct_all = [&](auto&... lists) {
      (std::ranges::for_each(lists, [&](auto& entry) { correct(entry.cause); }), ...);
    };
    correct_all(scratch_.spawns, scratch_.drops, scratch_.due, scratch_.fires, scratch_.kept,
                scratch_.effects);
    for (const std::uint32_t slot : ctx_.world.awake) correct(ctx_.world.things[slot].cause);
  }

  TickContext& ctx_;
  Scratch::Buffers& scratch_;
  Events& old_;
};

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
  if (ctx.events.size() > ctx.first_event) Numbering(ctx).run();
}

}  // namespace sortie::sim
