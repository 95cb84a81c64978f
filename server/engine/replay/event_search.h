// The events of an index that pass a filter. It keeps up with an index that is still growing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "replay/event_index.h"

namespace sortie::replay {

enum class Topic : std::uint8_t {
  Highlights,  // What decides a match: no launches, collisions, craters or stalls.
  Kills,       // Planes lost to another pilot; of a pilot, those that it brought down.
  Deaths,      // Planes lost in any way; of a pilot, its own.
  All,
};
constexpr auto names(Topic /*tag*/) { return sim::words("highlights", "kills", "deaths", "all"); }

struct EventFilter {
  Topic topic = Topic::All;
  std::optional<sim::EventType> type;
  std::string pilot;  // Had a part in it, in whichever seat. Empty for anyone.
  std::string words;  // Each is in its sentence, whatever the case of A to Z.
};

// How much a timeline makes of an event.
enum class Weight : std::uint8_t { None, Minor, Kill, PlaneLoss };

class EventSearch {
 public:
  // The index must outlive it.
  EventSearch(const EventIndex& index, EventFilter filter);

  // Looks at a few more events, and returns false if there are none for now.
  bool work();
  [[nodiscard]] bool done() const { return index_->done() && looked_at_ == index_->events().size(); }

  // Of those found so far, in the order that they happened.
  [[nodiscard]] std::size_t size() const { return found_.size(); }
  [[nodiscard]] const IndexedEvent& operator[](std::size_t place) const;
  [[nodiscard]] std::size_t count_before(sim::EventId id) const;

  // The heaviest in each of `count` equal parts of the ticks from `from` up to `to`.
  [[nodiscard]] std::vector<Weight> marks(sim::Tick from, sim::Tick to, std::size_t count) const;
  // Of the heaviest within `reach` ticks, the nearest; or null.
  [[nodiscard]] const IndexedEvent* near(sim::Tick tick, sim::Tick reach) const;

 private:
  [[nodiscard]] bool passes(const IndexedEvent& row) const;
  [[nodiscard]] Weight weight_of(const IndexedEvent& row) const;

  const EventIndex* index_;
  EventFilter filter_;
  std::vector<std::string> words_;  // In lower case.
  std::size_t looked_at_ = 0;
  std::vector<const IndexedEvent*> found_;
};

}  // namespace sortie::replay
