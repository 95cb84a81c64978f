#include "fuzz/source/scene_generator.h"

#include <algorithm>
#include <array>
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

class SceneGenerator {
 public:
  SceneGenerator(sim::World& world, Rng& rng) : world_(world), stage_(*world.stage), rng_(rng) {
    constexpr int kEdge = 10;
    centre_.x = rng.between(kEdge, stage_.width - kEdge);
    centre_.y = world.ground_at(centre_.x) + rng.pick({6, 10, 10, 10, 10, 16, 40});
    for (int seat = 0; seat < stage_.seats(); ++seat) idle_seats_.push_back(seat);
  }

  // What is added from now on lies this far from the centre, but for one in `overlap_odds`.
  void scatter(int spread, int overlap_odds) {
    spread_ = spread;
    overlap_odds_ = overlap_odds;
  }

  void add_thing(int kind) {
    if (stage_.kinds[kind].category == Category::Plane) {
      add_plane();
      return;
    }
    const int side = rng_.one_in(4) ? sim::kNeutral : rng_.pick(stage_.setup.berths).side;
    Thing thing = sim::make_thing(stage_, kind, {}, side);
    if (sim::in_blockmap(thing.category))
      randomize_condition(thing);
    else
      randomize_flight(thing);
    place(thing);
    sim::add_thing(world_, thing);
  }

  void add_explosion(int type) {
    const Pixel at = scattered();
    const int size = rng_.pick({8, 16});
    world_.explosions.push_back({.type = type,
                                 .x = sim::Fixed::of(at.x),
                                 .y = sim::Fixed::of(at.y),
                                 .delay = rng_.one_in(8) ? 1 : 0,
                                 .faces_left = rng_.one_in(2),
                                 .width = size,
                                 .height = size,
                                 .blame = sim::SeatSet::of(rng_.between(sim::kNone, stage_.seats() - 1))});
  }

  void add_plane() {
    if (idle_seats_.empty()) return;
    const int number = rng_.pick(idle_seats_);
    std::erase(idle_seats_, number);
    sim::Seat& seat = world_.seats[number];
    Thing& plane = sim::wake(world_, seat.plane);
    seat.parked = false;
    seat.shelter = 0;
    seat.protection = seat.protection > 0 && rng_.one_in(8) ? seat.protection : 0;
    seat.speed = rng_.between(stage_.speeds.min, stage_.speeds.max);
    seat.throttle = rng_.between(0, sim::kMaxThrottle);
    seat.roll = rng_.below(2);
    plane.angle = rng_.below(sim::kAngles);
    plane.set_velocity(sim::polar(seat.speed, plane.angle));
    plane.status =
        rng_.pick({Status::Flying, Status::Flying, Status::Flying, Status::Wounded, Status::Stalled});
    plane.health = sim::is_wounded(plane) ? rng_.between(1, plane.health / 2 + 1) : plane.health;
    if (sim::in_stall(plane))
      plane.set_velocity(Vector::of(0, -seat.speed));
    else if (rng_.one_in(8))
      sim::start_falling(plane, seat);
    plane.picture = sim::plane_picture(stage_, plane, seat);
    place(plane);
    sim::relink(world_, plane);
  }

 private:
  // Anywhere within the spread or, to overlap, right on top of something that is there already.
  Pixel scattered() {
    const bool overlaps = !middles_.empty() && rng_.one_in(overlap_odds_);
    const Pixel around = overlaps ? rng_.pick(middles_) : centre_;
    const int spread = overlaps ? rng_.pick({0, 3}) : spread_;
    const int x = std::clamp(around.x + rng_.between(-spread, spread), 0, stage_.width - 1);
    return {x, std::max(world_.ground_at(x) + 2, around.y + rng_.between(-spread, spread))};
  }

