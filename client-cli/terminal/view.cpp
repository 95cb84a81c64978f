#include "client-cli/terminal/view.h"

#include <fmt/format.h>

#include "client-cli/terminal/draw/instruments.h"
#include "client-cli/terminal/draw/scenery.h"

namespace sortie::terminal {
namespace {

// From this size on a plane has enough cells to keep its shape in blocks.
constexpr Size kLargeScreen{130, 38};

}  // namespace

void View::observe(const sim::World& world, const sim::Events& events, const client::Roster& roster) {
  effects_.observe(world, events);
  feed_.observe(world, events, names_of(roster, world.stage->seats()), followed_);
}

void View::forget() {
  effects_.clear();
  feed_.clear();
}

void View::act(Action action) {
  if (action == Action::Scores || action == Action::Help)
    opened_ = opened_ == action ? std::nullopt : std::optional(action);
  else if (action == Action::Pixels)
    other_pixels_ = !other_pixels_;
  else if (action == Action::NextPlane || action == Action::PreviousPlane)
    followed_ = sim::floor_mod(followed_ + (action == Action::NextPlane ? 1 : -1), seats_);
}

Screen View::draw(Size size, const Showing& showing) {
  const client::Interpolation& scene = showing.scene;
  seats_ = scene.to.stage->seats();
  followed_ = std::clamp(followed_, 0, seats_ - 1);
  if (size.columns < kSmallestScreen.columns || size.rows < kSmallestScreen.rows)
    return message_screen(size, fmt::format("needs {}x{}", kSmallestScreen.columns, kSmallestScreen.rows));

  const bool large = size.columns >= kLargeScreen.columns && size.rows >= kLargeScreen.rows;
  const bool blocks = preferences_.pixels ? preferences_.pixels == Pixels::Blocks : large;
  const int map_rows = large ? 3 : (size.rows >= 20 ? 2 : 1);
  const Area sky{0, 1, size.columns, size.rows - 2 - map_rows};
  const std::vector<std::string> names = names_of(showing.roster, seats_);
  Screen screen(size);

  Canvas canvas(sky, {blocks != other_pixels_ ? Pixels::Blocks : Pixels::Dots, preferences_.in_colour});
  const Brush brush{canvas, camera_.follow(scene, followed_, canvas, showing.seconds)};
  draw_sky(brush, scene.to, effects_.sky_colour(showing.now));
  draw_ground(brush, scene.to);
  draw_plane_labels(brush, scene, names, followed_);
  effects_.draw(brush, scene.to, showing.now);
  draw_things(brush, scene, followed_);
  canvas.copy_to(screen);

  Canvas map({0, sky.end_row(), size.columns, map_rows}, {Pixels::Dots, preferences_.in_colour});
  draw_minimap(map, scene, followed_, brush.view.left, brush.view.point_at(canvas.width(), 0).x);
  map.copy_to(screen);
  draw_standings(screen, 0, scene.to, names, followed_, showing.status);
  draw_gauges(screen, size.rows - 1, scene.to, followed_);

  // Panels leave room for the feed and the prompt, unless they would then be too small to read.
  constexpr int kLeastPanelRows = 13;
  const int feed_rows = large ? 8 : 4;
  draw_panels(screen,
              {0, sky.row, size.columns, std::clamp(kLeastPanelRows, sky.rows - feed_rows - 1, sky.rows)},
              showing);
  int bottom = sky.end_row();
  if (!showing.prompt.empty()) {
    screen.fill({0, --bottom, size.columns, 1}, colour::kBar);
    // Of a line that is too long the end is shown, since that is where one types.
    screen.write(std::min(1, size.columns - width_of(showing.prompt)), bottom, showing.prompt);
  }
  feed_.draw(screen, {0, bottom - feed_rows, size.columns, feed_rows});
  return screen;
}

void View::draw_panels(Screen& screen, const Area& area, const Showing& showing) const {
  if (opened_ == Action::Help) {
    draw_panel(screen, area, help_panel(preferences_.bindings, activity_));
  } else if (opened_ == Action::Scores || showing.result) {
    Panel panel =
        scoreboard_panel(showing.scene.to, showing.roster, followed_, area.rows - (showing.result ? 4 : 2));
    if (showing.result) {
      panel.title = showing.result->title;
      panel.footer = showing.result->footer;
    }
    draw_panel(screen, area, panel);
  } else if (showing.panel) {
    draw_panel(screen, area, *showing.panel);
  }
}

Screen message_screen(Size size, std::string_view message) {
  Screen screen(size);
  screen.write(std::max((size.columns - width_of(message)) / 2, 0), size.rows / 2, message, {colour::kNone});
  return screen;
}

}  // namespace sortie::terminal
