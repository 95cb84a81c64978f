#include "sim/check_state.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "sim/mission/ranges.h"
#include "sim/things/sleep.h"
#include "sim/world/objectives.h"

namespace sortie::sim {
namespace {

void require(bool holds, const char* path, const char* message) {
  if (!holds) throw InvalidData({.path = path, .message = message});
}

bool rises_strictly(const auto& list) {
  return std::ranges::adjacent_find(list, std::greater_equal{}) == list.end();
}

// Searches allow for the size of a kind's own pictures, and no others.
bool picture_suits(const Thing& thing, const StagedKind& kind) {
  const int wreck_frames = kind.category == Category::Plane ? kTailspinFrames : 1;
  const bool wreck = kind.first_wreck_picture != kNone && thing.picture >= kind.wreck_picture(0) &&
                     thing.picture < kind.wreck_picture(wreck_frames);
  const bool new_balloon = kind.category == Category::Balloon && thing.picture == kind.picture(-kind.frame);
  return wreck || new_balloon ||
         (thing.picture >= kind.picture(0) && thing.picture < kind.picture(frame_count(kind)));
}

void check_thing(const Stage& stage, const State& state, const Thing& thing) {
  require(thing.kind < std::ssize(stage.kinds) && thing.picture < std::ssize(stage.pictures), "/things",
          "a thing's kind or picture is not in the mission");
  const StagedKind& kind = stage.kinds[thing.kind];
  require(thing.category == kind.category && thing.frame < frame_count(kind) && status_suits(thing, kind),
          "/things", "a thing's category, frame or status does not suit its kind");
  require(picture_suits(thing, kind), "/things", "a thing's picture is not one of its kind's");
  require(thing.linked <= state.last_link || thing.status == Status::Out, "/things",
          "a thing was linked after the last link");
  require(thing.seat < stage.seats() && (thing.blame - SeatSet::first(stage.seats())).empty(), "/things",
          "a thing names a seat that the match does not have");
  require(
      thing.category != Category::Plane || (thing.seat != kNone && state.seats[thing.seat].plane == thing.id),
      "/things", "a plane is not its seat's");
  require((thing.category == Category::Plane) == (thing.rank < state.seats.size()), "/things",
          "the planes must have been created first");
  require(
      thing.status != Status::Carried || (thing.seat != kNone && state.seats[thing.seat].cargo == thing.id),
      "/things", "a thing is carried by no plane");
  require(!thing.asleep || ever_sleeps(thing.category), "/things", "a thing is asleep that never sleeps");
}

void check_tables(const Stage& stage, const State& state) {
  const auto seats = static_cast<std::size_t>(stage.seats());
  require(state.seats.size() == seats && state.downings.size() == seats * seats &&
              (state.winners - SeatSet::first(stage.seats())).empty(),
          "/seats", "the number of seats is not the match's");
  require(state.winners.empty() || state.ending != Ending::None, "/winners", "the game has not ended");
  require(state.holdings.size() == stage.first_holdings.size() &&
              std::ssize(state.bonus_counters) == stage.bonus_counters,
          "/holdings", "the sides or bonuses are not the mission's");
  require(!state.things.empty() && state.things.size() <= ThingId::kSlots && !state.things[0].exists(),
          "/things", "row 0 must be free, and the table within its limit");
}

void check_map(const Stage& stage, const State& state) {
  require(std::ssize(state.ground) == stage.width, "/ground", "the width is not the mission's");
  require(std::ranges::max(state.ground) <= stage.highest_ground, "/ground",
          "a column is higher than the mission's highest");
  const std::vector<Wall>& walls = stage.mission().walls;
  const auto is_breakable = [&](int wall) { return wall < std::ssize(walls) && walls[wall].breakable; };
  require(rises_strictly(state.broken_walls) && std::ranges::all_of(state.broken_walls, is_breakable),
          "/broken_walls", "they must be breakable walls of the mission, in order");
}

void check_progress(const Stage& stage, const State& state) {
  const Objectives& objectives = stage.objectives;
  require(state.members.size() == objectives.members.size() &&
              std::ssize(state.tallies) == objectives.tallies &&
              state.holds.size() == stage.mission().zones.size() &&
              state.triggers.size() == objectives.triggers.size(),
          "/triggers", "the groups, counters, zones or triggers are not the mission's");
  for (const Hold& hold : state.holds) {
    require((hold.team - stage.all_seats()).empty(), "/holds",
            "a zone is held by a seat that the match does not have");
  }
  for (const TriggerState& trigger : state.triggers) {
    require(std::ranges::is_sorted(trigger.inside) && trigger.inside.size() <= kMaxMembers, "/triggers",
            "the things in a zone are not in order, or are too many");
  }
  for (const Tally& tally : state.tallies) {
    require(rises_strictly(tally.reached) &&
                (tally.reached.empty() || tally.reached.back() < std::ssize(objectives.triggers)),
            "/tallies", "the triggers that a counter has reached are not the mission's, in order");
  }
}

// Every row of the table has been checked.
void check_references(const World& world) {
  std::vector<ThingId> tracked;
  for (int member = 0; member < std::ssize(world.members); ++member)
    if (const Thing* thing = thing_of_member(world, member)) tracked.push_back(thing->id);
  std::ranges::sort(tracked);
  require(std::ranges::adjacent_find(tracked) == tracked.end(), "/members", "one thing is two members");
  for (int seat = 0; seat < world.stage->seats(); ++seat) {
    const Thing* cargo = cargo_of(world, seat);
    require(!world.seats[seat].cargo ||
                (cargo != nullptr && cargo->status == Status::Carried && cargo->seat == seat),
            "/seats", "a seat's cargo is not carried by it");
  }
}

void check_rows(const Stage& stage, const State& state) {
  for (std::size_t slot = 0; slot < state.things.size(); ++slot) {
    require(state.things[slot].id.slot() == slot, "/things", "a thing is not in its id's slot");
    if (state.things[slot].exists()) check_thing(stage, state, state.things[slot]);
  }
  for (int seat = 0; seat < stage.seats(); ++seat) {
    const std::uint32_t slot = state.seats[seat].plane.slot();
    require(slot < state.things.size() && state.things[slot].exists() &&
                state.things[slot].category == Category::Plane && state.things[slot].seat == seat,
            "/seats", "a seat has no plane");
  }
}

// They give the order of moves and of hits, which must have no ties. A plane that is out takes part in
// neither.
void check_ranks(const State& state) {
  std::vector<std::uint32_t> ranks;
  for (const Thing& thing : state.things)
    if (thing.exists() && thing.status != Status::Out) ranks.push_back(thing.rank);
  std::ranges::sort(ranks);
  require(rises_strictly(ranks) && (ranks.empty() || ranks.back() < state.next_rank) &&
              state.next_rank >= state.seats.size(),
          "/things", "two things have one rank, or one has a rank that is yet to be given");
}

void check_counts(const Stage& stage, const State& state) {
  std::vector<int> holdings(state.holdings.size());
  std::vector<int> bonus_counters(state.bonus_counters.size());
  for (const Thing& thing : state.things) {
    if (!is_alive(thing)) continue;
    if (is_holding(thing.category) && thing.side < std::ssize(holdings)) ++holdings[thing.side];
    if (const int counter = stage.kinds[thing.kind].bonus_counter; counter != kNone)
      ++bonus_counters[counter];
  }
  require(holdings == state.holdings, "/holdings", "they are not the targets and balloons that stand");
  require(bonus_counters == state.bonus_counters, "/bonus_counters", "they are not the things that are left");
}

void check_kept_explosion(const Stage& stage, const Explosion& explosion) {
  require(explosion.type < std::ssize(stage.explosions) && explosion.kind < std::ssize(stage.kinds) &&
              (explosion.blame - stage.all_seats()).empty(),
          "/explosions", "an explosion's type, kind or seats are not the match's");
  const Style style = stage.explosions[explosion.type].style;
  require(!explosion.running || (style != Style::Debris && style != Style::Blast), "/explosions",
          "an explosion is running whose style takes no time");
  require(std::ranges::is_sorted(explosion.reached) && (explosion.reached.empty() || style == Style::Burst),
          "/explosions", "only a burst has reached things, and lists them in order");
}

}  // namespace

bool status_suits(const Thing& thing, const StagedKind& kind) {
  const bool plane = thing.category == Category::Plane;
  switch (thing.status) {
    case Status::Active:
      return !plane && thing.category != Category::Prop;
    case Status::Spent:
      return !plane;
    case Status::Wreck:
      return !plane && kind.first_wreck_picture != kNone;
    case Status::Falling:
      return plane || thing.category == Category::Missile;
    case Status::Startled:
      return thing.category == Category::Bird;
    case Status::Dormant:
    case Status::Alert:
    case Status::Fused:
      return thing.category == Category::Prop;
    case Status::Carried:
      return kind.pickup == Pickup::Carry;
    default:
      return plane;
  }
}

void check_state(const World& world) {
  const Stage& stage = *world.stage;
  if (const auto fault = find_range_fault(world.state())) throw InvalidData(*fault);
  require(oldest_version_for(world.state()) <= stage.rules_version(), "/",
          "it holds what the match's rules version does not have");
  check_tables(stage, world);
  check_map(stage, world);
  check_progress(stage, world);
  check_rows(stage, world);
  check_ranks(world);
  check_counts(stage, world);
  check_references(world);
  for (const Explosion& explosion : world.explosions) check_kept_explosion(stage, explosion);
}

}  // namespace sortie::sim