  // Where its next move brings it among the others. What stands on the ground keeps its feet there.
  void place(Thing& thing) {
    const sim::Picture& picture = world_.picture_of(thing);
    const Pixel middle = scattered();
    Pixel corner{std::clamp(middle.x - picture.width / 2, 0, std::max(0, stage_.width - picture.width)),
                 middle.y + picture.height / 2};
    const bool grounded = thing.category == Category::Target || thing.category == Category::Ox ||
                          (thing.category == Category::Prop && !rng_.one_in(4));
    if (grounded)
      corner.y = sim::highest_ground(world_, corner.x, corner.x + picture.width - 1) + picture.height;
    middles_.push_back({corner.x + picture.width / 2, corner.y - picture.height / 2});
    thing.set_position(Vector::of(corner.x, corner.y) - thing.velocity());
    thing.left = thing.category == Category::Balloon ? corner.x : 0;
    thing.right = thing.category == Category::Flock ? stage_.width : 0;
  }

  void randomize_condition(Thing& thing) {
    const sim::StagedKind& kind = stage_.kinds[thing.kind];
    thing.health = rng_.one_in(3) ? rng_.between(1, kind.health) : kind.health;
    if (thing.category == Category::Prop) {
      thing.frame = rng_.below(kind.frames);
      thing.transform = rng_.one_in(2) ? sim::Transform::None : sim::Transform::Mirror;
      thing.hurt = rng_.one_in(4);
      thing.status = thing.hurt && sim::can_act(kind) ? Status::Alert : Status::Dormant;
      thing.picture = kind.picture(thing.frame, thing.transform);
    }
  }

  void randomize_flight(Thing& thing) {
    const bool animal = thing.category == Category::Bird || thing.category == Category::Flock;
    thing.angle = thing.category == Category::Missile ? rng_.below(sim::kAngles) : 0;
    const int heading = thing.category == Category::Missile ? thing.angle : rng_.below(sim::kAngles);
    thing.set_velocity(sim::polar(rng_.between(1, animal ? 2 : stage_.speeds.max), heading));
    // Half are as new as they can be, since a young shot obeys rules of its own.
    thing.timer = rng_.one_in(2) ? thing.timer : rng_.between(1, thing.timer);
    if (animal) {
      thing.side = sim::kNeutral;
      return;
    }
    const int seat = rng_.below(stage_.seats());
    thing.side = stage_.setup.berths[seat].side;
    thing.blame = sim::SeatSet::of(seat);
    if (thing.category != Category::Debris) {
      thing.seat = seat;
      thing.source = world_.seats[seat].plane;
    }
  }

  sim::World& world_;
  const sim::Stage& stage_;
  Rng& rng_;
  Pixel centre_;
  int spread_ = 0;
  int overlap_odds_ = 1;
  std::vector<Pixel> middles_;
  std::vector<int> idle_seats_;
};

// A few choices, each drawn several times, make like things meet as often as unlike ones.
void add_from(const Families& families, int choices, int count, Rng& rng, SceneGenerator& generator,
              void (SceneGenerator::*add)(int)) {
  std::vector<int> palette(families.empty() ? 0 : choices);
  std::ranges::generate(palette, [&] { return rng.pick(rng.pick(families)); });
  for (int added = 0; added < count && !palette.empty(); ++added) (generator.*add)(rng.pick(palette));
}

// The ranges from which one shape of scene is drawn.
struct SceneShape {
  using Range = std::pair<int, int>;
  Range spread;
  int overlap_odds = 0;
  Range planes;
  Families SceneCatalog::* kinds = &SceneCatalog::kinds;
  Range things;
  Range explosions;
  int explosion_choices = 1;
};

constexpr SceneShape kCluster{.spread = {2, 16}, .overlap_odds = 2, .planes = {0, 2}, .things = {2, 6}};
constexpr SceneShape kProjectilesOnPlane{.spread = {0, 4},
                                         .overlap_odds = 1,
                                         .planes = {1, 1},
                                         .kinds = &SceneCatalog::projectiles,
                                         .things = {2, 4}};
constexpr SceneShape kMixed{.spread = {8, 90},
                            .overlap_odds = 2,
                            .planes = {0, 3},
                            .things = {1, 9},
                            .explosions = {0, 3},
                            .explosion_choices = 2};
constexpr SceneShape kWithinGunRange{.spread = {30, 90},
                                     .overlap_odds = 20,
                                     .planes = {1, 3},
                                     .kinds = &SceneCatalog::blast_victims,
                                     .things = {1, 3}};
constexpr SceneShape kAroundExplosion{.spread = {16, 44},
                                      .overlap_odds = 8,
                                      .planes = {0, 1},
                                      .kinds = &SceneCatalog::blast_victims,
                                      .things = {2, 5},
                                      .explosions = {1, 2},
                                      .explosion_choices = 2};
