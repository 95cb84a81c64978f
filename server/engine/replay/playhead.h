// The tick of a recording that is on show. It gets there one tick at a time, so that a caller with a picture
// to draw can stop whenever it likes, and gives the last few ticks of the way as frames.
#pragma once

#include "recording/playback.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::replay {

// Shown unseen before the tick that is sought, so that its explosions and trails are under way.
inline constexpr sim::Tick kRunUpTicks = 16;

class Playhead {
 public:
  // Throws recording::BadRecording.
  explicit Playhead(recording::Source source) : playback_(std::move(source)) {}

  // Sets out for a tick, or the nearest that there is. The run-up never starts before a snapshot, so work and
  // frames together play no more than the ticks between two.
  void seek(sim::Tick tick);
  // Plays a tick towards the run-up, and returns false once it is there.
  bool work();
  // Plays the next tick. Returns false at the end.
  bool next_frame(v1::FilmFrame& out);

  [[nodiscard]] const recording::Playback& playback() const { return playback_; }

 private:
  recording::Playback playback_;
  sim::Tick run_up_ = 0;
};

}  // namespace sortie::replay
