#include "fuzz/source/pile.h"

#include <algorithm>
#include <map>

#include "sim/flight/flight.h"
#include "sim/world/ground.h"
#include "sim/world/table.h"

namespace sortie::fuzz {
namespace {

using sim::Category;
using sim::Pixel;
using sim::Status;
using sim::Thing;
using sim::Vector;

constexpr int kTinyPixels = 8;

class PileBuilder {
 public:
  PileBuilder(sim::World& world, Dice& dice) : world_(world), stage_(*world.stage), dice_(dice) {
    constexpr int kEdge = 10;
    spread_ = dice.pick({4, 8, 20, 40, 40, 90});
    centre_.x = dice.between(kEdge, stage_.width - kEdge);
    centre_.y = world.ground_at(centre_.x) + dice.pick({6, 10, 10, 10, 16, 40, 80});
    for (int seat = 0; seat < stage_.seats(); ++seat) {
      idle_seats_.push_back(seat);
    }
  }

  void add_thing(int kind) {
    if (stage_.kinds[kind].category == Category::Plane) {
      bring_plane();
      return;
    }
    const int side = dice_.one_in(4) ? sim::kNeutral : dice_.pick(stage_.setup.berths).side;
    Thing thing = sim::make_thing(stage_, kind, {}, side);
    if (sim::in_blockmap(thing.category)) {
      wear(thing);
    } else {
      set_flying(thing);
    }
    place(thing);
    sim::add_thing(world_, thing);
  }

  void add_explosion(int type, int delay) {
    const Pixel at = scattered();
    const int size = dice_.pick({8, 16});
    world_.explosions.push_back({.type = type,
                                 .x = sim::Fixed::of(at.x),
                                 .y = sim::Fixed::of(at.y),
                                 .delay = delay,
                                 .faces_left = dice_.one_in(2),
                                 .width = size,
                                 .height = size,
                                 .blame = sim::SeatSet::of(dice_.between(sim::kNone, stage_.seats() - 1))});
  }

  void bring_plane() {
    if (idle_seats_.empty()) {
      return;
    }
    const int number = dice_.pick(idle_seats_);
    std::erase(idle_seats_, number);
    sim::Seat& seat = world_.seats[number];
    Thing& plane = sim::wake(world_, seat.plane);
    seat.parked = false;
    seat.shelter = 0;
    seat.speed = dice_.between(stage_.speeds.min, stage_.speeds.max);
    seat.throttle = dice_.between(0, sim::kMaxThrottle);
    seat.roll = dice_.below(2);
    plane.angle = dice_.below(sim::kAngles);
    plane.set_velocity(sim::polar(seat.speed, plane.angle));
    plane.status =
        dice_.pick({Status::Flying, Status::Flying, Status::Flying, Status::Wounded, Status::Stalled});
    plane.health = sim::is_wounded(plane) ? dice_.between(1, plane.health / 2 + 1) : plane.health;
    if (sim::in_stall(plane)) {
      plane.set_velocity(Vector::of(0, -seat.speed));
    } else if (dice_.one_in(8)) {
      sim::start_falling(plane, seat);
    }
    plane.picture = sim::plane_picture(stage_, plane, seat);
    place(plane);
    sim::relink(world_, plane);
  }

 private:
  // Anywhere in the pile or, as often, right on top of something in it. So a wide pile has several knots.
  Pixel scattered() {
    const bool in_knot = !middles_.empty() && dice_.one_in(2);
    const Pixel around = in_knot ? dice_.pick(middles_) : centre_;
    const int spread = in_knot ? dice_.pick({0, 3}) : spread_;
    const int x = std::clamp(around.x + dice_.between(-spread, spread), 0, stage_.width - 1);
    return {x, std::max(world_.ground_at(x) + 2, around.y + dice_.between(-spread, spread))};
  }

  // Where its next move brings it into the pile. What stands on the ground keeps its feet there.
  void place(Thing& thing) {
    const sim::Picture& picture = world_.picture_of(thing);
    const Pixel middle = scattered();
    Pixel corner{std::clamp(middle.x - picture.width / 2, 0, std::max(0, stage_.width - picture.width)),
                 middle.y + picture.height / 2};
    const bool grounded = thing.category == Category::Target || thing.category == Category::Ox ||
                          (thing.category == Category::Prop && !dice_.one_in(4));
    if (grounded) {
      corner.y = sim::highest_ground(world_, corner.x, corner.x + picture.width - 1) + picture.height;
    }
    middles_.push_back({corner.x + picture.width / 2, corner.y - picture.height / 2});
    thing.set_position(Vector::of(corner.x, corner.y) - thing.velocity());
    thing.left = thing.category == Category::Balloon ? corner.x : 0;
    thing.right = thing.category == Category::Flock ? stage_.width : 0;
  }

