#include "recording/analysis/causal_chain.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "codec/event.h"

namespace sortie::recording {
namespace {

// Makes the event's tick the last one played, if the event is there.
bool go_to(Playback& playback, sim::EventId id) {
  if (id.tick < playback.first_tick() || id.tick >= playback.last_tick()) return false;
  playback.seek(id.tick + 1);
  return playback.world().tick == id.tick + 1 && id.index < playback.events().size();
}

[[noreturn]] void refuse_event(const Playback& playback, sim::EventId id) {
  const bool tick_is_there = id.tick >= playback.first_tick() && id.tick < playback.last_tick();
  const std::string cause =
      tick_is_there
          ? fmt::format("tick {} has {} events, numbered from 0", id.tick, playback.events().size())
          : fmt::format("the recording runs from tick {} to {}{}", playback.first_tick(),
                        playback.last_tick(), playback.flaw() ? "; it is " + playback.flaw()->message : "");
  throw std::invalid_argument(fmt::format("there is no event {}: {}", codec::to_string(id), cause));
}

// Goes back in time, always to the latest cause that is left, so each tick is visited once.
void gather_causes(Playback& playback, sim::EventId id, CausalChain& causal_chain) {
  std::set<sim::EventId> pending{id};
  while (!pending.empty()) {
    const sim::EventId next = pending.extract(std::prev(pending.end())).value();
    if (!go_to(playback, next)) {
      causal_chain.before_start.push_back(next);
      continue;
    }
    const sim::Event& event = playback.events()[next.index];
    codec::encode(*playback.world().stage, playback.events(), next.index, causal_chain.chain.emplace_back());
    for (const int seat : event.blame | sim::SeatSet::of(event.seat) | sim::SeatSet::of(event.other_seat))
      causal_chain.participants[seat].blamed |= next == id && event.blame.contains(seat);
    for (const sim::EventId cause : playback.events().causes(next.index))
      if (cause < next) pending.insert(cause);  // A snapshot from anywhere may name a cause in the future.
  }
  std::ranges::reverse(causal_chain.chain);
  std::ranges::reverse(causal_chain.before_start);
}

void count_lag(Playback& playback, sim::Tick last, CausalChain& causal_chain) {
  causal_chain.lag_from = last + 1 - std::min(last + 1 - playback.first_tick(), kLagWindowTicks);
  playback.seek(causal_chain.lag_from);
  while (playback.world().tick <= last && playback.step()) {
    for (auto& [seat, participant] : causal_chain.participants) {
      participant.late_ticks += playback.turn().late.contains(seat) ? 1 : 0;
      participant.autopilot_ticks += playback.turn().autopilot.contains(seat) ? 1 : 0;
    }
  }
}

// Points are given on the tick of the event that earns them: directly, or through a bonus or an explosion's
// kills.
void gather_credits(const Playback& playback, sim::EventId id, CausalChain& causal_chain) {
  const sim::Events& events = playback.events();
  std::set<sim::EventId> effects{id};
  for (int index = id.index; index < events.size(); ++index) {
    const auto follows = [&](sim::EventId cause) { return effects.contains(cause); };
    if (index != id.index && std::ranges::none_of(events.causes(index), follows)) continue;
    effects.insert(events.id(index));
    if (events[index].type == sim::EventType::Score)
      codec::encode(*playback.world().stage, events, index, causal_chain.credits.emplace_back());
  }
}

}  // namespace

CausalChain trace_causes(Playback& playback, sim::EventId id) {
  if (!go_to(playback, id)) refuse_event(playback, id);
  CausalChain causal_chain;
  gather_credits(playback, id, causal_chain);
  gather_causes(playback, id, causal_chain);
  count_lag(playback, id.tick, causal_chain);
  return causal_chain;
}

}  // namespace sortie::recording
