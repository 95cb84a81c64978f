#include "client-cli/terminal/draw/objectives.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "codec/progress.h"
#include "text/text.h"

namespace sortie::terminal {
namespace {

constexpr int kZoneNameCells = 16;

// Dots that stay in place on the map, closer together for a zone that is lit.
void draw_outline(const Painter& painter, const sim::World& world, const sim::Box& box, Colour colour,
                  int gap) {
  const Viewport& view = painter.view;
  const int left = view.dot_x(box.left);
  const int right = view.dot_x(box.right);
  const int top = view.dot_y(box.top);
  const int bottom = view.dot_y(box.bottom);
  const auto dot = [&](int x, int y) {
    const Point at = view.point_at(x, y);
    if (at.y > world.ground_at(static_cast<int>(at.x))) painter.canvas.set(Layer::Particles, x, y, colour);
  };
  for (int x = std::max(left, 0); x <= std::min(right, painter.canvas.width() - 1); ++x) {
    if ((x - left) % gap == 0)
      for (const int y : {top, bottom}) dot(x, y);
  }
  for (int y = std::max(top, 0); y <= std::min(bottom, painter.canvas.height() - 1); ++y) {
    if ((y - top) % gap == 0)
      for (const int x : {left, right}) dot(x, y);
  }
}

}  // namespace

void draw_zones(const Painter& painter, const sim::World& world, int followed) {
  const std::vector<sim::Zone>& zones = world.stage->mission().zones;
  const std::vector<int> live = codec::live_zones(world, followed);
  const int last_dot = painter.canvas.width() - 1;
  for (int index = 0; index < std::ssize(zones); ++index) {
    sim::Box box = zones[index].box();
    box.top = std::min(box.top, world.stage->mission().sky);
    const bool lit = std::ranges::binary_search(live, index);
    const int side = codec::side_of_zone(world, index);
    const Colour colour =
        side != sim::kNeutral ? side_colours(side).main : (lit ? colour::kGold : colour::kDim);
    std::string name = text::printable(zones[index].name);
    name = fitted(name, std::min(width_of(name), kZoneNameCells));
    const int left = painter.view.dot_x(box.left);
    const int right = painter.view.dot_x(box.right);
    const int y =
        std::clamp(painter.view.dot_y(box.top) - kDotsDown / 2, kDotsDown, painter.canvas.height() - 1);
    if (right >= 0 && left <= last_dot) {
      draw_outline(painter, world, box, colour, lit ? 1 : 3);
      painter.canvas.label((std::max(left, 0) + std::min(right, last_dot)) / 2, y, name,
                           {.foreground = colour, .bold = lit});
    } else if (lit) {
      painter.canvas.label(right < 0 ? 0 : last_dot, y, right < 0 ? "◂" + name : name + "▸",
                           {colour, colour::kBar, true});
    }
  }
}

Line progress_of(const sim::World& world, const std::vector<std::string>& names, int followed) {
  Line line;
  for (const codec::Phrase& phrase : codec::progress_line(world, followed)) {
    if (phrase.seat != sim::kNone) {
      line.push_back(
          {names[phrase.seat], {seat_colours(*world.stage, phrase.seat).main, colour::kBar, true}});
    }
    const bool plain = phrase.side == sim::kNeutral;
    line.push_back(
        {phrase.text, {plain ? colour::kWhite : side_colours(phrase.side).main, colour::kBar, !plain}});
  }
  if (!line.empty()) {
    line.insert(line.begin(), {" ", {.background = colour::kBar}});
    line.push_back(line.front());
  }
  return line;
}

std::vector<Line> briefing_lines(const sim::Mission& mission, Size room) {
  std::vector<Line> lines;
  std::istringstream paragraphs(codec::briefing_text(mission));
  for (std::string paragraph; std::getline(paragraphs, paragraph);)
    for (const std::string& piece : wrapped(text::printable(paragraph), room.columns))
      lines.push_back({{piece}});
  if (std::ssize(lines) > room.rows) {
    lines.resize(std::max(room.rows, 0));
    if (!lines.empty()) lines.back()[0].text = fitted(lines.back()[0].text, room.columns - 1) + "…";
  }
  return lines;
}

}  // namespace sortie::terminal
