#include "fuzz/source/scene_builder.h"

#include <algorithm>
#include <limits>

#include "fuzz/core/search_stats.h"
#include "sim/flight/flight.h"
#include "sim/flight/weapons.h"
#include "sim/world/table.h"

namespace sortie::fuzz {
namespace {

using sim::Category;
using sim::Status;
using sim::Thing;

constexpr int kSlowSpeed = 2;
constexpr int kTicksLeft = 5;  // of a timer that must not run out on this tick
// A shot's timer counts down before the contacts. At 1 it is spent.
constexpr int kExpiringShotTimer = 2;

bool can_be_in(const sim::Stage& stage, const sim::StagedKind& kind, Condition condition) {
  const bool plane = kind.category == Category::Plane;
  const bool prop = kind.category == Category::Prop;
  switch (condition) {
    case Condition::Whole:
      return true;
    case Condition::Weak:
      return (prop || kind.category == Category::Target) && kind.shootable && kind.health > 1;
    case Condition::Wreck:
      return sim::needs_wreck(kind.category) || (prop && kind.first_wreck_picture != sim::kNone);
    case Condition::Falling:
      return plane || kind.category == Category::Missile;
    case Condition::Wounded:
      return plane && stage.game().wounded;
    case Condition::Stalled:
    case Condition::Parked:
    case Condition::Sheltered:
    case Condition::Spared:
      return plane;
    case Condition::Protected:
      return plane && stage.game().protection > 0;
    case Condition::Young:
    case Condition::Expiring:
      return kind.category == Category::Shot;
    case Condition::Alert:
      return prop && sim::can_act(kind);
    case Condition::Immune:
      return prop && kind.immune_frame != sim::kNone;
    case Condition::Fused:
      return prop && kind.fuse > 0;
  }
  return false;
}

sim::ThingId place_plane(sim::World& world, const ThingSpec& spec, sim::Vector position) {
  const sim::Stage& stage = *world.stage;
  sim::Seat& seat = world.seats[spec.seat];
  Thing& plane = sim::wake(world, seat.plane);
  seat.parked = spec.condition == Condition::Parked;
  seat.speed = seat.parked || spec.condition == Condition::Wreck ? 0 : stage.speeds.min;
  seat.throttle = 0;
  seat.shelter = spec.condition == Condition::Sheltered ? kTicksLeft : 0;
  seat.grace = spec.condition == Condition::Spared ? kTicksLeft : 0;
  seat.protection = spec.condition == Condition::Protected ? kTicksLeft : 0;
  seat.roll = sim::cosine(spec.heading) < 0 ? 1 : 0;
  plane.angle = seat.parked ? (seat.inverted() ? sim::kLeft : sim::kRight) : spec.heading;
  plane.status = Status::Flying;
  plane.health = world.kind_of(plane).health;
  plane.timer = 0;
  plane.set_position(position);
  plane.set_velocity(sim::polar(seat.speed, plane.angle));
  if (spec.condition == Condition::Wounded) {
    plane.status = Status::Wounded;
    plane.health = (plane.health + 1) / 2;
  } else if (spec.condition == Condition::Stalled) {
    plane.status = Status::Stalled;
    plane.set_velocity(sim::Vector::of(0, -seat.speed));
  } else if (spec.condition == Condition::Falling) {
    sim::start_falling(plane, seat);
  } else if (spec.condition == Condition::Wreck) {
    plane.status = Status::Crashed;
    plane.timer = kTicksLeft;
  }
  plane.picture = sim::plane_picture(stage, plane, seat);
  sim::relink(world, plane);
  return plane.id;
}

void set_condition(const sim::Stage& stage, Thing& thing, Condition condition) {
  const sim::StagedKind& kind = stage.kinds[thing.kind];
  if (thing.category == Category::Shot && condition != Condition::Young)
    thing.timer = condition == Condition::Expiring ? kExpiringShotTimer : kTicksLeft;
  if (thing.category == Category::Prop) {
    const int vulnerable = kind.immune_frame == 0 ? kind.frames - 1 : 0;
    thing.frame = condition == Condition::Immune ? kind.immune_frame : vulnerable;
    thing.hurt = condition == Condition::Alert || condition == Condition::Fused;
  }
  thing.picture = kind.picture(thing.frame, thing.transform);
  if (condition == Condition::Weak) {
    thing.health = 1;
    thing.dents = thing.category == Category::Target ? sim::kMaxHealth : 0;
  } else if (condition == Condition::Wreck) {
    thing.status = Status::Wreck;
    thing.picture = kind.wreck_picture(0, thing.transform);
  } else if (condition == Condition::Falling) {
    thing.status = Status::Falling;
  } else if (condition == Condition::Alert) {
    thing.status = Status::Alert;
    thing.vx = thing.transform == sim::Transform::Mirror ? -kind.speed : kind.speed;
  } else if (condition == Condition::Fused) {
    thing.status = Status::Fused;
    thing.timer = 1;
  }
}

sim::ThingId place_thing(sim::World& world, const ThingSpec& spec, sim::Vector position) {
  const sim::Stage& stage = *world.stage;
  Thing thing = sim::make_thing(stage, spec.kind, position);
  if (thing.category == Category::Plane) return place_plane(world, spec, position);
  const bool flies = !sim::in_blockmap(thing.category);
  if (flies) thing.set_velocity(sim::polar(kSlowSpeed, spec.heading));
  if (thing.category == Category::Missile) thing.angle = spec.heading;
  if (thing.category == Category::Flock) thing.right = stage.width;
  if (thing.category == Category::Prop && sim::cosine(spec.heading) < 0)
    thing.transform = sim::Transform::Mirror;
  if (spec.seat != sim::kNone && has_seat(thing.category)) {
    thing.side = stage.setup.berths[spec.seat].side;
    if (flies) thing.blame = sim::SeatSet::of(spec.seat);
    if (flies && thing.category != Category::Debris) {
      thing.seat = spec.seat;
      thing.source = world.seats[spec.seat].plane;
    }
  }
  if (thing.category == Category::Prop) thing.blame = sim::SeatSet::of(spec.seat);
  set_condition(stage, thing, spec.condition);
  return sim::add_thing(world, thing);
}

// The one nearest to a point `ahead` pixels right of its centre.
sim::Pixel solid_pixel(const sim::World& world, const Thing& thing, int ahead) {
  const sim::Picture& picture = world.picture_of(thing);
  sim::Pixel best = thing.corner();
  int least = std::numeric_limits<int>::max();
  for (int row = 0; row < picture.height; ++row) {
    for (int column = 0; column < picture.width; ++column) {
      const int gap =
          sim::magnitude(column - picture.width / 2 - ahead) + sim::magnitude(row - picture.height / 2);
      if (gap < least && picture.solid(column, row)) {
        least = gap;
        best = {thing.corner().x + column, thing.corner().y - row};
      }
    }
  }
  return best;
}

}  // namespace

std::vector<Condition> conditions_of(const sim::Stage& stage, int kind) {
  std::vector<Condition> conditions;
  if (is_plane(stage, kind) && seats_flying(stage, kind).empty()) return conditions;
  for (std::size_t index = 0; index < sim::kCountOf<Condition>; ++index)
    if (const auto condition = static_cast<Condition>(index); can_be_in(stage, stage.kinds[kind], condition))
      conditions.push_back(condition);
  return conditions;
}

Condition condition_of(const sim::World& world, const Thing& thing) {
  const sim::StagedKind& kind = world.kind_of(thing);
  if (thing.status == Status::Wreck || thing.status == Status::Crashed) return Condition::Wreck;
  if (thing.status == Status::Falling) return Condition::Falling;
  if (thing.status == Status::Fused) return Condition::Fused;
  if (thing.status == Status::Alert) return Condition::Alert;
  if (sim::is_wounded(thing)) return Condition::Wounded;
  if (sim::in_stall(thing)) return Condition::Stalled;
  if (thing.category == Category::Plane) {
    const sim::Seat& seat = world.seats[thing.seat];
    if (seat.parked) return Condition::Parked;
    if (seat.protection > 0) return Condition::Protected;
    return seat.shelter > 0 ? Condition::Sheltered : seat.grace > 0 ? Condition::Spared : Condition::Whole;
  }
  if (thing.category == Category::Shot && thing.timer >= kind.life) return Condition::Young;
  if (thing.category == Category::Shot && thing.timer <= kExpiringShotTimer) return Condition::Expiring;
  if (thing.category == Category::Prop && thing.frame == kind.immune_frame) return Condition::Immune;
  return thing.health == 1 && can_be_in(*world.stage, kind, Condition::Weak) ? Condition::Weak
                                                                             : Condition::Whole;
}

// The rules themselves say where each move ends: the tick is played once, and each thing shifted by its
// error.
void SceneBuilder::add_touching(Scene& scene, std::span<const ThingSpec> specs, sim::Pixel where) {
  // Each meets the others with its front, so that their centres differ and they run towards each other.
  constexpr int kFront = 3;
  sim::World& world = scene.world;
  const auto within_map = [&](sim::Vector position) {
    return sim::Vector{std::clamp(position.x, sim::Fixed{}, world.stage->right_edge),
                       std::max(position.y, sim::Fixed{})};
  };
  std::vector<sim::ThingId> ids;
  for (const ThingSpec& spec : specs) {
    const sim::Picture& picture = world.stage->pictures[world.stage->kinds[spec.kind].picture(0)];
    ids.push_back(
        place_thing(world, spec, within_map(sim::Vector::of(where.x, where.y) - picture.half_size)));
  }
  const sim::World& moved = after_moves(scene);
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (const Thing* there = moved.find(ids[index])) {
      const sim::Pixel pixel =
          solid_pixel(moved, *there, kFront * sim::sign(sim::cosine(specs[index].heading)));
      Thing& thing = sim::wake(world, ids[index]);
      thing.set_position(
          within_map(thing.position() + sim::Vector::of(where.x - pixel.x, where.y - pixel.y)));
      if (sim::in_blockmap(thing.category)) sim::relink(world, thing);
    }
  }
}

sim::Pixel SceneBuilder::pixel_after_move(const Scene& scene, sim::ThingId id) {
  const sim::World& moved = after_moves(scene);
  const sim::World& world = moved.find(id) != nullptr ? moved : scene.world;
  return solid_pixel(world, *world.find(id), 0);
}

const sim::World& SceneBuilder::after_moves(const Scene& scene) {
  trace_.keep_moved = true;
  play(scene, {}, scratch_, outcome_, &trace_);
  return trace_.moved;
}

sim::Explosion pending_explosion(int type, sim::Pixel where, int seat) {
  constexpr int kSize = 16;  // of the thing that exploded
  return {.type = type,
          .x = sim::Fixed::of(where.x),
          .y = sim::Fixed::of(where.y),
          .width = kSize,
          .height = kSize,
          .blame = sim::SeatSet::of(seat)};
}

}  // namespace sortie::fuzz