  void wear(Thing& thing) {
    const sim::StagedKind& kind = stage_.kinds[thing.kind];
    thing.health = dice_.one_in(3) ? dice_.between(1, kind.health) : kind.health;
    if (thing.category == Category::Prop) {
      thing.frame = dice_.below(kind.frames);
      thing.transform = dice_.one_in(2) ? sim::Transform::None : sim::Transform::Mirror;
      thing.hurt = dice_.one_in(3);
      thing.status = thing.hurt && sim::can_act(kind) ? Status::Alert : Status::Dormant;
      thing.picture = kind.picture(thing.frame, thing.transform);
    }
  }

  void set_flying(Thing& thing) {
    const bool animal = thing.category == Category::Bird || thing.category == Category::Flock;
    thing.angle = thing.category == Category::Missile ? dice_.below(sim::kAngles) : 0;
    const int heading = thing.category == Category::Missile ? thing.angle : dice_.below(sim::kAngles);
    thing.set_velocity(sim::polar(dice_.between(1, animal ? 2 : stage_.speeds.max), heading));
    // Half are as new as they can be, since a young shot obeys rules of its own.
    thing.timer = dice_.one_in(2) ? thing.timer : dice_.between(1, thing.timer);
    if (animal) {
      thing.side = sim::kNeutral;
      return;
    }
    const int seat = dice_.below(stage_.seats());
    thing.side = stage_.setup.berths[seat].side;
    thing.blame = sim::SeatSet::of(seat);
    if (thing.category != Category::Debris) {
      thing.seat = seat;
      thing.source = world_.seats[seat].plane;
    }
  }

  sim::World& world_;
  const sim::Stage& stage_;
  Dice& dice_;
  Pixel centre_;
  int spread_ = 0;
  std::vector<Pixel> middles_;
  std::vector<int> idle_seats_;
};

// A few choices, each drawn several times, make like things meet as often as unlike ones.
void draw_from_palette(Dice& dice, int colours, int count, auto choose, auto add) {
  std::vector<int> palette(colours);
  std::ranges::generate(palette, choose);
  for (int added = 0; added < count; ++added) {
    add(dice.pick(palette));
  }
}

}  // namespace

Sites make_sites(const std::shared_ptr<const sim::Stage>& stage) {
  Sites sites{.furnished = sim::make_world(stage)};
  sites.bare = sites.furnished;
  for (const Thing& thing : sites.furnished.things) {
    if (thing.exists() && thing.category != Category::Plane) {
      sim::remove_thing(sites.bare, thing.id);
    }
  }

  std::map<std::pair<Category, int>, std::vector<int>> families;
  for (int kind = 0; kind < std::ssize(stage->kinds); ++kind) {
    const Category category = stage->kinds[kind].category;
    families[{category, category == Category::Prop ? kind : 0}].push_back(kind);
  }
  for (auto& [key, kinds] : families) {
    const bool tiny = stage->pictures[stage->kinds[kinds.front()].picture(0)].solid_pixels <= kTinyPixels;
    sites.families.insert(sites.families.end(), tiny ? 3 : 1, kinds);
  }
  return sites;
}

sim::World pile_up(const Sites& sites, Dice& dice) {
  sim::World world = dice.one_in(4) ? sites.furnished : sites.bare;
  const sim::Stage& stage = *world.stage;
  // Many rules take turns by the tick, and the random numbers are keyed on it.
  const int last_tick = stage.game().time_limit > 0 ? stage.game().time_limit - 1 : 1000;
  world.tick = dice.between(0, last_tick);
  world.debris_seed = stage.on(sim::Switch::ChainedDebrisSeed) ? dice.between(0, 0xffff) : world.debris_seed;

  PileBuilder pile(world, dice);
  for (int planes = dice.pick({0, 0, 1, 1, 2, 2, 3}); planes > 0; --planes) {
    pile.bring_plane();
  }
  const int kinds = dice.between(1, 5);
  draw_from_palette(
      dice, kinds, dice.pick({1, 2, 3, 3, 4, 5, 6, 9}), [&] { return dice.pick(dice.pick(sites.families)); },
      [&](int kind) { pile.add_thing(kind); });
  if (!stage.explosions.empty()) {
    const int types = dice.between(1, 2);
    draw_from_palette(
        dice, types, dice.pick({0, 0, 0, 1, 1, 1, 2, 2, 4, 12}),
        [&] { return dice.below(stage.explosions.size()); },
        [&](int type) { pile.add_explosion(type, dice.one_in(6) ? 1 : 0); });
  }
  return world;
}

}  // namespace sortie::fuzz
