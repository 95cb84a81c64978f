#include "replay/event_search.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "text/text.h"

namespace sortie::replay {
namespace {

constexpr std::size_t kEventsAtOnce = 64;

bool is_highlight(sim::EventType type) {
  using enum sim::EventType;
  constexpr auto kRoutine = std::to_array({Spawn, Collision, Crater, Stall, Alert, Drop, Scorch, Ouch,
                                           Dropped, Limit, Trigger, Count, Remove, Refit});
  return std::ranges::find(kRoutine, type) == kRoutine.end();
}

sim::SeatSet seats_in(const sim::Event& event, Topic topic) {
  const sim::SeatSet own = sim::SeatSet::of(event.seat);
  if (topic == Topic::Kills) return event.blame - own;
  return topic == Topic::Deaths ? own : own | event.blame | sim::SeatSet::of(event.other_seat);
}

}  // namespace

EventSearch::EventSearch(const EventIndex& index, EventFilter filter)
    : index_(&index), filter_(std::move(filter)) {
  for (const auto word : std::views::split(filter_.words, ' '))
    if (!word.empty()) words_.push_back(text::lower_case({word.begin(), word.end()}));
}

bool EventSearch::work() {
  const std::deque<IndexedEvent>& events = index_->events();
  for (const std::size_t end = std::min(events.size(), looked_at_ + kEventsAtOnce); looked_at_ < end;
       ++looked_at_) {
    if (passes(events[looked_at_])) found_.push_back(&events[looked_at_]);
  }
  return looked_at_ < events.size();
}

bool EventSearch::passes(const IndexedEvent& row) const {
  const Topic topic = filter_.topic;
  if (filter_.type && row.event.type != *filter_.type) return false;
  if (topic == Topic::Highlights && !is_highlight(row.event.type)) return false;
  const sim::SeatSet seats = seats_in(row.event, topic);
  if ((topic == Topic::Kills || topic == Topic::Deaths) &&
      (!index_->is_plane_loss(row.event) || seats.empty())) {
    return false;
  }

  bool has_pilot = filter_.pilot.empty();
  const std::vector<std::string>& lineup = index_->lineups()[row.lineup];
  for (const int seat : seats& sim::SeatSet::first(static_cast<int>(lineup.size())))
    has_pilot = has_pilot || lineup[seat] == filter_.pilot;
  if (!has_pilot || words_.empty()) return has_pilot;

  const std::string sentence = text::lower_case(index_->sentence(row));
  return std::ranges::all_of(
      words_, [&](const std::string& word) { return sentence.find(word) != std::string::npos; });
}

const IndexedEvent& EventSearch::operator[](std::size_t place) const { return *found_[place]; }

std::size_t EventSearch::count_before(sim::EventId id) const {
  return std::ranges::lower_bound(found_, id, {}, &IndexedEvent::id) - found_.begin();
}

Weight EventSearch::weight_of(const IndexedEvent& row) const {
  if (row.event.type != sim::EventType::Kill) return Weight::Minor;
  return index_->is_plane_loss(row.event) ? Weight::PlaneLoss : Weight::Kill;
}

std::vector<Weight> EventSearch::marks(sim::Tick from, sim::Tick to, std::size_t count) const {
  std::vector<Weight> marks(count);
  for (const IndexedEvent* row : found_) {
    if (row->id.tick < from || row->id.tick >= to || count == 0) continue;
    Weight& mark = marks[std::uint64_t{row->id.tick - from} * count / (to - from)];
    mark = std::max(mark, weight_of(*row));
  }
  return marks;
}

const IndexedEvent* EventSearch::near(sim::Tick tick, sim::Tick reach) const {
  const auto distance = [&](const IndexedEvent* row) {
    return std::max(row->id.tick, tick) - std::min(row->id.tick, tick);
  };
  const auto rank = [&](const IndexedEvent* row) {
    return std::pair(weight_of(*row), reach - distance(row));
  };
  const IndexedEvent* best = nullptr;
  for (const IndexedEvent* row : found_ | std::views::drop(count_before({tick - std::min(tick, reach)}))) {
    if (distance(row) > reach) break;
    if (best == nullptr || rank(row) > rank(best)) best = row;
  }
  return best;
}

}  // namespace sortie::replay
