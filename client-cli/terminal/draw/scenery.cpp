#include "client-cli/terminal/draw/scenery.h"

#include <fmt/format.h>

#include "sim/world/sight.h"

namespace sortie::terminal {
namespace {

// Far things scroll slowly, which shows the plane's speed when no ground is near.
constexpr double kHillParallax = 0.35;
constexpr double kStarParallax = 0.1;

double far_hill_height(double x) {
  return 78 + 22 * std::sin(x / 53) + 11 * std::sin(x / 23 + 1) + 4 * std::sin(x / 9);
}

void draw_stars(const Painter& painter, const sim::World& world) {
  constexpr int kSpacing = 19;
  constexpr double kLowest = 120;
  const double shift = painter.view.left * kStarParallax;
  const int first = static_cast<int>(std::floor(shift / kSpacing));
  const int count = static_cast<int>(painter.canvas.width() * painter.view.scale / kSpacing) + 2;
  const double band = std::max(world.stage->mission().sky - kLowest, 0.0);
  for (int star = first; star < first + count && band > 0; ++star) {
    painter.particle(
        {painter.view.left + (star + noise(star, 0)) * kSpacing - shift, kLowest + noise(star, 1) * band},
        colour::kStar);
  }
}

Colour surface_colour(const sim::World& world, int column) {
  const sim::Mission& mission = world.stage->mission();
  for (const sim::Pool& pool : mission.pools)
    if (column >= pool.left && column <= pool.right)
      return pool.surface == sim::Surface::Water ? colour::kWater : colour::kMud;
  for (const sim::Seat& seat : world.seats)
    if (column >= seat.home_x - 4 && column < seat.home_x + sim::kRunwayColumns + 4) return colour::kRunway;
  const bool on_map = column >= 0 && column < world.stage->width;
  return on_map && world.ground[column] < mission.ground[column] ? colour::kScorched : colour::kGrass;
}

void draw_walls(const Painter& painter, const sim::World& world) {
  const std::vector<sim::Wall>& walls = world.stage->mission().walls;
  for (std::size_t index = 0; index < walls.size(); ++index) {
    const sim::Wall& wall = walls[index];
    const Point from = point_of(sim::Pixel{wall.x1, wall.y1});
    const Point to = point_of(sim::Pixel{wall.x2, wall.y2});
    if (sim::wall_stands(world, index) && painter.sees(from, std::hypot(to.x - from.x, to.y - from.y)))
      painter.line(Layer::Things, from, to, wall.breakable ? colour::kBrick : colour::kWall);
  }
}

SideColours colours_of(const sim::World& world, const sim::Thing& thing, int followed) {
  using sim::Category;
  if (thing.status == sim::Status::Wreck || thing.status == sim::Status::Crashed) return kWreckColours;
  if (thing.status == sim::Status::Fused) return {colour::kYellow, colour::kRed};
  switch (thing.category) {
    case Category::Plane:
      return thing.seat == followed ? SideColours{colour::kWhite, seat_colours(*world.stage, followed).main}
                                    : seat_colours(*world.stage, thing.seat);
    case Category::Debris:
    case Category::Rocket:
    case Category::Flare:
      return {colour::kOrange, colour::kGold};
    case Category::Bomb:
    case Category::Missile:
    case Category::Bird:
    case Category::Flock:
      return {colour::kText, colour::kDim};
    default:
      return side_colours(thing.side);
  }
}

void draw_thing(const Painter& painter, const client::Interpolation& interpolation, const sim::Thing& thing,
                int followed) {
  const Point corner = corner_in(interpolation, thing);
  const Point centre = centre_in(interpolation, thing);
  const auto behind = [&](double ticks) {
    return Point{centre.x - thing.vx.whole() * ticks, centre.y - thing.vy.whole() * ticks};
  };
  if (thing.category == sim::Category::Shot) {
    painter.line(Layer::Particles, behind(0.2), centre,
                 thing.seat == sim::kNone ? colour::kWarning : colour::kYellow);
    return;
  }
  if ((thing.category == sim::Category::Missile || thing.category == sim::Category::Rocket) &&
      thing.status == sim::Status::Active) {
    painter.line(Layer::Particles, behind(1.2), behind(0.4), colour::kOrange);
  }
  painter.sprite(*interpolation.to.stage, thing.picture, corner,
                 colours_of(interpolation.to, thing, followed));
}

}  // namespace

void draw_sky(const Painter& painter, const sim::World& world, Colour sky) {
  if (!painter.canvas.in_colour()) return;
  const int ceiling = painter.view.dot_y(world.stage->mission().sky);
  for (int x = 0; x < painter.canvas.width(); ++x) {
    // The hills move by whole cells, which spares a slow line most of the repainting.
    const double cell = painter.view.scale * kDotsAcross;
    const double far_x = std::floor(painter.view.left * kHillParallax / cell) * cell + x * painter.view.scale;
    const int horizon = painter.view.dot_y(far_hill_height(far_x));
    for (int y = 0; y < painter.canvas.height(); ++y) {
      const Colour above = y < ceiling ? colour::kThinAir : sky;
      painter.canvas.set(Layer::Backdrop, x, y, y >= horizon ? colour::kFarHills : above);
    }
  }
  draw_stars(painter, world);
}

void draw_ground(const Painter& painter, const sim::World& world) {
  constexpr int kTopsoilDots = 4;
  Canvas& canvas = painter.canvas;
  const auto column_at = [&](int x) { return static_cast<int>(std::floor(painter.view.point_at(x, 0).x)); };
  const auto surface_at = [&](int x) {
    return painter.view.dot_y(world.ground_at(column_at(x)) + painter.view.scale / 2) + 1;
  };
  for (int x = 0; x < canvas.width(); ++x) {
    const int surface = surface_at(x);
    const Colour top = surface_colour(world, column_at(x));
    const int outline = std::max({surface, surface_at(x - 1) - 1, surface_at(x + 1) - 1});
    const int world_x = x + static_cast<int>(std::lround(painter.view.left / painter.view.scale));
    for (int y = std::max(surface, 0); y < canvas.height(); ++y) {
      const int depth = y - surface;
      const Colour earth = depth < 3 * kTopsoilDots ? colour::kTurf : colour::kSoil;
      const Colour below = top == colour::kWater ? colour::kDeepWater : earth;
      canvas.set(Layer::Backdrop, x, y, depth < kTopsoilDots ? top : below);
      const bool hatched = !canvas.in_colour() && (y <= outline || (y % 2 == 0 && (world_x + y) % 4 == 0));
      canvas.set(Layer::Particles, x, y, hatched ? top : colour::kNone);
    }
  }
  draw_walls(painter, world);
}

void draw_things(const Painter& painter, const client::Interpolation& interpolation, int followed) {
  for (const bool planes : {false, true}) {
    for (const sim::Thing& thing : interpolation.to.things) {
      const bool shown = thing.exists() && thing.status != sim::Status::Out;
      if (shown && (thing.category == sim::Category::Plane) == planes)
        draw_thing(painter, interpolation, thing, followed);
    }
  }
}

void draw_plane_labels(const Painter& painter, const client::Interpolation& interpolation,
                       const std::vector<std::string>& names, int followed) {
  constexpr int kNameCells = 12;
  const sim::Stage& stage = *interpolation.to.stage;
  const Point own = centre_in(interpolation, interpolation.to.plane_of(followed));
  // Distance and seat, to the left and the right.
  std::array<std::optional<std::pair<double, int>>, 2> nearest;
  for (int seat = 0; seat < stage.seats(); ++seat) {
    const sim::Thing& plane = interpolation.to.plane_of(seat);
    const Point centre = centre_in(interpolation, plane);
    if (!sim::is_alive(plane)) continue;
    if (painter.sees(centre, 0)) {
      const double gap =
          interpolation.to.picture_of(plane).height / 2.0 + painter.view.scale * kDotsDown * 0.75;
      const double y = painter.view.dot_y(centre.y + gap) >= 0 ? centre.y + gap : centre.y - gap;
      const std::string name = fitted(names[seat], std::min(width_of(names[seat]), kNameCells));
      if (seat != followed || interpolation.to.seats[seat].parked || !painter.canvas.in_colour()) {
        painter.label({centre.x, y}, seat != followed ? name : (y > centre.y ? "▾" : "▴"),
                      {seat_colours(stage, seat).second});
      }
    } else if (!stage.teammates[followed].contains(seat)) {
      auto& side = nearest[centre.x > own.x ? 1 : 0];
      const std::pair candidate{std::abs(centre.x - own.x), seat};
      side = std::min(side.value_or(candidate), candidate);
    }
  }
  for (int side = 0; side < 2; ++side) {
    if (nearest[side]) {
      const auto [distance, seat] = *nearest[side];
      const int y = painter.view.dot_y(centre_in(interpolation, interpolation.to.plane_of(seat)).y);
      const int rounded = static_cast<int>(distance) / 10 * 10;
      painter.canvas.label(side * (painter.canvas.width() - 1), std::clamp(y, 0, painter.canvas.height() - 1),
                           side == 0 ? fmt::format("◂{}", rounded) : fmt::format("{}▸", rounded),
                           {seat_colours(stage, seat).main, colour::kBar});
    }
  }
}

}  // namespace sortie::terminal
