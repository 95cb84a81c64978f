#include "observation.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "pilot/tactics.h"

namespace sortie::python {
namespace {

using Body = Observer::Body;

constexpr float kPerPixel = 1.F / 128;
constexpr float kPerPixelATick = 1.F / 16;

constexpr auto kOwnNames = sim::words("alive", "parked", "stalled", "wounded", "cos", "sin", "vx", "vy",
                                      "speed", "throttle", "fuel", "rounds", "bombs", "missiles", "flares",
                                      "sky", "home_x", "home_y", "edge_ahead", "edge_behind");
constexpr std::array kGroundOffsets{-96, -64, -40, -20, 0, 20, 40, 64, 96, 144};
constexpr auto kPlaneNames = sim::words("present", "ahead", "above", "bearing_cos", "bearing_sin", "cos",
                                        "sin", "v_ahead", "v_above", "parked");
constexpr auto kHazardNames = sim::words("present", "ahead", "above", "v_ahead", "v_above", "missile");
constexpr auto kObstacleNames = sim::words("present", "x", "y", "objective", "half_height");
constexpr int kEnemies = 2;
constexpr int kAllies = 1;
constexpr int kHazards = 3;
constexpr int kObstacles = 3;

static_assert(kObservationSize == kOwnNames.size() + kGroundOffsets.size() +
                                      (kEnemies + kAllies) * kPlaneNames.size() +
                                      kHazards * kHazardNames.size() + kObstacles * kObstacleNames.size());

constexpr float real(sim::Fixed value) { return static_cast<float>(value.raw) / sim::Fixed::kOne; }
constexpr float share(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }
constexpr float cos_of(int angle) { return share(sim::cosine(angle), sim::cosine(0)); }
constexpr float sin_of(int angle) { return share(sim::sine(angle), sim::cosine(0)); }

inline Body body_of(const sim::World& world, const sim::Thing& thing) {
  const sim::Vector centre = world.centre_of(thing);
  return {real(centre.x), real(centre.y), &thing};
}

// Writes one seat's row, from its first number to its last.
class Row {
 public:
  Row(const sim::World& world, int seat, float* out)
      : world_(world),
        seat_(world.seats[seat]),
        self_(body_of(world, world.plane_of(seat))),
        mirror_(seat_.inverted() ? -1 : 1),
        cos_(cos_of(self_.thing->angle) * mirror_),
        sin_(sin_of(self_.thing->angle)),
        out_(out) {}

  void put_own();
  void put_ground();
  void put_plane(const Body& body);
  void put_hazard(const Body& body);
  void put_obstacle(const Body& body);

  // The nearest first, and zeros where there are too few.
  template <int kCount>
  void put_nearest(const std::vector<Body>& bodies, std::size_t width, void (Row::*put_one)(const Body&),
                   auto&& counts);

 private:
  void put(auto... values) { ((*out_++ = static_cast<float>(values)), ...); }
  // A vector of the world, along the plane's nose and towards its top.
  void put_turned(float x, float y) { put(x * mirror_ * cos_ + y * sin_, y * cos_ - x * mirror_ * sin_); }
  void put_offset(const Body& body, float scale) {
    put_turned((body.x - self_.x) * scale, (body.y - self_.y) * scale);
  }
  void put_velocity(const sim::Thing& thing) {
    put_turned(real(thing.vx) * kPerPixelATick, real(thing.vy) * kPerPixelATick);
  }

