// The loop that every view runs in: keys in, screens out, thirty times a second.
#pragma once

#include "client-cli/terminal/tty.h"

namespace sortie::terminal {

inline constexpr wire::Duration kFramePeriod = std::chrono::microseconds(33'333);

// Runs until the view is done or the terminal is closed. `wait(longest)` passes the time between frames and
// returns the keys that came meanwhile.
void run_frames(Tty& tty, auto& view, auto&& wait) {
  wire::Time next_frame = wire::Time::clock::now();
  while (!view.done() && !tty.closed()) {
    for (const KeyEvent& event : wait(next_frame - wire::Time::clock::now()))
      view.on_key(event, wire::Time::clock::now());
    const wire::Time now = wire::Time::clock::now();
    const bool ready = tty.ready();
    if (now >= next_frame) {
      next_frame = std::max(next_frame + kFramePeriod, now);
      if (ready) tty.show(view.draw(Tty::size(), now));
    }
  }
}

void run_frames(Tty& tty, auto& view) {
  run_frames(tty, view, [&](wire::Duration longest) { return tty.read_keys(longest); });
}

}  // namespace sortie::terminal
