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

void add_event(const Playback& playback, int index, std::vector<v1::Event>& list, CausalChain& result) {
  const sim::Stage& stage = *playback.world().stage;
  codec::encode(stage, playback.events(), index, list.emplace_back());
  result.sentences[playback.events().id(index)] =
      codec::sentence(stage, playback.events(), index, playback.names());
}

// Goes back in time, always to the latest cause that is left, so each tick is visited once.
void gather_causes(Playback& playback, sim::EventId id, CausalChain& result) {
  std::set<sim::EventId> pending{id};
  while (!pending.empty()) {
    const sim::EventId next = pending.extract(std::prev(pending.end())).value();
    if (!go_to(playback, next)) {
      result.before_start.push_back(next);
      continue;
    }
    const sim::Event& event = playback.events()[next.index];
    add_event(playback, next.index, result.chain, result);
    for (const int seat : event.blame | sim::SeatSet::of(event.seat) | sim::SeatSet::of(event.other_seat))
      result.participants[seat].blamed |= next == id && event.blame.contains(seat);
    for (const sim::EventId cause : playback.events().causes(next.index))
      if (cause < next) pending.insert(cause);  // A snapshot from anywhere may name a cause in the future.
  }
  std::ranges::reverse(result.chain);
  std::ranges::reverse(result.before_start);
}

void count_lag(Playback& playback, sim::Tick last, CausalChain& result) {
  result.lag_from = last + 1 - std::min(last + 1 - playback.first_tick(), kLagWindowTicks);
  playback.seek(result.lag_from);
  while (playback.world().tick <= last && playback.step()) {
    for (auto& [seat, participant] : result.participants) {
      participant.late_ticks += playback.tick_inputs().late.contains(seat) ? 1 : 0;
      participant.autopilot_ticks += playback.tick_inputs().autopilot.contains(seat) ? 1 : 0;
    }
  }
}

// Points are given on the tick of the event that earns them: directly, or through a bonus or an explosion's
// kills.
void gather_credits(const Playback& playback, sim::EventId id, CausalChain& result) {
  const sim::Events& events = playback.events();
  std::set<sim::EventId> effects{id};
  for (int index = id.index; index < events.size(); ++index) {
    const auto follows = [&](sim::EventId cause) { return effects.contains(cause); };
    if (index != id.index && std::ranges::none_of(events.causes(index), follows)) continue;
    effects.insert(events.id(index));
    if (events[index].type == sim::EventType::Score) add_event(playback, index, result.credits, result);
  }
}

}  // namespace

CausalChain trace_causes(Playback& playback, sim::EventId id) {
  if (go_to(playback, id)) playback.ledger();  // So that an older recording has its names right.
  if (!go_to(playback, id)) refuse_event(playback, id);
  CausalChain result;
  gather_credits(playback, id, result);
  gather_causes(playback, id, result);
  count_lag(playback, id.tick, result);
  return result;
}

}  // namespace sortie::recording
