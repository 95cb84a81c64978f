#include "observation.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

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

enum Group : std::uint8_t { Planes, Hazards, Obstacles, Unseen };

constexpr Group group_of(const sim::Thing& thing) {
  if (!is_alive(thing) && thing.status != sim::Status::Falling) return Unseen;
  if (thing.category == sim::Category::Plane) return is_alive(thing) ? Planes : Hazards;
  if (thing.category == sim::Category::Flare) return Unseen;
  return in_blockmap(thing.category) ? Obstacles : Hazards;
}

// By category and status. Branches on those would seldom be predicted.
constexpr auto kGroups = [] {
  std::array<std::array<Group, sim::kCountOf<sim::Status>>, sim::kCountOf<sim::Category>> groups{};
  for (std::size_t category = 0; category < groups.size(); ++category) {
    for (std::size_t status = 0; status < groups[category].size(); ++status) {
      groups[category][status] = group_of(
          {.category = static_cast<sim::Category>(category), .status = static_cast<sim::Status>(status)});
    }
  }
  return groups;
}();

// Seats search together, one in each lane of a vector.
constexpr std::size_t kLanes = 4;
using Floats [[gnu::vector_size(4 * kLanes)]] = float;
using Ints [[gnu::vector_size(4 * kLanes)]] = std::int32_t;

constexpr float kNobody = std::numeric_limits<float>::max();

struct Onlookers {
  Floats x;
  Floats y;
  Ints seat;
  Ints team;
};

// The indices of the bodies that are nearest to each, in order, and -1 where there are too few.
// `ignores(thing)` is -1 in the lanes for which it does not count.
template <int kCount>
std::array<Ints, kCount> find_nearest(const Onlookers& from, std::span<const Body> bodies, auto&& ignores) {
  // A body's index takes the place of the last bits of its distance, to make one number to sort by.
  const int index_bits = static_cast<int>(std::bit_ceil(bodies.size()) - 1);
  std::array<Floats, kCount> nearest;
  nearest.fill(Floats{} + kNobody);
  for (Ints index{}; const Body& body : bodies) {
    const Floats square = (from.x - body.x) * (from.x - body.x) + (from.y - body.y) * (from.y - body.y) + 1;
    auto key = std::bit_cast<Floats>((std::bit_cast<Ints>(square) & ~index_bits) | index);
    key = ignores(*body.thing) ? kNobody : key;
    for (Floats& place : nearest) {
      const Floats further = key > place ? key : place;
      place = key < place ? key : place;
      key = further;
    }
    index += 1;
  }
  std::array<Ints, kCount> indices;
  for (int place = 0; place < kCount; ++place)
    indices[place] = (std::bit_cast<Ints>(nearest[place]) & index_bits) | (nearest[place] == kNobody);
  return indices;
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

  // Zeros stand for nobody.
  template <void (Row::*kPutOne)(const Body&)>
  void put_each(std::span<const Body> bodies, const auto& indices, std::size_t lane, std::size_t width) {
    for (const Ints& index : indices)
      if (index[lane] >= 0)
        (this->*kPutOne)(bodies[index[lane]]);
      else
        out_ = std::fill_n(out_, width, 0.F);
  }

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

inline void Row::put_own() {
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

inline void Row::put_ground() {
  // A centre lies between two columns, and the mirror image of the one is the other.
  const int way = seat_.inverted() ? -1 : 1;
  const int column = static_cast<int>(self_.x + mirror_ / 4);
  for (const int offset : kGroundOffsets)
    put((self_.y - static_cast<float>(world_.ground_at(column + offset * way))) * kPerPixel);
}

inline void Row::put_plane(const Body& body) {
  const float distance =
      std::sqrt((body.x - self_.x) * (body.x - self_.x) + (body.y - self_.y) * (body.y - self_.y));
  put(true);
  put_offset(body, kPerPixel);
  put_offset(body, 1 / std::max(distance, 1.F));
  put_turned(cos_of(body.thing->angle), sin_of(body.thing->angle));
  put_velocity(*body.thing);
  put(world_.seats[body.thing->seat].parked);
}

inline void Row::put_hazard(const Body& body) {
  put(true);
  put_offset(body, kPerPixel);
  put_velocity(*body.thing);
  put(body.thing->category == sim::Category::Missile);
}

inline void Row::put_obstacle(const Body& body) {
  put(true, (body.x - self_.x) * mirror_ * kPerPixel, (body.y - self_.y) * kPerPixel,
      pilot::is_objective(world_, *self_.thing, *body.thing),
      -real(world_.half_size(*body.thing).y) * kPerPixel);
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
  const std::size_t rows = world.things.size();
  if (sorted_.size() < (Unseen + 1) * rows) sorted_.resize((Unseen + 1) * rows);
  if (bodies_.size() < rows) bodies_.resize(rows);
  const std::array starts{&sorted_[0], &sorted_[rows], &sorted_[2 * rows], &sorted_[3 * rows]};
  std::array ends = starts;
  for (const sim::Thing& thing : world.things)
    *ends[kGroups[static_cast<int>(thing.category)][static_cast<int>(thing.status)]]++ = &thing;
  Body* next = bodies_.data();
  const auto bodies_of = [&](Group group) {
    Body* const first = next;
    for (const sim::Thing* thing : std::span(starts[group], ends[group])) *next++ = body_of(world, *thing);
    return std::span(first, next);
  };
  planes_ = bodies_of(Planes);
  hazards_ = bodies_of(Hazards);
  obstacles_ = bodies_of(Obstacles);
}

void Observer::write(std::span<const int> seats, float* out) const {
  const auto team_of = [&](int seat) { return world_->stage->setup.berths[seat].team; };
  for (std::size_t first = 0; first < seats.size(); first += kLanes) {
    const std::size_t lanes = std::min(kLanes, seats.size() - first);
    Onlookers from{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const int seat = seats[first + lane];
      const Body self = body_of(*world_, world_->plane_of(seat));
      from.x[lane] = self.x;
      from.y[lane] = self.y;
      from.seat[lane] = seat;
      from.team[lane] = team_of(seat);
    }
    using Thing = const sim::Thing&;
    const auto enemies =
        find_nearest<kEnemies>(from, planes_, [&](Thing plane) { return from.team == team_of(plane.seat); });
    const auto allies = find_nearest<kAllies>(from, planes_, [&](Thing plane) {
      return (from.team != team_of(plane.seat)) | (from.seat == plane.seat);
    });
    const auto hazards =
        find_nearest<kHazards>(from, hazards_, [&](Thing thing) { return from.seat == thing.seat; });
    const auto obstacles = find_nearest<kObstacles>(from, obstacles_, [](Thing /*thing*/) { return Ints{}; });
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      Row row(*world_, seats[first + lane], out + (first + lane) * kObservationSize);
      row.put_own();
      row.put_ground();
      row.put_each<&Row::put_plane>(planes_, enemies, lane, kPlaneNames.size());
      row.put_each<&Row::put_plane>(planes_, allies, lane, kPlaneNames.size());
      row.put_each<&Row::put_hazard>(hazards_, hazards, lane, kHazardNames.size());
      row.put_each<&Row::put_obstacle>(obstacles_, obstacles, lane, kObstacleNames.size());
    }
  }
  for (float& value : std::span(out, seats.size() * kObservationSize))
    value = std::min(std::max(value, -kObservationLimit), kObservationLimit);
}

}  // namespace sortie::python
