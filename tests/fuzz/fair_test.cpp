// Under the fair rules no outcome depends on order, id or seat number.
#include <algorithm>

#include <gmock/gmock.h>

#include "fuzz/check/relabel.h"
#include "fuzz/explain/explain.h"
#include "pilot/pilot.h"
#include "sim/world/table.h"
#include "support/fuzzing.h"

namespace sortie::fuzz {
namespace {

using sim::Vector;

sim::Setup fair_setup(std::string_view mission, int seats = 4) {
  return support::builtin_setup(mission, sim::Ruleset::Fair, seats);
}

void expect_clean(const Source& source, std::uint64_t runs) {
  const Results results =
      run_campaign({.source = source, .search = {.cosmetic = true}, .runs = runs, .jobs = 2});
  EXPECT_GT(results.stats.schedules(), runs);
  for (const Case& found : results.cases)
    ADD_FAILURE() << found.witness.signature.text() << ": " << explain(found.scene, found.witness);
}

TEST(FairRules, SurviveScenes) {
  for (const std::string_view mission : mission::builtin_names())
    expect_clean(scenes(fair_setup(mission), kDefaultSceneTicks), 60);
}

TEST(FairRules, SurviveMatches) {
  for (const std::string_view mission : mission::builtin_names())
    expect_clean(matches(fair_setup(mission), 60), 2);
}

// By content alone: against a world with nothing in it, every thing is new and has no id.
bool are_alike(const sim::World& one, sim::State another) {
  for (std::size_t seat = 0; seat < one.seats.size(); ++seat)
    another.seats[seat].plane = one.seats[seat].plane;
  return state_differences({{}, one.stage}, one, another).empty();
}

// Flies `setup` with bots, and `twin` with the same inputs.
void expect_same_match(const sim::Setup& setup, const sim::Setup& twin, bool seats_reversed) {
  sim::World world = sim::make_world(sim::make_stage(setup));
  sim::World twin_world = sim::make_world(sim::make_stage(twin));
  sim::Scratch scratch;
  sim::Events events;
  std::vector<sim::Input> inputs(setup.berths.size());
  int kills = 0;
  while (world.tick < 500) {
    for (int seat = 0; seat < std::ssize(inputs); ++seat) inputs[seat] = pilot::fly(world, seat);
    sim::step(world, inputs, {}, scratch, events);
    kills += static_cast<int>(std::ranges::count(events, sim::EventType::Kill, &sim::Event::type));
    if (seats_reversed) std::ranges::reverse(inputs);
    sim::step(twin_world, inputs, {}, scratch, events);
    sim::State relabelled = twin_world.state();
    if (seats_reversed) reverse_seats(*world.stage, relabelled);
    ASSERT_TRUE(are_alike(world, relabelled)) << setup.mission.name << ", tick " << world.tick;
  }
  EXPECT_GT(kills, 0);
}

TEST(FairRules, GiveTheSameMatchWhenSeatsAreRenumbered) {
  for (const char* mission : {"dogfight", "depot"}) {
    sim::Setup setup = fair_setup(mission, 5);
    setup.mission.game.seeded_start = setup.mission.name == "depot";
    sim::Setup twin = setup;
    std::ranges::reverse(twin.berths);
    expect_same_match(setup, twin, true);
  }
}

TEST(FairRules, GiveTheSameMatchWhenTheMissionsThingsAreReordered) {
  for (const char* mission : {"dogfight", "depot"}) {
    sim::Setup twin = fair_setup(mission);
    std::ranges::sort(twin.mission.things, std::greater{},
                      [](const sim::Placement& thing) { return thing.x * 7 % 31; });
    expect_same_match(fair_setup(mission), twin, false);
  }
}

class FairOverlap : public testing::Test {
 protected:
  static constexpr sim::Pixel kSpot{1000, 150};

  // With its centre on the spot, moved by `dx`.
  sim::Thing thing_at(int kind, int dx, int seat) const {
    sim::Thing thing = sim::make_thing(*world_.stage, kind, {}, world_.stage->setup.berths[seat].side);
    thing.set_position(Vector::of(kSpot.x + dx, kSpot.y) - world_.half_size(thing));
    thing.blame = sim::SeatSet::of(seat);
    thing.timer = std::min(thing.timer, 5);
    return thing;
  }

  void hover(int seat, int dx) {
    sim::Thing& plane = sim::wake(world_, world_.seats[seat].plane);
    plane.set_position(thing_at(plane.kind, dx, seat).position());
    world_.seats[seat].parked = false;
    world_.seats[seat].speed = world_.stage->speeds.min;
    sim::relink(world_, plane);
  }

  sim::World after(const std::vector<sim::Thing>& things, int ticks) {
    sim::World world = world_;
    for (const sim::Thing& thing : things) sim::add_thing(world, thing);
    sim::Events events;
    while (ticks-- > 0) {
      sim::step(world, {}, {}, scratch_, events);
      collisions_ +=
          static_cast<int>(std::ranges::count(events, sim::EventType::Collision, &sim::Event::type));
    }
    return world;
  }

  sim::World world_ = [] {
    sim::Setup setup = fair_setup("depot");
    setup.mission.things.clear();
    setup.mission.game.wounded = false;
    return sim::make_world(sim::make_stage(std::move(setup)));
  }();
  sim::Scratch scratch_;
  int collisions_ = 0;
};

// In Box2D, the order of creation once flipped a contact, so that two like boxes behaved differently.
TEST_F(FairOverlap, EveryPairOfKindsResolvesAlikeEitherWayRound) {
  const int kinds = static_cast<int>(world_.stage->kinds.size());
  const int plane = world_.stage->standard.plane;
  for (int a = 0; a < kinds; ++a) {
    for (int b = 0; b <= a && a != plane; ++b) {
      if (b != plane) {
        const sim::Thing one = thing_at(a, 0, 0);
        const sim::Thing another = thing_at(b, 0, 1);
        EXPECT_TRUE(are_alike(after({one, another}, 2), after({another, one}, 2).state()))
            << world_.stage->kinds[a].name << " and " << world_.stage->kinds[b].name;
      }
    }
  }
  EXPECT_GT(collisions_, kinds * kinds);
}

TEST_F(FairOverlap, TwoPlanesThatShootEachOtherBothFall) {
  hover(0, -30);
  hover(1, 30);
  const int shot = world_.stage->standard.shot;
  const sim::World world = after({thing_at(shot, 30, 0), thing_at(shot, -30, 1)}, 1);
  for (const int seat : {0, 1}) {
    EXPECT_EQ(world.plane_of(seat).status, sim::Status::Falling);
    EXPECT_EQ(world.seats[seat].score, 50);
  }
}

TEST_F(FairOverlap, ASimultaneousKillIsSharedEqually) {
  hover(1, 0);
  const int shot = world_.stage->standard.shot;
  const sim::World world = after({thing_at(shot, 0, 0), thing_at(shot, 1, 2)}, 1);
  for (const int seat : {0, 2}) {
    EXPECT_EQ(world.seats[seat].score, 25);
    EXPECT_EQ(world.seats[seat].kills, 1);
  }
}

}  // namespace
}  // namespace sortie::fuzz