constexpr SceneShape kManyExplosions{.spread = {20, 90},
                                     .overlap_odds = 3,
                                     .planes = {0, 1},
                                     .kinds = &SceneCatalog::blast_victims,
                                     .things = {0, 3},
                                     .explosions = {2, 14}};
constexpr std::array kShapes{kProjectilesOnPlane, kCluster,         kCluster,         kMixed,
                             kWithinGunRange,     kAroundExplosion, kAroundExplosion, kAroundExplosion,
                             kManyExplosions};

}  // namespace

sim::World only_planes(sim::World world) {
  for (const Thing& thing : world.things)
    if (thing.exists() && thing.category != Category::Plane) sim::remove_thing(world, thing.id);
  // Every schedule copies the table, so the free rows go too.
  sim::State state = world.state();
  while (!state.things.back().exists()) state.things.pop_back();
  for (sim::Member& member : state.members) member.thing = {};
  return sim::restore(world.stage, std::move(state));
}

SceneCatalog make_catalog(const std::shared_ptr<const sim::Stage>& stage) {
  SceneCatalog catalog{.initial = sim::make_world(stage)};
  catalog.planes_only = only_planes(catalog.initial);

  std::map<std::pair<Category, int>, std::vector<int>> families;
  for (int kind = 0; kind < std::ssize(stage->kinds); ++kind) {
    const Category category = stage->kinds[kind].category;
    families[{category, category == Category::Prop ? kind : 0}].push_back(kind);
  }
  for (auto& [key, kinds] : families) {
    const bool tiny = stage->pictures[stage->kinds[kinds.front()].picture(0)].solid_pixels <= kTinyPixels;
    for (Families* list :
         {&catalog.kinds, sim::in_blockmap(key.first) ? &catalog.blast_victims : &catalog.projectiles}) {
      list->insert(list->end(), tiny ? 3 : 1, kinds);
    }
  }

  std::map<sim::Style, std::vector<int>> styles;
  for (int type = 0; type < std::ssize(stage->explosions); ++type)
    styles[stage->explosions[type].style].push_back(type);
  for (const auto& [style, types] : styles)
    catalog.explosions.insert(catalog.explosions.end(), style == sim::Style::Blast ? 2 : 1, types);
  return catalog;
}

sim::Input random_keys(Rng rng) {
  namespace key = sim::input;
  sim::Input keys = rng.pick<sim::Input>({0, 0, key::kPullUp, key::kPushDown});
  const auto press = [&](sim::Input bit, int odds) { keys |= rng.one_in(odds) ? bit : 0; };
  press(key::kThrottleUp, 2);
  press(key::kGun, 2);
  press(key::kBomb, 4);
  press(key::kMissile, 6);
  for (const sim::Input rare : {key::kThrottleDown, key::kFlip, key::kFlare, key::kHome}) press(rare, 12);
  return keys;
}

void randomize_time(sim::World& world, Rng& rng) {
  const sim::Stage& stage = *world.stage;
  const int last_tick = stage.game().time_limit > 0 ? stage.game().time_limit - 1 : 1000;
  world.tick = rng.between(0, last_tick);
  world.debris_seed = stage.on(sim::Switch::ChainedDebrisSeed) ? rng.between(0, 0xffff) : world.debris_seed;
}

sim::World generate_scene(sim::World world, const SceneCatalog& catalog, Rng& rng) {
  randomize_time(world, rng);
  const SceneShape shape = rng.pick(kShapes);
  const auto draw = [&](SceneShape::Range range) { return rng.between(range.first, range.second); };
  SceneGenerator generator(world, rng);
  generator.scatter(draw(shape.spread), shape.overlap_odds);
  for (int planes = draw(shape.planes); planes > 0; --planes) generator.add_plane();
  const int things = draw(shape.things);
  add_from(catalog.*shape.kinds, rng.between(1, 5), things, rng, generator, &SceneGenerator::add_thing);
  add_from(catalog.explosions, shape.explosion_choices, draw(shape.explosions), rng, generator,
           &SceneGenerator::add_explosion);
  return world;
}

}  // namespace sortie::fuzz
