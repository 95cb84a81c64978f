#include "client-cli/terminal/view.h"

#include <fmt/format.h>

#include "client-cli/terminal/draw/hud.h"
#include "client-cli/terminal/draw/objectives.h"
#include "client-cli/terminal/draw/scenery.h"
#include "codec/teams.h"

namespace sortie::terminal {
namespace {

// From this size on a plane has enough cells to keep its shape in blocks.
constexpr Size kLargeScreen{130, 38};

}  // namespace

void View::observe(const sim::World& world, const sim::Events& events,
                   const std::vector<std::string>& names) {
  effects_.observe(world, events);
  feed_.observe(world, events, names, followed_);
}

void View::clear_history() {
  effects_.clear();
  feed_.clear();
}

void View::clear_events() {
  effects_.clear();
  feed_.clear_events();
}

void View::open_panel(Panel panel) {
  opened_.reset();
  opened_panel_ = std::move(panel);
}

bool View::close_panel() {
  const bool was_open = opened_ || opened_panel_;
  opened_.reset();
  opened_panel_.reset();
  return was_open;
}

void View::act(Action action) {
  if (action == Action::Scores || action == Action::Help)
    opened_ = opened_ == action ? std::nullopt : std::optional(action);
  else if (action == Action::Pixels)
    other_pixels_ = !other_pixels_;
  else if (action == Action::NextPlane || action == Action::PreviousPlane)
    followed_ = sim::floor_mod(followed_ + (action == Action::NextPlane ? 1 : -1), seats_);
}

Screen View::draw(Size size, const FrameContent& content) {
  const client::Interpolation& interpolation = content.interpolation;
  seats_ = interpolation.to.stage->seats();
  followed_ = std::clamp(followed_, 0, seats_ - 1);
  if (size.columns < kSmallestScreen.columns || size.rows < kSmallestScreen.rows)
    return message_screen(size, fmt::format("needs {}x{}", kSmallestScreen.columns, kSmallestScreen.rows));

  const bool large = size.columns >= kLargeScreen.columns && size.rows >= kLargeScreen.rows;
  const bool blocks = preferences_.pixels ? preferences_.pixels == Pixels::Blocks : large;
  const int map_rows = large ? 3 : (size.rows >= 20 ? 2 : 1);
  const Area sky{0, 1, size.columns, size.rows - 2 - map_rows};
  const std::vector<std::string> names = labels_of(content.roster, *interpolation.to.stage);
  Screen screen(size);

  Canvas canvas(sky, {blocks != other_pixels_ ? Pixels::Blocks : Pixels::Dots, preferences_.in_colour});
  const Painter painter{canvas, camera_.follow(interpolation, followed_, canvas, content.seconds)};
  draw_sky(painter, interpolation.to, effects_.sky_colour(content.now));
  draw_ground(painter, interpolation.to);
  draw_zones(painter, interpolation.to, followed_);
  draw_plane_labels(painter, interpolation, names, followed_);
  effects_.draw(painter, interpolation.to, content.now);
  draw_things(painter, interpolation, followed_);
  canvas.copy_to(screen);

  Canvas map({0, sky.end_row(), size.columns, map_rows}, {Pixels::Dots, preferences_.in_colour});
  draw_minimap(map, interpolation, followed_, painter.view.left, painter.view.point_at(canvas.width(), 0).x);
  map.copy_to(screen);
  if (content.headline.empty())
    draw_score_bar(screen, 0, {interpolation.to, content.roster, content.scores, followed_}, content.status);
  else
    draw_bar(screen, 0, content.headline, content.status);
  const std::string goal = " " + codec::goal_text(*interpolation.to.stage) + " ";
  const Line progress = progress_of(interpolation.to, names, followed_);
  if (content.roster.phase == wire::MatchPhase::Running &&
      (progress.empty() || width_of(progress) + width_of(goal) <= size.columns)) {
    screen.write(std::max(size.columns - width_of(goal), 0), sky.row, goal, {colour::kDim, colour::kBar});
  }
  screen.write(0, sky.row, progress);
  draw_gauges(screen, size.rows - 1, interpolation.to, followed_);

  // Panels leave room for the feed and the prompt, unless they would then be too small to read.
  constexpr int kMinPanelRows = 13;
  const int feed_rows = large ? 8 : 4;
  draw_panels(screen,
              {0, sky.row, size.columns, std::clamp(kMinPanelRows, sky.rows - feed_rows - 1, sky.rows)},
              content);
  int bottom = sky.end_row();
  if (!content.prompt.empty()) {
    screen.fill({0, --bottom, size.columns, 1}, colour::kBar);
    // Of a line that is too long the end is shown, since that is where one types.
    screen.write(std::min(1, size.columns - width_of(content.prompt)), bottom, content.prompt);
  }
  feed_.draw(screen, {0, bottom - feed_rows, size.columns, feed_rows});
  return screen;
}

void View::draw_panels(Screen& screen, const Area& area, const FrameContent& content) const {
  std::optional<Panel> panel = opened_panel_;
  if (opened_ == Action::Help) {
    panel = help_panel(preferences_.bindings, content.activity);
  } else if (opened_ == Action::Scores) {
    panel = scoreboard_panel({content.interpolation.to, content.roster, content.scores, followed_},
                             room_in(area).rows);
  } else if (!panel && content.panel) {
    panel = content.panel(room_in(area));
  }
  if (panel) draw_panel(screen, area, *panel);
}

Screen message_screen(Size size, std::string_view message) {
  Screen screen(size);
  screen.write(std::max((size.columns - width_of(message)) / 2, 0), size.rows / 2, message, {colour::kNone});
  return screen;
}

}  // namespace sortie::terminal
