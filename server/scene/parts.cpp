#include "scene/parts.h"

#include <algorithm>

#include "scene/forms.h"
#include "sim/flight/flight.h"
#include "sim/world/ground.h"
#include "sim/world/table.h"

namespace sortie::scene {
namespace {

using sim::Category;

int read_kind(const Field& object, const sim::World& start) {
  expect_keys(object, plane_keys(), {"kind"});
  return read_name(*object.member("kind"), "kind", start.stage->kinds);
}

// A plane that is given no place is on its runway.
Entry read_plane(const Field& object, const sim::World& start) {
  const sim::Stage& stage = *start.stage;
  const bool placed = object.member("x") || object.member("y");
  expect_keys(
      object, plane_keys(),
      placed ? std::vector<std::string_view>{"seat", "x", "y"} : std::vector<std::string_view>{"seat"});
  const int seat = read_seat(*object.member("seat"), start);
  Entry plane{start.plane_of(seat), start.seats[seat]};
  const auto take_given = [&] { overlay(object, plane_keys(), start, plane); };
  if (placed) {
    plane.thing.angle = sim::kRight;
    plane.seat.roll = plane.seat.shelter = plane.seat.protection = 0;
    plane.seat.parked = false;
    plane.seat.speed = stage.speeds.min;
    take_given();
    plane.seat.throttle = std::clamp(plane.seat.speed - stage.speeds.min, 0, sim::kMaxThrottle);
    plane.thing.set_velocity(sim::polar(plane.seat.speed, plane.thing.angle));
    take_given();
    plane.thing.picture = sim::plane_picture(stage, plane.thing, plane.seat);
  }
  take_given();
  plane.seat.plane = plane.thing.id;
  return plane;
}

int usual_picture(const sim::StagedKind& kind, const sim::Thing& thing) {
  if (thing.status == sim::Status::Wreck && kind.first_wreck_picture != sim::kNone)
    return kind.wreck_picture(0, thing.transform);
  return kind.picture(std::min(thing.frame, frame_count(kind) - 1), thing.transform);
}

Entry read_other_thing(const Field& object, const sim::World& start, int kind, Counters counters) {
  const sim::Stage& stage = *start.stage;
  for (const Key<Entry>& key : std::span(plane_keys()).subspan(thing_keys().size()))
    if (const auto given = object.member(key.name))
      object.draft.fail(given->json.line, "only a plane has " + text::quote(key.name));
  expect_keys(object, thing_keys(), {"x"});

  Entry entry{sim::make_thing(stage, kind, {})};
  sim::Thing& thing = entry.thing;
  const auto take_given = [&] { overlay(object, thing_keys(), start, entry); };
  take_given();
  thing.rank = counters.next_rank;
  thing.linked = in_blockmap(thing.category) && stage.switches.blasts_in_turn() ? counters.last_link + 1 : 0;
  thing.picture = usual_picture(stage.kinds[kind], thing);
  const int left = thing.x.whole();
  const sim::Picture& picture = start.picture_of(thing);
  thing.y = sim::Fixed::of(sim::highest_ground(start, left, left + picture.width - 1) + picture.height);
  thing.left = thing.category == Category::Balloon ? left : 0;
  thing.right = thing.category == Category::Flock ? stage.width : 0;
  if (thing.seat != sim::kNone && thing.status != sim::Status::Carried) {
    thing.side = stage.setup.berths[thing.seat].side;
    thing.blame = sim::SeatSet::of(thing.seat);
    thing.source = start.seats[thing.seat].plane;
  }
  take_given();
  return entry;
}

// A member keeps its thing if that is listed. Otherwise it takes the first of its kind and side that is free.
void find_members(const sim::Stage& stage, std::vector<sim::Thing> free, std::vector<sim::Member>& members) {
  std::vector<sim::ThingId> found(members.size());
  for (const bool by_id : {true, false}) {
    for (std::size_t index = 0; index < members.size(); ++index) {
      const sim::StagedMember& member = stage.objectives.members[index];
      const auto match = std::ranges::find_if(free, [&](const sim::Thing& thing) {
        return thing.kind == member.kind && thing.side == member.side &&
               (!by_id || thing.id == members[index].thing);
      });
      if (found[index] || match == free.end()) continue;
      found[index] = match->id;
      free.erase(match);
    }
  }
  for (std::size_t index = 0; index < members.size(); ++index) members[index].thing = found[index];
}

}  // namespace

void Counters::pass(const sim::Thing& thing) {
  next_rank = std::max(next_rank, thing.rank + 1);
  last_link = std::max(last_link, thing.linked);
}

std::vector<sim::Thing> first_things(const sim::World& start, bool mission_things) {
  std::vector<sim::Thing> things;
  for (const sim::Thing& thing : start.things)
    if (thing.exists() && (mission_things || thing.category == Category::Plane)) things.push_back(thing);
  return things;
}

Entry read_entry(const Field& object, const sim::World& start, Counters counters) {
  const int kind = read_kind(object, start);
  return start.stage->kinds[kind].category == Category::Plane
             ? read_plane(object, start)
             : read_other_thing(object, start, kind, counters);
}

sim::Explosion read_explosion(const Field& object, const sim::World& start) {
  constexpr int kUsualSize = 16;
  expect_keys(object, explosion_keys(), {"type", "x", "y"});
  sim::Explosion explosion;
  overlay(object, explosion_keys(), start, explosion);
  explosion.width = explosion.height = kUsualSize;
  if (explosion.kind != sim::kNone) {
    const sim::Picture& picture = start.stage->pictures[start.stage->kinds[explosion.kind].picture(0)];
    explosion.width = picture.width;
    explosion.height = picture.height;
  }
  explosion.source = explosion.thing;
  overlay(object, explosion_keys(), start, explosion);
  return explosion;
}

sim::State state_with(const sim::World& start, const std::vector<sim::Thing>& things) {
  sim::State state = start.state();
  state.things.resize(1);
  // The rules know what a thing counts towards.
  sim::World counted = start;
  std::ranges::fill(counted.holdings, 0);
  std::ranges::fill(counted.bonus_counters, 0);
  Counters counters;
  for (const sim::Thing& thing : things) {
    while (state.things.size() <= thing.id.slot())
      state.things.push_back({.id = {static_cast<std::uint32_t>(state.things.size())}});
    state.things[thing.id.slot()] = thing;
    counters.pass(thing);
    if (thing.category != Category::Plane) sim::add_thing(counted, thing);
  }
  find_members(*start.stage, things, state.members);
  state.holdings = counted.holdings;
  state.bonus_counters = counted.bonus_counters;
  state.next_rank = counters.next_rank;
  state.last_link = counters.last_link;
  return state;
}

}  // namespace sortie::scene
