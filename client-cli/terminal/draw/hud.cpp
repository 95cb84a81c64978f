#include "client-cli/terminal/draw/hud.h"

#include <algorithm>

#include <fmt/format.h>

#include "codec/progress.h"

namespace sortie::terminal {
namespace {

std::string repeated(std::string_view text, int times) {
  std::string result;
  for (; times > 0; --times) result += text;
  return result;
}

// The two parts differ in shape too, for terminals with no colour.
void add_gauge(Line& line, std::string_view label, int value, int full, int cells, bool warns) {
  if (full == 0) return;
  const int lit = std::clamp(static_cast<int>((std::int64_t{value} * cells + full - 1) / full), 0, cells);
  const bool counted = cells == full;
  line.push_back({fmt::format(" {} ", label), {colour::kDim}});
  line.push_back(
      {repeated(counted ? "▮" : "━", lit), {warns && value * 4 <= full ? colour::kWarning : colour::kGood}});
  line.push_back({repeated("·", cells - lit), {colour::kFaint}});
}

Span plane_state(const sim::World& world, int seat) {
  const sim::Thing& plane = world.plane_of(seat);
  const TextStyle alarm{.foreground = colour::kWarning, .bold = true};
  if (sim::in_stall(plane)) return {"STALL: dive!", alarm};
  if (plane.status != sim::Status::Flying) return {std::string(sim::name_of(plane.status)), alarm};
  if (world.seats[seat].protection > 0) return {"protected", {colour::kGood}};
  if (world.seats[seat].parked) return {"parked", {colour::kText}};
  if (world.seats[seat].homing) return {"homing", {colour::kGold}};
  const int ceiling_near = world.stage->mission().sky - 16;
  return plane.y.whole() > ceiling_near ? Span{"ceiling!", {colour::kGold}}
                                        : Span{fmt::format("alt {}", plane.y.whole()), {colour::kText}};
}

}  // namespace

std::string clock_text(sim::Tick ticks) {
  const sim::Tick seconds = ticks / (1000 / sim::kTickMilliseconds);
  return seconds < 3600 ? fmt::format("{}:{:02}", seconds / 60, seconds % 60)
                        : fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void draw_minimap(Canvas& canvas, const client::Interpolation& interpolation, int followed, double left,
                  double right) {
  const sim::World& world = interpolation.to;
  const double across = static_cast<double>(world.stage->width) / canvas.width();
  const double down = static_cast<double>(world.stage->mission().sky) / canvas.height();
  const auto dot_y = [&](double y) {
    return std::clamp(canvas.height() - 1 - static_cast<int>(y / down), 0, canvas.height() - 1);
  };

  for (int x = 0; x < canvas.width(); ++x) {
    const double cell_middle = (x - x % kDotsAcross + 1) * across;
    const bool in_view = cell_middle >= left && cell_middle <= right;
    const int surface = dot_y(world.ground_at(static_cast<int>((x + 0.5) * across)));
    for (int y = 0; y < canvas.height(); ++y) {
      const Colour air = in_view ? colour::kFaint : colour::kPanel;
      canvas.set(Layer::Backdrop, x, y, y >= surface ? colour::kSoil : air);
    }
    if (!canvas.in_colour()) canvas.set(Layer::Particles, x, surface, colour::kGrass);
  }
  const Point own = centre_in(interpolation, world.plane_of(followed));
  canvas.label(static_cast<int>(own.x / across), dot_y(own.y), "◆",
               {.foreground = colour::kWhite, .bold = true});
  for (const sim::Thing* thing : codec::marked_things(world)) {
    const Point at = centre_in(interpolation, *thing);
    const bool pickup = world.kind_of(*thing).pickup != sim::Pickup::None;
    canvas.label(static_cast<int>(at.x / across), dot_y(at.y), pickup ? "⚑" : "▪",
                 {side_colours(thing->side).main});
  }
  for (const int index : codec::live_zones(world, followed)) {
    const sim::Zone& zone = world.stage->mission().zones[index];
    const int top = std::min(zone.top, world.stage->mission().sky);
    canvas.label(static_cast<int>((zone.left + zone.right) / 2.0 / across), dot_y((zone.bottom + top) / 2.0),
                 "◎", {colour::kGold});
  }
  for (const sim::Thing& thing : world.things) {
    const bool plane = thing.category == sim::Category::Plane;
    if (!sim::is_alive(thing) || (!plane && !sim::is_holding(thing.category))) continue;
    const Point at = centre_in(interpolation, thing);
    const int x = static_cast<int>(at.x / across);
    if (!plane) {
      canvas.set(Layer::Particles, x, dot_y(at.y), side_colours(thing.side).main);
      canvas.set(Layer::Particles, x, dot_y(at.y) - 1, side_colours(thing.side).main);
    } else if (thing.seat != followed) {
      const bool ally = world.stage->teammates[followed].contains(thing.seat);
      canvas.label(x, dot_y(at.y), ally ? "+" : (sim::cosine(thing.angle) < 0 ? "◂" : "▸"),
                   {seat_colours(*world.stage, thing.seat).main});
    }
  }
  canvas.label(static_cast<int>(world.seats[followed].home_x / across), canvas.height() - 1, "H",
               {colour::kWhite});
}

void draw_gauges(Screen& screen, int row, const sim::World& world, int followed) {
  const sim::Seat& seat = world.seats[followed];
  const int columns = screen.size().columns;
  const bool wide = columns >= 120;
  const int bar = wide ? std::min((columns - 96) / 2, 24) : 7;
  const sim::Loadout& full = world.stage->loadouts[followed];
  const auto rack = [](const sim::Weapon& weapon) { return std::min(weapon.count, sim::kFullRack); };
  Line line;
  add_gauge(line, wide ? "throttle" : "thr", seat.throttle, sim::kMaxThrottle, sim::kMaxThrottle, false);
  add_gauge(line, "fuel", seat.fuel, full.fuel, bar, true);
  add_gauge(line, "gun", seat.rounds, full.gun.count, bar, true);
  add_gauge(line, wide ? "bombs" : "bmb", seat.bombs, full.bomb.count, rack(full.bomb), true);
  if (world.stage->game().missiles) {
    add_gauge(line, wide ? "missiles" : "msl", seat.missiles, full.missile.count, rack(full.missile), true);
    add_gauge(line, wide ? "flares" : "flr", seat.flares, full.flare.count, rack(full.flare), true);
  }
  Line state{plane_state(world, followed), {" "}};
  if (full.lives > 0)
    state.push_back({fmt::format("♥{} ", std::max(full.lives - seat.deaths, 0)), {colour::kWarning}});
  screen.fill({0, row, columns, 1}, colour::kBar);
  screen.write(0, row, line);
  screen.write(columns - width_of(state) - 1, row, " ", {});
  screen.write(columns - width_of(state), row, state);
}

}  // namespace sortie::terminal
