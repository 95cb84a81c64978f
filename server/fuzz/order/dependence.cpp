#include "fuzz/order/dependence.h"

#include <algorithm>
#include <array>
#include <optional>

#include "fuzz/order/compare.h"

namespace sortie::fuzz {
namespace {

using sim::Box;
using sim::Category;
using sim::EventType;
using sim::Item;

// Testing every pair of a longer list would cost more than it saves.
constexpr std::size_t kLongestPrunedList = 256;
// In pixels: how far beyond its path a thing may touch another, once it has turned or launched a weapon.
constexpr int kTurnMargin = 4;
constexpr int kLaunchReach = 32;
constexpr int kGunRange = 150;

// State that is not tied to a place.
constexpr unsigned kExplosionState = 1;  // the debris seed, explosions and their chains, the result
constexpr unsigned kFireballSlots = 2;

// What an item may read or change.
struct Footprint {
  std::array<sim::ThingId, 2> things;
  Category category = Category::Prop;
  std::optional<Box> path;
  std::optional<Box> neighbourhood;
  std::optional<Box> field_of_fire;
  unsigned shared = 0;
  bool affects_all = false;
};

bool any_event(const NaturalTick& tick, std::initializer_list<EventType> types, sim::ThingId about = {}) {
  return std::ranges::any_of(tick.events, [&](const sim::Event& event) {
    return (!about || event.thing == about) && std::ranges::find(types, event.type) != types.end();
  });
}

Box whole_cells(const Box& area) {
  constexpr int kWithinCell = sim::Blockmap::kCellSize - 1;
  return {area.left & ~kWithinCell, area.bottom & ~kWithinCell, area.right | kWithinCell,
          area.top | kWithinCell};
}

Footprint footprint_of_move(const NaturalTick& tick, const Item& mover) {
  const sim::StagedKind& kind = tick.before.stage->kinds[mover.kind];
  const sim::Thing* thing = tick.before.find(mover.thing);
  const int speed = thing == nullptr
                        ? kLaunchReach
                        : std::max(sim::magnitude(thing->vx.whole()), sim::magnitude(thing->vy.whole()));
  const Box path = mover.area.grown(speed + kTurnMargin);
  Footprint print{.category = kind.category, .path = path};
  // The order of moves is also that of the blockmap's chains, and that in which shots are created.
  if (sim::in_blockmap(kind.category)) print.neighbourhood = whole_cells(path.grown(kLaunchReach));
  if (kind.weapon_kind != sim::kNone)
    print.field_of_fire = path.grown(kind.category == Category::Prop ? kind.range : kGunRange);
  print.shared =
      any_event(tick, {EventType::Explosion, EventType::Dropped}, mover.thing) ? kExplosionState : 0;
  return print;
}

Footprint footprint_of_hit(const NaturalTick& tick, const Item& hit) {
  const sim::StagedKind& kind = tick.before.stage->kinds[hit.kind];
  const bool can_explode = !kind.explosion_types.empty() || sim::in_blockmap(kind.category);
  return {.things = {hit.thing, hit.other}, .shared = can_explode ? kExplosionState : 0U};
}

Footprint footprint_of_detonation(const NaturalTick& tick, const Item& detonation) {
  const sim::Stage& stage = *tick.before.stage;
  const sim::StagedExplosion& type = stage.explosions[detonation.explosion];
  if (type.style == sim::Style::Debris) return {.shared = kExplosionState};
  if (is_cosmetic(type)) return {};
  const bool spreads = any_event(tick, {EventType::Kill, EventType::Alert, EventType::Breach});
  return {
      .path = detonation.area.grown(stage.largest_extent),
      .shared = (spreads ? kExplosionState : 0U) | (type.style == sim::Style::Fireball ? kFireballSlots : 0U),
      .affects_all = type.style == sim::Style::Cascade && any_event(tick, {EventType::Puff})};
}

// An explosion's list also holds things that are near it but out of its reach.
Footprint footprint_of_victim(const NaturalTick& tick, const Item& victim) {
  const bool aimed_at = victim.explosion == sim::kNone;
  return {.affects_all = aimed_at || any_event(tick,
                                               {EventType::Damage, EventType::Scorch, EventType::Alert,
                                                EventType::Explosion, EventType::Dropped},
                                               victim.thing)};
}

Footprint footprint_of(const NaturalTick& tick, sim::ChoicePoint point, const Item& item) {
  switch (point) {
    case sim::ChoicePoint::Moves:
      return footprint_of_move(tick, item);
    case sim::ChoicePoint::Contacts:
      return footprint_of_hit(tick, item);
    case sim::ChoicePoint::Detonations:
      return footprint_of_detonation(tick, item);
    case sim::ChoicePoint::Victims:
      return footprint_of_victim(tick, item);
    case sim::ChoicePoint::Triggers:
      break;
  }
  return {.affects_all = true};
}

bool areas_meet(const std::optional<Box>& one, const std::optional<Box>& another) {
  return one && another && one->overlaps(*another);
}

bool reaches_into(const Footprint& one, const Footprint& another) {
  const auto names = [&](sim::ThingId id) {
    return id && (id == another.things[0] || id == another.things[1]);
  };
  return one.affects_all || std::ranges::any_of(one.things, names) ||
         (another.category == Category::Plane && areas_meet(one.field_of_fire, another.path));
}

bool footprints_meet(const Footprint& one, const Footprint& another) {
  const bool both_debris = one.category == Category::Debris && another.category == Category::Debris;
  return (one.shared & another.shared) != 0 || (areas_meet(one.path, another.path) && !both_debris) ||
         areas_meet(one.neighbourhood, another.neighbourhood) || reaches_into(one, another) ||
         reaches_into(another, one);
}

}  // namespace

bool dependent(const NaturalTick& tick, sim::ChoicePoint point, const Item& one, const Item& another) {
  return footprints_meet(footprint_of(tick, point, one), footprint_of(tick, point, another));
}

void add_groups(const NaturalTick& tick, const sim::Choice& choice, std::vector<Group>& groups) {
  // At a limit, whatever comes first takes room from all the rest.
  if (choice.items.size() > kLongestPrunedList || any_event(tick, {EventType::Limit})) {
    groups.push_back(whole_list(choice));
    return;
  }
  std::vector<Footprint> prints;
  prints.reserve(choice.items.size());
  for (const Item& item : choice.items) prints.push_back(footprint_of(tick, choice.point, item));
  const auto meet = [&](int one, int another) { return footprints_meet(prints[one], prints[another]); };

  for (orderfuzz::Group& group : orderfuzz::find_groups(static_cast<int>(prints.size()), meet))
    groups.push_back({std::move(group), &choice});
}

Group whole_list(const sim::Choice& choice) {
  return {{orderfuzz::identity(static_cast<int>(choice.items.size()))}, &choice};
}

}  // namespace sortie::fuzz
