#include "replay/playhead.h"

#include <algorithm>

#include "recording/reader.h"
#include "view/film.h"

namespace sortie::replay {

void Playhead::seek(sim::Tick tick) {
  tick = std::clamp(tick, playback_.first_tick(), playback_.last_tick());
  const std::vector<recording::Position>& snapshots = playback_.reader().index().snapshots;
  const auto later = std::ranges::lower_bound(snapshots, tick, {}, &recording::Position::tick);
  const sim::Tick snapshot = later == snapshots.begin() ? playback_.first_tick() : std::prev(later)->tick;
  run_up_ = tick - std::min(tick - snapshot, kRunUpTicks);
  playback_.jump_before(std::min(run_up_ + 1, tick));
}

bool Playhead::work() {
  const auto is_on_the_way = [&] {
    return playback_.world().tick < std::min(run_up_, playback_.last_tick());
  };
  // Unlike a step, this leaves checkpoints, from which the next seek nearby is short.
  if (is_on_the_way()) playback_.seek(playback_.world().tick + 1);
  return is_on_the_way();
}

bool Playhead::next_frame(v1::FilmFrame& out) { return view::play_frame(playback_, out); }

}  // namespace sortie::replay
