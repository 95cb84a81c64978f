// Lays out a mission's ground, planes and things for the first tick.
#include <algorithm>

#include "sim/core/random.h"
#include "sim/flight/birds.h"
#include "sim/flight/flight.h"
#include "sim/things/plane.h"
#include "sim/things/wildlife.h"
#include "sim/world/ground.h"
#include "sim/world/hash.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

constexpr int kOxHeight = 16;
constexpr int kBalloonDepth = 16;  // below the sky

World bare_world(std::shared_ptr<const Stage> stage) {
  World world{State{}, std::move(stage)};
  const Stage& staged = *world.stage;
  world.debris_seed = static_cast<std::uint32_t>(staged.setup.seed);
  world.seats.resize(staged.seats());
  world.things.push_back({.asleep = true});
  world.ground.assign(staged.mission().ground.begin(), staged.mission().ground.end());
  world.holdings.resize(staged.first_holdings.size());
  world.bonus_counters.resize(staged.bonus_counters);
  world.downings.resize(world.seats.size() * world.seats.size());
  world.blockmap = Blockmap(staged.width, staged.mission().height);
  world.sleepers = Sleepers(staged.width);
  world.resting_hash = resting_hash_of(world);
  return world;
}

// The level stretch that a target stands on.
struct Foundation {
  int height = 0;
  int left = 0;
  int right = 0;
};

Foundation foundation_for(const World& world, const StagedKind& kind, int x) {
  const Picture& picture = world.stage->pictures[kind.picture(0)];
  const int right = x + picture.width - 1;
  const int middle = (lowest_ground(world, x, right) + highest_ground(world, x, right)) / 2;
  return {std::min(middle, world.stage->mission().sky - 1 - picture.height), x, right};
}

// Each is worked out from the mission's own ground, and where two overlap the lower wins.
void level_foundations(World& world) {
  std::vector<Foundation> foundations;
  for (const Placement& placement : world.stage->mission().things) {
    if (const StagedKind& kind = world.stage->kinds[world.stage->find_kind(placement.kind)];
        kind.category == Category::Target) {
      foundations.push_back(foundation_for(world, kind, placement.x));
    }
  }
  std::ranges::sort(foundations, std::greater{}, &Foundation::height);
  for (const Foundation& foundation : foundations)
    level_ground(world, foundation.left, foundation.right, foundation.height);
}

// The draws depend on where the runway is, never on the seat's number.
void start_in_the_air(World& world, Thing& plane) {
  constexpr int kSpread = 160;
  constexpr int kClearance = 56;
  constexpr int kHeadroom = 24;
  const Stage& stage = *world.stage;
  Seat& seat = world.seats[plane.seat];
  const auto draw = [&](int what, int low, int high) {
    return random_between(low, high, stage.setup.seed, {what, seat.home_x, plane.side});
  };
  const int x = draw(0, std::max(seat.home_x - kSpread, 0),
                     std::min(seat.home_x + kSpread, stage.width - kRunwayColumns));
  const int highest = stage.mission().sky - kHeadroom;
  const int lowest = std::min(highest_ground(world, x - kSpread, x + kSpread) + kClearance, highest);
  plane.set_position(Vector::of(x, draw(1, lowest, highest)));
  seat.parked = false;
  seat.throttle = kMaxThrottle / 2;
  seat.speed = stage.speeds.min + seat.throttle;
  seat.shelter = kShelterTicks;
  plane.set_velocity(polar(seat.speed, plane.angle));
  plane.picture = plane_picture(stage, plane, seat);
}

void add_plane(World& world, int seat) {
  const Stage& stage = *world.stage;
  Thing plane = make_thing(stage, stage.standard.plane, {}, stage.setup.berths[seat].side);
  plane.seat = seat;
  plane.blame = SeatSet::of(seat);
  park(world, plane);
  fill_stores(world.seats[seat]);
  if (stage.game().seeded_start) start_in_the_air(world, plane);
  world.seats[seat].plane = add_thing(world, plane);
}

// Returns its y. With the ground already levelled it still stands as high as it would have by itself.
int place_target(World& world, const World& unlevelled, const Thing& target) {
  const bool in_turn = world.stage->on(Switch::LevellingInTurn);
  const Foundation foundation =
      foundation_for(in_turn ? world : unlevelled, world.kind_of(target), target.x.whole());
  if (in_turn) level_ground(world, foundation.left, foundation.right, foundation.height);
  return foundation.height + world.picture_of(target).height;
}

void add_placed(World& world, const World& unlevelled, const Placement& placement) {
  const Stage& stage = *world.stage;
  const int x = placement.x;
  Thing thing = make_thing(stage, stage.find_kind(placement.kind), Vector::of(x, 0), placement.side);
  if (!stage.game().animals && (thing.category == Category::Ox || thing.category == Category::Flock)) return;
  thing.transform = placement.transform;
  thing.left = placement.territory_left;
  thing.right = placement.territory_right;
  switch (thing.category) {
    case Category::Target:
      thing.y = Fixed::of(place_target(world, unlevelled, thing));
      break;
    case Category::Ox:
      thing.y = Fixed::of(world.ground_at(x) + kOxHeight);
      break;
    case Category::Balloon:
      thing.y = Fixed::of(stage.mission().sky - kBalloonDepth + sine(x) / 32);
      thing.left = x;
      // As in Sopwith, every balloon starts with its sprite's very first frame.
      thing.picture = world.kind_of(thing).picture(-world.kind_of(thing).frame);
      break;
    case Category::Flock:
      thing.y = Fixed::of(stage.mission().sky - 1);
      thing.vx = Fixed::of(x < stage.width / 2 ? kFlockSpeed : -kFlockSpeed);
      break;
    default:
      thing.picture = world.kind_of(thing).picture(0, thing.transform);
      thing.y = Fixed::of(highest_ground(world, x, x + world.picture_of(thing).width - 1) +
                          world.picture_of(thing).height + placement.lift);
      thing.status = placement.alert ? Status::Alert : Status::Dormant;
  }
  add_thing(world, thing);
  if (thing.category == Category::Flock) add_thing(world, make_bird(stage, thing, 1));
}

}  // namespace

World make_world(std::shared_ptr<const Stage> stage) {
  const World unlevelled = bare_world(std::move(stage));
  World world = unlevelled;
  if (!world.stage->on(Switch::LevellingInTurn)) level_foundations(world);
  for (int seat = 0; seat < world.stage->seats(); ++seat) add_plane(world, seat);
  for (const Placement& placement : world.stage->mission().things) add_placed(world, unlevelled, placement);
  return world;
}

}  // namespace sortie::sim
