// The whole screen, as players, spectators and replays share it, and the keys that only change what is shown.
#pragma once

#include <functional>
#include <optional>

#include "client-cli/terminal/draw/effects.h"
#include "client-cli/terminal/draw/feed.h"
#include "client-cli/terminal/draw/scores.h"

namespace sortie::terminal {

inline constexpr Size kSmallestScreen{40, 12};

struct Preferences {
  Bindings bindings;
  std::optional<Pixels> pixels;  // By the size of the screen if empty.
  bool in_colour = true;
};

// One frame's worth of what there is to show.
struct FrameContent {
  client::Interpolation interpolation;
  const client::Roster& roster;
  const v1::Scoreboard* scores = nullptr;  // by player and by team
  Activity activity = Activity::Flying;
  double now = 0;      // in ticks, for effects
  double seconds = 0;  // since the last frame
  Line headline;       // top left, in place of the scores
  Line status;         // top right
  Line prompt;         // a line of its own under the feed
  // What to show, in so much room, while the user has opened no other.
  std::function<std::optional<Panel>(Size room)> panel;
};

class View {
 public:
  explicit View(const Preferences& preferences) : preferences_(preferences) {}

  // Call once for each tick, with the world after it.
  void observe(const sim::World& world, const sim::Events& events, const std::vector<std::string>& names);
  // Drops the effects and the feed, as after a jump in time.
  void clear_history();
  // The same, but keeps the chat, as for a new round.
  void clear_events();
  Feed& feed() { return feed_; }

  [[nodiscard]] int followed() const { return followed_; }
  void follow(int seat) { followed_ = seat; }

  // Acts on scores, help, pixels and the choice of plane, and ignores the rest.
  void act(Action action);
  void open_panel(Panel panel);
  // False if none was open.
  bool close_panel();

  Screen draw(Size size, const FrameContent& content);

 private:
  void draw_panels(Screen& screen, const Area& area, const FrameContent& content) const;

  const Preferences& preferences_;
  Effects effects_;
  Feed feed_;
  Camera camera_;
  int followed_ = 0;
  int seats_ = 1;
  bool other_pixels_ = false;
  std::optional<Action> opened_;  // scores or help
  std::optional<Panel> opened_panel_;
};

// A screen with nothing but a few words in its middle.
Screen message_screen(Size size, std::string_view message);

}  // namespace sortie::terminal
