#include "support/test_world.h"

#include <algorithm>
#include <stdexcept>

#include "mission/load.h"
#include "sim/flight/flight.h"
#include "sim/world/ground.h"
#include "sim/world/table.h"

namespace sortie::support {

TestWorld::TestWorld(sim::Ruleset ruleset, int seats, std::uint64_t seed)
    : mission_(mission::standard_definitions()), ruleset_(ruleset), seats_(seats), seed_(seed) {
  mission_.ground.assign(kWidth, kGround);
  mission_.runways = {{.x = 100, .side = 1}, {.x = kWidth - 116, .faces_left = true, .side = 2}};
}

sim::Mission& TestWorld::mission() {
  if (world_) throw std::logic_error("the mission cannot change once the world is made");
  return mission_;
}

sim::Kind& TestWorld::kind(std::string_view name) {
  return mission().kinds.at(std::ranges::find(mission_.kinds, name, &sim::Kind::name) -
                            mission_.kinds.begin());
}

sim::ExplosionType& TestWorld::explosion(std::string_view name) {
  std::vector<sim::ExplosionType>& types = mission().explosions;
  const auto found = std::ranges::find(types, name, &sim::ExplosionType::name);
  return found != types.end() ? *found : types.emplace_back(sim::ExplosionType{.name = std::string(name)});
}

sim::World& TestWorld::world() {
  if (!world_) world_ = make_world(make_stage(make_setup(mission_, ruleset_, seats_, seed_)));
  return *world_;
}

int TestWorld::kind_index(std::string_view name) {
  const int index = world().stage->find_kind(name);
  if (index == sim::kNone) throw std::logic_error("no kind " + std::string(name));
  return index;
}

sim::ThingId TestWorld::stand(std::string_view kind, int x, int side) {
  sim::Thing thing = make_thing(*world().stage, kind_index(kind), {}, side);
  const sim::Picture& picture = world().picture_of(thing);
  thing.set_position(sim::Vector::of(x, highest_ground(world(), x, x + picture.width - 1) + picture.height));
  return add_thing(world(), thing);
}

sim::ThingId TestWorld::put(std::string_view kind, sim::Pixel centre, sim::Pixel velocity, int seat) {
  sim::Thing thing =
      make_thing(*world().stage, kind_index(kind), {}, seat == sim::kNone ? sim::kNeutral : plane(seat).side);
  const sim::Pixel corner = pixel_of(sim::Vector::of(centre.x, centre.y) - world().half_size(thing));
  thing.set_position(sim::Vector::of(corner.x, corner.y));
  thing.set_velocity(sim::Vector::of(velocity.x, velocity.y));
  thing.timer -= thing.category == sim::Category::Shot ? 2 : 0;
  thing.seat = seat;
  thing.source = seat == sim::kNone ? sim::ThingId{} : plane(seat).id;
  thing.blame = sim::SeatSet::of(seat);
  return add_thing(world(), thing);
}

sim::ThingId TestWorld::fly(int seat, sim::Pixel centre, int angle) {
  sim::Seat& flier = this->seat(seat);
  sim::Thing& thing = plane(seat);
  flier.parked = false;
  flier.shelter = 0;
  flier.speed = world().stage->speeds.min;
  flier.roll = sim::cosine(angle) < 0 ? 1 : 0;
  thing.angle = angle;
  thing.picture = plane_picture(*world().stage, thing, flier);
  thing.set_velocity(sim::polar(flier.speed, angle));
  thing.set_position(sim::Vector::of(centre.x, centre.y) - world().half_size(thing));
  relink(world(), thing);
  return thing.id;
}

void TestWorld::set_off(std::string_view explosion, sim::Pixel origin, int seat) {
  world().explosions.push_back({.type = world().stage->find_explosion(explosion),
                                .x = sim::Fixed::of(origin.x),
                                .y = sim::Fixed::of(origin.y),
                                .blame = sim::SeatSet::of(seat),
                                .source = seat == sim::kNone ? sim::ThingId{} : plane(seat).id});
}

void TestWorld::run(int ticks, const std::vector<sim::Input>& inputs, const sim::Schedule& schedule) {
  sim::Events events;
  for (int tick = 0; tick < ticks; ++tick) {
    step(world(), inputs, schedule, scratch_, events);
    for (int index = 0; index < events.size(); ++index) {
      log_.push_back(
          {events[index], events.id(index), {events.causes(index).begin(), events.causes(index).end()}});
    }
  }
}

sim::Thing& TestWorld::operator[](sim::ThingId id) {
  if (world().find(id) == nullptr) throw std::logic_error("thing " + std::to_string(id.value) + " is gone");
  return wake(world(), id);
}

bool TestWorld::is_alive(sim::ThingId id) {
  return world().find(id) != nullptr && sim::is_alive(*world().find(id));
}

int TestWorld::count(std::string_view kind) {
  const int index = kind_index(kind);
  return static_cast<int>(std::ranges::count_if(
      world().things, [&](const sim::Thing& thing) { return thing.exists() && thing.kind == index; }));
}

std::vector<int> TestWorld::scores() {
  std::vector<int> totals;
  std::ranges::transform(world().seats, std::back_inserter(totals), &sim::Seat::score);
  return totals;
}

std::vector<TestWorld::Logged> TestWorld::events(sim::EventType type, sim::ThingId thing) const {
  std::vector<Logged> found;
  std::ranges::copy_if(log_, std::back_inserter(found), [&](const Logged& event) {
    return event.type == type && (!thing || event.thing == thing);
  });
  return found;
}

std::vector<TestWorld::Logged> TestWorld::history(const Logged& event) const {
  std::vector<Logged> chain{event};
  for (std::size_t next = 0; next < chain.size(); ++next) {
    for (const sim::EventId cause : std::vector(chain[next].causes))
      if (std::ranges::find(chain, cause, &Logged::id) == chain.end())
        chain.push_back(log_.at(std::ranges::find(log_, cause, &Logged::id) - log_.begin()));
  }
  return chain;
}

}  // namespace sortie::support
