#include "replay/event_index.h"

#include <utility>

#include "codec/event.h"

namespace sortie::replay {
namespace {

bool is_worth_keeping(const sim::Stage& stage, const sim::Event& event) {
  using enum sim::EventType;
  switch (event.type) {
    case Burn:
    case Puff:
    case Resume:
    case Tracer:
    case Splash:
    case Sparkle:
    case Smoke:
    case Shard:
    case Popup:
    case Flash:
      return false;
    case Spawn:
    case Collision:
      return event.kind == sim::kNone || (stage.kinds[event.kind].category != sim::Category::Shot &&
                                          stage.kinds[event.kind].category != sim::Category::Debris);
    default:
      return true;
  }
}

}  // namespace

EventIndex::EventIndex(recording::Source source, std::size_t max_bytes)
    : playback_(std::move(source)), max_bytes_(max_bytes) {}

bool EventIndex::work() {
  done_ = done_ || !playback_.step();
  if (done_) return false;
  const sim::Events& events = playback_.events();
  for (int index = 0; index < events.size(); ++index)
    if (is_worth_keeping(*playback_.world().stage, events[index])) add(index);
  return true;
}

void EventIndex::add(int index) {
  const sim::Events& events = playback_.events();
  const bool loss = is_plane_loss(events[index]);
  if (bytes_ >= (loss ? max_bytes_ + max_bytes_ / 2 : max_bytes_)) {
    full_from_ = full_from_.value_or(events.tick());
    return;
  }
  if (lineups_.empty() || playback_.names() != names_) note_lineup();
  events_.push_back({events.id(index), static_cast<std::uint32_t>(lineups_.size() - 1), events[index]});
  bytes_ += sizeof(IndexedEvent);
  types_.set(static_cast<std::size_t>(events[index].type));
  if (!loss) return;
  std::string& words = losses_[events.id(index)];
  words = codec::sentence(*playback_.world().stage, events, index, names_);
  bytes_ += sizeof(std::string) + words.size();
}

void EventIndex::note_lineup() {
  names_ = playback_.names();
  std::vector<std::string>& lineup = lineups_.emplace_back();
  for (int seat = 0; seat < std::ssize(names_); ++seat) {
    const std::string& name = lineup.emplace_back(codec::seat_name(seat, names_));
    bytes_ += sizeof(std::string) + name.size();
    if (pilots_.size() < recording::kMaxPlayers) pilots_.insert(name);
  }
}

std::vector<std::string> EventIndex::types() const {
  std::vector<std::string> words;
  for (std::size_t type = 0; type < types_.size(); ++type)
    if (types_[type]) words.emplace_back(sim::name_of(static_cast<sim::EventType>(type)));
  return words;
}

bool EventIndex::is_plane_loss(const sim::Event& event) const {
  const sim::Stage& stage = *playback_.world().stage;
  return event.type == sim::EventType::Kill && event.kind != sim::kNone &&
         stage.kinds[event.kind].category == sim::Category::Plane;
}

std::string EventIndex::sentence(const IndexedEvent& row) const {
  if (const auto loss = losses_.find(row.id); loss != losses_.end()) return loss->second;
  sim::Events alone;
  alone.add(row.event);
  return codec::sentence(*playback_.world().stage, alone, 0, lineups_[row.lineup]);
}

}  // namespace sortie::replay
