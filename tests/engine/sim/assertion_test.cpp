// Each kind of assertion fires, and what it leaves behind does not harm the next match.
#include "fault_points.h"
#include "fixtures.h"
#include "sim/phase/phase.h"
#include "sim/world/hash.h"
#include "sim/world/invariants.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

auto asserts(const char* message) { return testing::ThrowsMessage<AssertionFailure>(HasSubstr(message)); }

TEST(Assertions, AStaleIdIsRefusedEvenOnceItsSlotIsUsedAgain) {
  TestWorld scene;
  const ThingId barrel = scene.stand("barrel", 500);
  remove_thing(scene.world(), barrel);
  EXPECT_THAT([&] { wake(scene.world(), barrel); }, asserts("an id is stale"));
  ASSERT_EQ(scene.stand("barrel", 600).slot(), barrel.slot());
  EXPECT_THAT([&] { wake(scene.world(), barrel); }, asserts("an id is stale"));

  const ScopedFault fault(
      {.move_thing = [](TickContext& ctx, Thing& thing) { thing = ctx[thing.id.next_generation()]; }});
  EXPECT_THAT([&] { scene.run(); }, asserts("an id is stale"));
}

TEST(Assertions, TheTableNeverOutgrowsItsIds) {
  TestWorld scene;
  scene.world().things.resize(ThingId::kSlots);
  EXPECT_THAT([&] { scene.stand("barrel", 500); }, asserts("the table of things is full"));
}

TEST(Assertions, APlaneIsNeverRemoved) {
  TestWorld scene;
  EXPECT_THAT([&] { remove_thing(scene.world(), scene.seat(0).plane); }, asserts("a plane is removed"));
}

// The code is planted in the search for contacts, which is outside any phase.
auto tick_with(void (*code)(TickContext&)) {
  static void (*planted)(TickContext&);
  return [code] {
    planted = code;
    const ScopedFault fault(
        {.test_pair = [](TickContext& ctx, const Thing&, const Thing&) { return planted(ctx), true; }});
    TestWorld scene;
    scene.put("bomb", {500, 100});
    scene.put("bomb", {500, 100});
    scene.run();
  };
}

TEST(Assertions, PhasesBeginAndEndInPairsAndHoldAllHarm) {
  EXPECT_THAT(tick_with([](TickContext& ctx) { begin_phase(ctx, Phase::Moves); }),
              asserts("a phase is left open"));
  EXPECT_THAT(tick_with([](TickContext& ctx) {
                begin_phase(ctx, Phase::Moves), begin_phase(ctx, Phase::Contacts), end_phase(ctx);
              }),
              asserts("a phase is left open"));
  EXPECT_THAT(tick_with(end_phase), asserts("a phase ends that has not begun"));
  EXPECT_THAT(tick_with([](TickContext& ctx) { deliver(ctx, {}, {}); }), asserts("outside a phase"));
  EXPECT_THAT(tick_with([](TickContext& ctx) { ctx.scratch.spawns.emplace_back(); }),
              asserts("left uncommitted"));
}

TEST(Assertions, ABrokenChainIsFoundByTheNextUnlinkOrTheNextTick) {
  TestWorld scene;
  const std::uint32_t slot = scene.stand("barrel", 500).slot();
  Blockmap& blockmap = scene.world().blockmap;
  blockmap.link(0, blockmap.shape(slot), true);  // Slot 0 ends a chain, so this cuts it off.
  EXPECT_THAT([&] { Blockmap(blockmap).unlink(slot); }, asserts("a blockmap chain is broken"));
  EXPECT_THAT([&] { scene.run(); }, asserts("a blockmap chain is broken"));
}

TEST(Assertions, ATickChecksTheWholeWorld) {
  const auto tick_after = [](void (*spoil)(World&, Thing&)) {
    return [spoil] {
      TestWorld scene;
      const ThingId hangar = scene.stand("hangar", 500);
      scene.run(2);
      ASSERT_FALSE(find_broken_invariant(scene.world()));
      spoil(scene.world(), scene.world().things[hangar.slot()]);
      scene.run();
    };
  };
  EXPECT_THAT(tick_after([](World&, Thing& sleeper) { --sleeper.health; }), asserts("running state hash"));
  EXPECT_THAT(tick_after([](World&, Thing& sleeper) { sleeper.asleep = false; }), asserts("what is awake"));
  EXPECT_THAT(tick_after([](World& world, Thing& sleeper) { world.free_slots.push_back(sleeper.id.slot()); }),
              asserts("free slots"));
  EXPECT_THAT(tick_after([](World& world, Thing& sleeper) { wake(world, sleeper.id).x += Fixed::of(1); }),
              asserts("where a thing is"));
}

TEST_P(BothRulesets, AScratchServesOtherWorldsAfterAFailure) {
  TestWorld scene(GetParam());
  for (const int x : {500, 520}) scene.stand("barrel", x);
  scene.set_off("blast", {510, kStanding}, 0);
  const auto hash_after_a_tick = [&](Scratch& scratch) {
    World world = scene.world();
    Events events;
    step(world, {}, {}, scratch, events);
    return state_hash(world);
  };
  Scratch used;
  {
    const ScopedFault fault({.report_kill = [](TickContext&, const Event&, std::span<const EventId>) {
      fail_assertion("planted");
    }});
    EXPECT_THAT([&] { hash_after_a_tick(used); }, asserts("planted"));
  }
  Scratch fresh;
  EXPECT_EQ(hash_after_a_tick(used), hash_after_a_tick(fresh));
}

}  // namespace
}  // namespace sortie::sim