  const sim::World& world_;
  const sim::Seat& seat_;
  Body self_;
  float mirror_;
  float cos_;
  float sin_;
  float* out_;
};

void Row::put_own() {
  const sim::Thing& plane = *self_.thing;
  const float left = self_.x * kPerPixel;
  const float right = (static_cast<float>(world_.stage->width) - self_.x) * kPerPixel;
  put(is_alive(plane), seat_.parked, in_stall(plane), is_wounded(plane), cos_, sin_);
  put(real(plane.vx) * mirror_ * kPerPixelATick, real(plane.vy) * kPerPixelATick);
  put(share(seat_.speed, world_.stage->speeds.max), share(seat_.throttle, sim::kMaxThrottle));
  const sim::Loadout& full = world_.stage->loadouts[plane.seat];
  const auto left_of = [](int store, const sim::Weapon& weapon) {
    return share(store, std::max(weapon.count, 1));
  };
  put(share(seat_.fuel, full.fuel), left_of(seat_.rounds, full.gun));
  put(left_of(seat_.bombs, full.bomb), left_of(seat_.missiles, full.missile),
      left_of(seat_.flares, full.flare));
  put((static_cast<float>(world_.stage->mission().sky) - real(plane.y)) * kPerPixel);
  put((static_cast<float>(seat_.home_x) - real(plane.x)) * mirror_ * kPerPixel,
      (static_cast<float>(seat_.home_y) - real(plane.y)) * kPerPixel);
  put(seat_.inverted() ? left : right, seat_.inverted() ? right : left);
}

void Row::put_ground() {
  // A centre lies between two columns, and the mirror image of the one is the other.
  const int way = seat_.inverted() ? -1 : 1;
  const int column = static_cast<int>(self_.x + mirror_ / 4);
  for (const int offset : kGroundOffsets)
    put((self_.y - static_cast<float>(world_.ground_at(column + offset * way))) * kPerPixel);
}

void Row::put_plane(const Body& body) {
  const float distance =
      std::sqrt((body.x - self_.x) * (body.x - self_.x) + (body.y - self_.y) * (body.y - self_.y));
  put(true);
  put_offset(body, kPerPixel);
  put_offset(body, 1 / std::max(distance, 1.F));
  put_turned(cos_of(body.thing->angle), sin_of(body.thing->angle));
  put_velocity(*body.thing);
  put(world_.seats[body.thing->seat].parked);
}

void Row::put_hazard(const Body& body) {
  put(true);
  put_offset(body, kPerPixel);
  put_velocity(*body.thing);
  put(body.thing->category == sim::Category::Missile);
}

void Row::put_obstacle(const Body& body) {
  put(true, (body.x - self_.x) * mirror_ * kPerPixel, (body.y - self_.y) * kPerPixel,
      pilot::is_objective(world_, *self_.thing, *body.thing),
      -real(world_.half_size(*body.thing).y) * kPerPixel);
}

template <int kCount>
void Row::put_nearest(const std::vector<Body>& bodies, std::size_t width, void (Row::*put_one)(const Body&),
                      auto&& counts) {
  // A distance and then an index, as one number to sort by. Branches here would seldom be predicted.
  constexpr std::uint64_t kNobody = std::numeric_limits<std::uint64_t>::max();
  std::array<std::uint64_t, kCount> nearest;
  nearest.fill(kNobody);
  for (std::uint32_t index = 0; const Body& body : bodies) {
    const float square = (body.x - self_.x) * (body.x - self_.x) + (body.y - self_.y) * (body.y - self_.y);
    std::uint64_t key = std::uint64_t{std::bit_cast<std::uint32_t>(square)} << 32 | index++;
    key |= kNobody * !counts(*body.thing);
    for (std::uint64_t& place : nearest) key = std::max(key, std::exchange(place, std::min(place, key)));
  }
  for (const std::uint64_t key : nearest)
    if (key != kNobody)
      (this->*put_one)(bodies[static_cast<std::uint32_t>(key)]);
    else
      out_ = std::fill_n(out_, width, 0.F);
}

}  // namespace

std::vector<std::string> observation_names() {
  std::vector<std::string> all(kOwnNames.begin(), kOwnNames.end());
  for (const int offset : kGroundOffsets) all.push_back(fmt::format("ground{:+}", offset));
  const auto add_group = [&](std::string_view group, int count, const auto& fields) {
    for (int number = 0; number < count; ++number)
      for (const std::string_view field : fields) all.push_back(fmt::format("{}{}.{}", group, number, field));
  };
  add_group("enemy", kEnemies, kPlaneNames);
  add_group("ally", kAllies, kPlaneNames);
  add_group("hazard", kHazards, kHazardNames);
  add_group("obstacle", kObstacles, kObstacleNames);
  return all;
}

void Observer::look_at(const sim::World& world) {
  world_ = &world;
  for (std::vector<Body>* list : {&planes_, &hazards_, &obstacles_}) list->clear();
  for (const sim::Thing& thing : world.things) {
    if (!is_alive(thing) && thing.status != sim::Status::Falling) continue;
    if (thing.category == sim::Category::Plane)
      (is_alive(thing) ? planes_ : hazards_).push_back(body_of(world, thing));
    else if (thing.category != sim::Category::Flare)
      (in_blockmap(thing.category) ? obstacles_ : hazards_).push_back(body_of(world, thing));
  }
}

void Observer::write(int seat, std::span<float, kObservationSize> out) const {
  const sim::SeatSet team = world_->stage->teammates[seat];
  Row row(*world_, seat, out.data());
  row.put_own();
  row.put_ground();
  row.put_nearest<kEnemies>(planes_, kPlaneNames.size(), &Row::put_plane,
                            [&](const sim::Thing& plane) { return !team.contains(plane.seat); });
  row.put_nearest<kAllies>(planes_, kPlaneNames.size(), &Row::put_plane, [&](const sim::Thing& plane) {
    return plane.seat != seat && team.contains(plane.seat);
  });
  row.put_nearest<kHazards>(hazards_, kHazardNames.size(), &Row::put_hazard,
                            [&](const sim::Thing& thing) { return thing.seat != seat; });
  row.put_nearest<kObstacles>(obstacles_, kObstacleNames.size(), &Row::put_obstacle,
                              [](const sim::Thing& /*thing*/) { return true; });
  for (float& value : out) value = std::min(std::max(value, -kObservationLimit), kObservationLimit);
}

}  // namespace sortie::python
