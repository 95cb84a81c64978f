// Lays out a mission's ground, planes and things for the first tick.
#include <algorithm>

#include "sim/core/random.h"
#include "sim/flight/birds.h"
#include "sim/flight/flight.h"
#include "sim/things/placement.h"
#include "sim/things/plane.h"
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
  for (const StagedCounter& counter : staged.objectives.counters)
    world.tallies.insert(world.tallies.end(), counter.tallies, {.value = counter.start});
  world.holds.resize(staged.mission().zones.size());
  world.triggers.resize(staged.objectives.triggers.size());
  world.blockmap = Blockmap(staged.width, staged.mission().height);
  world.sleepers = Sleepers(staged.width);
  world.enemy_guns.resize(world.seats.size());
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

// Nothing is asleep or hashed yet, so there is nothing else to keep in step.
void level_ground(World& world, const Foundation& foundation) {
  std::fill(world.ground.begin() + foundation.left, world.ground.begin() + foundation.right + 1,
            static_cast<std::int16_t>(foundation.height));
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
  for (const Foundation& foundation : foundations) level_ground(world, foundation);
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
  Thing plane = make_thing(stage, stage.loadouts[seat].plane, {}, stage.setup.berths[seat].side);
  plane.seat = seat;
  plane.blame = SeatSet::of(seat);
  park(world, plane);
  equip(world, seat);
  if (stage.game().seeded_start) start_in_the_air(world, plane);
  world.seats[seat].plane = add_thing(world, plane);
}

// Returns its y. With the ground already levelled it still stands as high as it would have by itself.
int place_target(World& world, const World& unlevelled, const Thing& target) {
  const bool in_turn = world.stage->on(Switch::LevellingInTurn);
  const Foundation foundation =
      foundation_for(in_turn ? world : unlevelled, world.kind_of(target), target.x.whole());
  if (in_turn) level_ground(world, foundation);
  return foundation.height + world.picture_of(target).height;
}

// The altitude at which a placed thing starts.
int starting_y(World& world, const World& unlevelled, const Thing& thing, const Placement& placement) {
  const int x = placement.x;
  const int sky = world.stage->mission().sky;
  switch (thing.category) {
    case Category::Target:
      return place_target(world, unlevelled, thing);
    case Category::Ox:
      return world.ground_at(x) + kOxHeight;
    case Category::Balloon:
      return sky - kBalloonDepth + sine(x) / 32;
    case Category::Flock:
      return sky - 1;
    default:
      return highest_ground(world, x, x + world.picture_of(thing).width - 1) +
             world.picture_of(thing).height + placement.lift;
  }
}

// What is in reserve has its place worked out, and its ground levelled, all the same.
Member add_placed(World& world, const World& unlevelled, const Placement& placement) {
  const Stage& stage = *world.stage;
  Thing thing = make_placed(stage, placement, 0);
  if (is_left_out(stage, thing.category)) return {};
  thing.y = Fixed::of(starting_y(world, unlevelled, thing, placement));
  const Member member{.thing = placement.reserve ? ThingId{} : add_thing(world, thing), .y = thing.y.whole()};
  if (thing.category == Category::Flock) add_thing(world, make_bird(stage, thing, 1));
  return member;
}

void add_placements(World& world, const World& unlevelled) {
  const std::vector<Placement>& placements = world.stage->mission().things;
  const std::vector<StagedMember>& members = world.stage->objectives.members;
  for (int index = 0; index < std::ssize(placements); ++index) {
    const Member member = add_placed(world, unlevelled, placements[index]);
    const std::size_t next = world.members.size();
    if (next < members.size() && members[next].placement == index) world.members.push_back(member);
  }
}

}  // namespace

World make_world(std::shared_ptr<const Stage> stage) {
  const World unlevelled = bare_world(std::move(stage));
  World world = unlevelled;
  if (!world.stage->on(Switch::LevellingInTurn)) level_foundations(world);
  for (int seat = 0; seat < world.stage->seats(); ++seat) add_plane(world, seat);
  add_placements(world, unlevelled);
  world.resting_hash = resting_hash_of(world);
  return world;
}

}  // namespace sortie::sim
