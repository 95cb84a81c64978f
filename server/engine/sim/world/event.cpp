#include "sim/world/event.h"

namespace sortie::sim {

void Events::start(Tick tick) {
  tick_ = tick;
  events_.clear();
  cause_ends_.clear();
  causes_.clear();
}

void Events::truncate(int count) {
  events_.resize(count);
  cause_ends_.resize(count);
  causes_.resize(count == 0 ? 0 : cause_ends_.back());
}

EventId Events::add(const Event& event, std::span<const EventId> causes) {
  for (const EventId cause : causes)
    if (cause) causes_.push_back(cause);
  cause_ends_.push_back(static_cast<std::uint32_t>(causes_.size()));
  events_.push_back(event);
  return id(size() - 1);
}

}  // namespace sortie::sim
