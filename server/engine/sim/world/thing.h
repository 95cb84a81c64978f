// One row of the table of things: a plane, a bomb, a building, a barrel.
#pragma once

#include <cstdint>

#include "sim/core/geometry.h"
#include "sim/core/ids.h"
#include "sim/mission/mission.h"

namespace sortie::sim {

enum class Status : std::uint8_t {
  Gone,    // a free row
  Active,  // standing, alive, powered: the usual status of everything but planes and props
  Spent,   // still collides this tick, and is removed at its next move
  Wreck,   // a ruin, a dead ox, a corpse
  // Planes; a burnt-out missile is Falling too.
  Flying,
  Wounded,
  Stalled,
  WoundedStalled,
  Falling,
  Crashed,
  Out,  // of lives, or gave up; touches nothing
  // Birds.
  Startled,
  // Props.
  Dormant,
  Alert,
  Fused,    // dead, and about to explode
  Carried,  // by the plane of its `seat`; touches nothing
};

constexpr auto names(Status /*tag*/) {
  return words("gone", "active", "spent", "wreck", "flying", "wounded", "stalled", "wounded-stalled",
               "falling", "crashed", "out", "startled", "dormant", "alert", "fused", "carried");
}
constexpr std::uint32_t version_of(Status status) { return status == Status::Carried ? 2 : 1; }

inline constexpr int kMaxSpeed = 512;  // pixels a tick; far above anything that the rules produce
inline constexpr FieldInfo kIndexOrNone = between(kNone, 1 << 20);

// A row is two whole cache lines, and is found with one shift.
struct alignas(64) Thing {
  ThingId id;
  std::uint32_t rank = 0;  // its place in creation order
  int kind = 0;
  Category category = Category::Prop;  // its kind's
  Status status = Status::Gone;
  Transform transform = Transform::None;  // as placed; a prop faces left when mirrored
  bool hurt = false;                      // a prop that has been hit before, or a shot that has scored
  int side = kNeutral;
  int seat = kNone;  // the seat that flies a plane, launched a weapon, or carries a prop

  // The sprite's top-left pixel.
  Fixed x;
  Fixed y;
  Fixed vx;
  Fixed vy;
  int picture = 0;  // in Stage::pictures
  int frame = 0;    // counted from its kind's first, where the rules keep one between moves
  int angle = 0;
  int timer = 0;
  int health = 0;
  int dents = 0;  // what shots have done to a target; it mends
  // A flock's territory. A balloon keeps its starting column in `left`, which sets the phase of its drift.
  int left = 0;
  int right = 0;

  ThingId source;  // who fired it
  ThingId struck;  // what a spent rocket ran into
  SeatSet blame;   // who answers for what it does
  // Rises with each link into the blockmap, so it gives a chain's order. 0 where that cannot matter.
  std::uint64_t linked = 0;

  EventId cause;        // what launched it or last hurt it
  bool asleep = false;  // a sleeper is skipped until something disturbs it; waking it changes nothing

  [[nodiscard]] constexpr Vector position() const { return {x, y}; }
  [[nodiscard]] constexpr Vector velocity() const { return {vx, vy}; }
  [[nodiscard]] constexpr Pixel corner() const { return pixel_of(position()); }
  [[nodiscard]] constexpr bool exists() const { return status != Status::Gone; }
  constexpr void set_position(Vector to) { x = to.x, y = to.y; }
  constexpr void set_velocity(Vector to) { vx = to.x, vy = to.y; }

  friend constexpr auto operator<=>(const Thing&, const Thing&) = default;

  static constexpr void fields(auto&& field) {
    field("id", &Thing::id, kAnyValue);
    field("rank", &Thing::rank, kAnyValue);
    field("kind", &Thing::kind, between(0, 1 << 20));
    field("category", &Thing::category, kAnyValue);
    field("status", &Thing::status, kAnyValue);
    field("transform", &Thing::transform, kAnyValue);
    field("hurt", &Thing::hurt, kAnyValue);
    field("side", &Thing::side, between(kNeutral, kMaxSides));
    field("seat", &Thing::seat, between(kNone, kMaxSeats - 1));
    field("x", &Thing::x, kAnyValue);
    field("y", &Thing::y, kAnyValue);
    field("vx", &Thing::vx, between(-kMaxSpeed, kMaxSpeed));
    field("vy", &Thing::vy, between(-kMaxSpeed, kMaxSpeed));
    field("picture", &Thing::picture, between(0, 1 << 20));
    field("frame", &Thing::frame, between(0, 255));
    field("angle", &Thing::angle, between(0, kAngles - 1));
    field("timer", &Thing::timer, between(-kMaxDelayTicks, kMaxDelayTicks));
    field("health", &Thing::health, between(-kMaxHealth, kMaxHealth));
    field("dents", &Thing::dents, between(0, kMaxHealth));
    field("left", &Thing::left, kTerritoryEdge);
    field("right", &Thing::right, kTerritoryEdge);
    field("source", &Thing::source, kAnyValue);
    field("struck", &Thing::struck, kAnyValue);
    field("blame", &Thing::blame, kAnyValue);
    field("linked", &Thing::linked, kAnyValue);
    field("cause", &Thing::cause, kUnhashed);
    field("asleep", &Thing::asleep, kUnhashed);
  }
};

constexpr bool in_stall(const Thing& plane) {
  return plane.status == Status::Stalled || plane.status == Status::WoundedStalled;
}

constexpr bool is_wounded(const Thing& plane) {
  return plane.status == Status::Wounded || plane.status == Status::WoundedStalled;
}

// A plane that is flying or wounded, and not in a stall.
constexpr bool under_control(const Thing& plane) {
  return plane.status == Status::Flying || plane.status == Status::Wounded;
}

constexpr bool faces_left(const Thing& prop) { return prop.transform == Transform::Mirror; }

// Not yet shot down, destroyed, killed or used up.
constexpr bool is_alive(const Thing& thing) {
  using enum Status;
  constexpr auto kAlive = [](auto... each) {
    return ((1U << static_cast<int>(each)) | ...);
  }(Active, Flying, Wounded, Stalled, WoundedStalled, Startled, Dormant, Alert, Carried);
  return (kAlive >> static_cast<int>(thing.status) & 1) != 0;
}

}  // namespace sortie::sim
