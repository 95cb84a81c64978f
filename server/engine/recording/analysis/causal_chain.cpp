#include "recording/analysis/causal_chain.h"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include <fmt/format.h>

#include "codec/event.h"

namespace sortie::recording {
namespace {

// Of a stretch with more, the earliest ticks are forgotten, and played again if a cause lies in them.
constexpr std::size_t kMaxEventsHeld = 500'000;

std::string range_text(const Playback& playback) {
  return fmt::format("the recording runs from tick {} to {}{}", playback.first_tick(), playback.last_tick(),
                     playback.flaw() ? "; it is " + playback.flaw()->message : "");
}

}  // namespace

CauseTracer::CauseTracer(Playback& playback, sim::EventId id) : playback_(&playback), id_(id), pending_{id} {
  if (id.tick < playback.first_tick() || id.tick >= playback.last_tick()) refuse(range_text(playback));
  result_.lag_from = id.tick + 1 - std::min(id.tick + 1 - playback.first_tick(), kLagWindowTicks);
  playback.jump_before(result_.lag_from + 1);
}

bool CauseTracer::work() {
  if (pending_.empty()) return false;
  const sim::EventId latest = *pending_.rbegin();
  if (playing_) {
    play_tick();
  } else if (latest.tick >= playback_->first_tick() &&
             (stretch_.empty() || latest.tick < stretch_.front().events.tick())) {
    if (latest != id_) playback_->jump_before(latest.tick + 1);
    stretch_.clear();
    events_held_ = 0;
    playing_ = true;
  } else {
    pending_.erase(std::prev(pending_.end()));
    follow(latest);
    if (pending_.empty()) finish();
  }
  return !pending_.empty();
}

void CauseTracer::play_tick() {
  if (!playback_->step()) refuse(range_text(*playback_));
  const sim::Events& events = playback_->events();
  const bool same_names = !stretch_.empty() && *stretch_.back().names == playback_->names();
  stretch_.push_back({events, same_names ? stretch_.back().names
                                         : std::make_shared<std::vector<std::string>>(playback_->names())});
  events_held_ += events.size() + 1;
  for (; events_held_ > kMaxEventsHeld && stretch_.size() > 1; stretch_.pop_front())
    events_held_ -= stretch_.front().events.size() + 1;
  if (chain_.empty() && events.tick() >= result_.lag_from)
    lag_.emplace_back(playback_->tick_inputs().late, playback_->tick_inputs().autopilot);
  playing_ = events.tick() < pending_.rbegin()->tick;
}

void CauseTracer::follow(sim::EventId id) {
  const PlayedTick* const played =
      id.tick < playback_->first_tick() ? nullptr : &stretch_[id.tick - stretch_.front().events.tick()];
  if (played == nullptr || id.index < 0 || id.index >= played->events.size()) {
    if (id == id_)
      refuse(fmt::format("tick {} has {} events, numbered from 0", id.tick, stretch_.back().events.size()));
    result_.before_start.push_back(id);
    return;
  }
  if (id == id_) {
    result_.names = *played->names;
    add_credits(*played);
  }
  describe(*played, id.index, chain_.emplace_front());
  const sim::Event& event = played->events[id.index];
  for (const int seat : event.blame | sim::SeatSet::of(event.seat) | sim::SeatSet::of(event.other_seat))
    result_.participants[seat].blamed |= id == id_ && event.blame.contains(seat);
  for (const sim::EventId cause : played->events.causes(id.index))
    if (cause < id) pending_.insert(cause);  // A snapshot from anywhere may name a cause in the future.
}

void CauseTracer::describe(const PlayedTick& played, int index, v1::Event& out) {
  const sim::Stage& stage = *playback_->world().stage;
  codec::encode(stage, played.events, index, out);
  // Only an event that involves a seat is worded from more than its own message.
  const sim::Event& event = played.events[index];
  const bool plain = event.seat == sim::kNone && event.other_seat == sim::kNone;
  result_.sentences.emplace_hint(result_.sentences.begin(), played.events.id(index),
                                 plain ? codec::sentence(out, *played.names)
                                       : codec::sentence(stage, played.events, index, *played.names));
}

// Points are given on the tick of the event that earns them: directly, or through a bonus or an explosion's
// kills.
void CauseTracer::add_credits(const PlayedTick& played) {
  const sim::Events& events = played.events;
  std::set<sim::EventId> effects{id_};
  for (int index = id_.index; index < events.size(); ++index) {
    const auto follows = [&](sim::EventId cause) { return effects.contains(cause); };
    if (index != id_.index && std::ranges::none_of(events.causes(index), follows)) continue;
    effects.insert(events.id(index));
    if (events[index].type == sim::EventType::Score) describe(played, index, result_.credits.emplace_back());
  }
}

void CauseTracer::finish() {
  stretch_.clear();
  result_.chain.reserve(chain_.size());
  for (; !chain_.empty(); chain_.pop_front()) result_.chain.push_back(std::move(chain_.front()));
  std::ranges::reverse(result_.before_start);
  for (auto& [seat, participant] : result_.participants) {
    for (const auto& [late, autopilot] : lag_) {
      participant.late_ticks += late.contains(seat) ? 1 : 0;
      participant.autopilot_ticks += autopilot.contains(seat) ? 1 : 0;
    }
  }
}

void CauseTracer::refuse(const std::string& cause) const {
  throw std::invalid_argument(fmt::format("there is no event {}: {}", codec::to_string(id_), cause));
}

CausalChain trace_causes(Playback& playback, sim::EventId id) {
  playback.jump_before(id.tick + 1);
  playback.ledger();  // So that an older recording has its names right.
  CauseTracer tracer(playback, id);
  while (tracer.work()) {
  }
  return std::move(tracer).result();
}

}  // namespace sortie::recording
