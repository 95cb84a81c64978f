#include "bugs.h"

#include <algorithm>

#include "sim/tick/context.h"

namespace sortie::planted {
namespace {

using namespace sim;
using enum Needs;

// In the open phase so far.
int count_events(const TickContext& ctx, EventType type, ThingId other = {}) {
  return static_cast<int>(std::count_if(
      ctx.events.begin() + ctx.first_event, ctx.events.end(),
      [&](const Event& event) { return event.type == type && (!other || event.other == other); }));
}

int hits_on(const TickContext& ctx, ThingId victim) {
  return static_cast<int>(std::ranges::count(ctx.scratch.harm_causes, victim, [&](const KeyedCause& cause) {
    return ctx.scratch.harms[cause.key].victim;
  }));
}

const Event& last_event(const TickContext& ctx) { return ctx.events[ctx.events.size() - 1]; }

// Merges as the rules do, but for one field.
template <auto kField>
bool keep_first(TickContext& ctx, Harm& total, const Harm& more) {
  const auto first = (hits_on(ctx, total.victim) == 0 ? more : total).*kField;
  merge(total, more);
  total.*kField = first;
  return true;
}

template <auto kField>
bool keep_last(TickContext& /*ctx*/, Harm& total, const Harm& more) {
  total.*kField = {};
  merge(total, more);
  return true;
}

template <Category kCategory>
void launch_only_one(std::vector<Thing>& spawns) {
  if (spawns.size() > 1 && spawns[0].category == kCategory) spawns.resize(1);
}

template <Category kCategory, Status kStatus>
bool take_only_the_first_hit(TickContext& ctx, Harm& total, const Harm& /*more*/) {
  const Thing& victim = ctx[total.victim];
  return victim.category == kCategory && victim.status == kStatus && hits_on(ctx, victim.id) > 0;
}

template <Category kCategory, Status kStatus>
bool strike_only_the_first_victim(TickContext& ctx, const Hit& hit) {
  return hit.cause && ctx[hit.cause].category == kCategory && ctx[hit.cause].status == kStatus &&
         count_events(ctx, EventType::Collision, hit.cause) > 0;
}

template <auto kList, auto kField>
void forget(State& state) {
  for (auto& entry : state.*kList) entry.*kField = {};
}

// clang-format off
const std::vector<Bug> kBugs{
  // The outcome depends on the order of the moves.
  {"OneShotIsFiredATick", Little, "moves/move", {.commit_spawns = launch_only_one<Category::Shot>}},
  {"GunAimsAtTheLastPlane", ThreeThings, "victims/aim/plane+target",
   {.pick_target = [](const Thing&, const Thing&, FaultPoints::Shot& best) { return best.reset(), false; }}},

  // On the order of the contacts.
  {"FirstHitTakesTheCredit", ThreeThings, "contacts/heavy/plane/score", {.merge_harm = keep_first<&Harm::blame>}},
  {"StruckThingsStrikeNothing", Little, "contacts/heavy/plane/harm",
   {.resolve_hit = [](TickContext& ctx, const Hit& hit) { return hit.cause && hits_on(ctx, hit.cause) > 0; }}},
  {"LastHitSetsTheResult", ThreeThings, "contacts/", {.merge_harm = keep_last<&Harm::results>}},
  {"LastRamSetsTheDeflection", ThreeThings, "contacts/", {.merge_harm = keep_last<&Harm::ram_velocity>}},
  {"FirstHitDecidesTheCrater", RareState, "contacts/", {.merge_harm = keep_first<&Harm::from_ground>}},
  {"LastHitDecidesWhetherAnAnimalIsPaidFor", ThreeThings, "contacts/", {.merge_harm = keep_last<&Harm::culpable>}},
  {"ThirdHitIsDropped", ThreeThings, "contacts/",
   {.merge_harm = [](TickContext& ctx, Harm& total, const Harm&) { return hits_on(ctx, total.victim) >= 2; }}},
  {"BlameHoldsTwoSeats", ThreeThings, "contacts/", {.merge_harm = [](TickContext& ctx, Harm& total, const Harm& more) {
     return total.blame.size() >= 2 && keep_first<&Harm::blame>(ctx, total, more);
   }}},
  {"ShotStopsAtItsFirstVictim", ThreeThings, "contacts/",
   {.resolve_hit = strike_only_the_first_victim<Category::Shot, Status::Active>}},
  {"FallingPlaneStrikesOneThing", RareState, "contacts/",
   {.resolve_hit = strike_only_the_first_victim<Category::Plane, Status::Falling>}},
  {"WoundedPlaneTakesOneHit", RareState, "contacts/",
   {.merge_harm = take_only_the_first_hit<Category::Plane, Status::Wounded>}},
  {"StalledPlaneTakesOneHit", RareState, "contacts/",
   {.merge_harm = take_only_the_first_hit<Category::Plane, Status::Stalled>}},
  {"ThirdDeathIsSpared", ThreeThings, "contacts/",
   {.apply_harm = [](TickContext& ctx, Harm&) { return count_events(ctx, EventType::Kill) >= 2; }}},

  // On the order of explosions, or of their victims.
  {"LastHitSetsTheDamage", ThreeThings, "detonations/start/blast/harm", {.merge_harm = keep_last<&Harm::damage>}},
  {"PushesAreAveraged", ThreeThings, "detonations/start/blast/trajectory",
   {.merge_harm = [](TickContext&, Harm& total, const Harm&) { return total.push_x /= 2, false; }}},
  {"FirstVictimShieldsTheRest", ThreeThings, "victims/visit/blast/harm",
   {.visit_victim = [](TickContext& ctx, const Blast&, const Thing&) { return last_event(ctx).type == EventType::Damage; }}},
  {"DebrisSeedCountsPieces", Little, "detonations/start/debris",
   {.seed_debris = [](TickContext& ctx, std::uint32_t& seed) { seed += ctx.scratch.spawns.size(); }}},
  {"LayoutSeedCountsEvents", Little, "detonations/start",
   {.seed_layout = [](TickContext& ctx, Explosion& explosion) { explosion.seed += ctx.events.size(); }}},
  {"ThirdExplosionOfAWaveIsWeaker", ThreeThings, "detonations/", {.run_explosion = [](TickContext& ctx, Explosion& explosion) {
     if (count_events(ctx, EventType::Explosion) >= 2) explosion.scale_percent /= 2;
   }}},
  {"OverkillEarnsNoCredit", ThreeThings, "detonations/", {.merge_harm = [](TickContext& ctx, Harm& total, const Harm&) {
     return total.damage >= ctx[total.victim].health;
   }}},
  {"BlastHurtsTwoThingsAtMost", ThreeThings, "victims/", {.visit_victim = [](TickContext& ctx, const Blast& blast, const Thing&) {
     return ctx.events.size() - blast.event.index > 2;
   }}},
  {"ParkedPlaneShieldsTheRest", RareState, "victims/", {.visit_victim = [](TickContext& ctx, const Blast&, const Thing&) {
     const Event& last = last_event(ctx);
     return last.type == EventType::Damage && last.seat != kNone && ctx.world.seats[last.seat].parked;
   }}},

  // On a label. In DDNet, the order of spawning came to decide collisions; in Box2D, which of two bodies was
  // made first flipped their contact.
  {"OlderThingIsUnharmed", Little, "invariant/creation-order",
   {.resolve_hit = [](TickContext& ctx, const Hit& hit) { return hit.cause && ctx[hit.victim].rank < ctx[hit.cause].rank; }}},
  {"LowerIdIsUnharmed", Little, "invariant/creation-order",
   {.resolve_hit = [](TickContext&, const Hit& hit) { return hit.victim < hit.cause; }}},
  {"LowestSeatTakesTheCredit", ThreeThings, "invariant/seat-numbers", {.share_points = [](const Thing&, SeatSet& blame) {
     if (!blame.empty()) blame = SeatSet::of(*blame.begin());
   }}},
  {"LowerSeatSurvivesWhenBothAreWounded", RareState, "invariant/seat-numbers", {.resolve_hit = [](TickContext& ctx, const Hit& hit) {
     return hit.cause && is_wounded(ctx[hit.victim]) && is_wounded(ctx[hit.cause]) && ctx[hit.victim].seat < ctx[hit.cause].seat;
   }}},
  {"MissileIgnoresOlderFlares", RareState, "invariant/creation-order", {.resolve_hit = [](TickContext& ctx, const Hit& hit) {
     return hit.cause && ctx[hit.victim].category == Category::Missile && ctx[hit.cause].category == Category::Flare &&
            ctx[hit.cause].rank < ctx[hit.victim].rank;
   }}},

  // An invariant breaks.
  {"MoverIsNotRelinked", Little, "invariant/blockmap", {.relink = [](const Thing& thing) { return thing.vy < Fixed{}; }}},
  {"SleepersAreNotTouched", Little, "invariant/contacts",
   {.test_pair = [](TickContext&, const Thing&, const Thing& other) { return other.asleep; }}},
  {"GunsAreNotWoken", Little, "invariant/sleep", {.wake_guns = [](TickContext&) { return true; }}},
  {"VictimIsListedTwice", Little, "invariant/hit-twice", {.list_victims = [](std::vector<ThingId>& victims, std::size_t first) {
     if (victims.size() > first) victims.push_back(victims[first]);
   }}},
  {"DeathIsReportedTwice", Little, "invariant/dies-twice",
   {.report_kill = [](TickContext& ctx, const Event& kill, std::span<const EventId> causes) {
     if (causes.size() > 1) ctx.events.add(kill, causes);
   }}},
  {"SleeperIsNotHashed", Little, "invariant/hash",
   {.hash_sleeper = [](const Thing& thing) { return thing.category == Category::Ox; }}},
  {"SnapshotForgetsExplosions", RareState, "invariant/snapshot", {.restore = forget<&State::explosions, &Explosion::reached>}},
  {"SnapshotForgetsGrace", RareState, "invariant/snapshot", {.restore = forget<&State::seats, &Seat::grace>}},
  {"SnapshotForgetsDents", RareState, "invariant/snapshot", {.restore = forget<&State::things, &Thing::dents>}},
  {"FusedPropIsNotRelinked", RareState, "invariant/blockmap",
   {.relink = [](const Thing& thing) { return thing.status == Status::Fused; }}},
  {"CorpseIsNotHashed", RareState, "invariant/hash",
   {.hash_sleeper = [](const Thing& thing) { return thing.category == Category::Prop && thing.status == Status::Wreck; }}},
};
// clang-format on

}  // namespace

const std::vector<Bug>& all_bugs() { return kBugs; }

}  // namespace sortie::planted
