// A recording as its viewer sees it: plays, pauses, steps and jumps. Keys and the time go in and screens come
// out.
#pragma once

#include "client-cli/terminal/keys/key_decoder.h"
#include "client-cli/terminal/view.h"
#include "recording/playback.h"

namespace sortie::terminal {

inline constexpr double kSlowestReplay = 0.125;
inline constexpr double kFastestReplay = 64;

struct ReplayStart {
  sim::Tick tick = 0;
  int seat = 0;
  double speed = 1;
  bool paused = false;
};

class ReplayView {
 public:
  ReplayView(recording::Playback& playback, const Preferences& preferences, const ReplayStart& start);

  [[nodiscard]] bool done() const { return done_; }
  [[nodiscard]] int followed() const { return view_.followed(); }

  void on_key(const KeyEvent& event, wire::Time now);
  // Also plays on, by the time since the last call.
  Screen draw(Size size, wire::Time now);

 private:
  bool step();
  void jump_to(std::int64_t tick);
  void play_for(double seconds);
  void search_for_kill();
  void read_lineup();
  [[nodiscard]] bool at_end() const { return playback_.world().tick >= playback_.last_tick(); }
  [[nodiscard]] Line status() const;

  recording::Playback& playback_;
  const Bindings& bindings_;
  View view_;
  client::Roster roster_;
  sim::World before_;    // the tick before the playback's
  double fraction_ = 1;  // of the way from there to the playback's world
  double speed_;
  bool paused_;
  bool done_ = false;
  bool shown_final_chat_ = false;
  std::optional<sim::Tick> searching_from_;  // while it looks for the next kill
  sim::Tick last_kill_found_ = 0;
  std::optional<wire::Time> last_frame_;
};

}  // namespace sortie::terminal
