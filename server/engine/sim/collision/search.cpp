#include "sim/collision/search.h"

#include <algorithm>
#include <limits>

#include "sim/collision/contacts.h"
#include "sim/things/sleep.h"

namespace sortie::sim {
namespace {

// After its contacts with things, a thing meets the ground and then a wall.
constexpr std::uint64_t kWallPlace = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t kGroundPlace = kWallPlace - 1;

// By x, and then by creation.
std::uint64_t sweep_place(const Thing& thing) {
  constexpr int kPositive = 1 << 16;
  return static_cast<std::uint64_t>(thing.x.whole() + kPositive) << 32 | thing.rank;
}

// Pairs may be found in any order, since each is sorted by its place in the sweep.
void test_pair(TickContext& ctx, std::uint32_t a_slot, std::uint32_t b_slot) {
  const Thing& a = ctx.world.things[a_slot];
  const Thing& b = ctx.world.things[b_slot];
  if (a.category == Category::Debris && ever_sleeps(b.category))
    return;  // It would not have been found asleep, and the count must not depend on that.
  if (FAULT_POINT(test_pair, ctx, a, b)) return;
  ctx.too_many_contacts = ++ctx.overlaps > ctx.stage.mission().limits.contacts;
  const std::optional<Pixel> point = contact_point(ctx.world, a, b);
  if (point || (ever_sleeps(a.category) && ever_sleeps(b.category))) {
    keep_awake(ctx, a.id);
    keep_awake(ctx, b.id);
  }
  if (point) {
    const bool a_first = sweep_place(a) < sweep_place(b);
    const Thing& first = a_first ? a : b;
    const Thing& second = a_first ? b : a;
    ctx.scratch.contacts.push_back({sweep_place(first), sweep_place(second), {first.id, second.id, *point}});
  }
}

void look_for_sleepers(TickContext& ctx, const Body& body) {
  World& world = ctx.world;
  world.sleepers.for_each_overlapping(world.blockmap, body.box,
                                      [&](std::uint32_t slot) { test_pair(ctx, body.owner, slot); });
}

// What has moved looks for sleepers in the blockmap. Debris touches neither debris nor anything that sleeps.
void find_pairs(TickContext& ctx) {
  Scratch::Buffers& scratch = ctx.scratch;
  const World& world = ctx.world;
  for (const Body& body : scratch.bodies)
    if (world.sleepers.may_touch(body.box) && !ctx.too_many_contacts) [[unlikely]]
      look_for_sleepers(ctx, body);
  scratch.overlaps.search(scratch.bodies, scratch.debris, [&](std::uint32_t a, std::uint32_t b) {
    test_pair(ctx, a, b);
    return !ctx.too_many_contacts;
  });
}

void find_obstacles(TickContext& ctx) {
  Scratch::Buffers& scratch = ctx.scratch;
  const World& world = ctx.world;
  const int clear_of_ground = ctx.stage.highest_ground + kNearGround;
  for (const std::uint32_t slot : scratch.airborne) {
    const Thing& thing = world.things[slot];
    if (thing.y.whole() >= clear_of_ground) continue;
    if (const std::optional<Pixel> point = ground_contact(world, thing))
      scratch.contacts.push_back({sweep_place(thing), kGroundPlace, {.victim = thing.id, .point = *point}});
  }
  for (const ThingId id : scratch.stopped_by_walls) {
    if (const Thing* thing = ctx.world.find(id)) {
      const Pixel centre = pixel_of(ctx.world.centre_of(*thing));
      scratch.contacts.push_back(
          {sweep_place(*thing), kWallPlace, {.victim = id, .point = centre, .wall = true}});
    }
  }
}

// A contact between things is two hits, the earlier thing's first.
void list_hits(TickContext& ctx) {
  std::vector<Contact>& contacts = ctx.scratch.contacts;
  if (contacts.size() > 1) {
    std::ranges::sort(contacts, {},
                      [](const Contact& contact) { return std::pair(contact.first, contact.second); });
  }
  for (const Contact& contact : contacts) {
    const Hit& hit = contact.hit;
    ctx.scratch.hits.push_back(hit);
    if (hit.cause) {
      ctx.scratch.hits.push_back({hit.cause, hit.victim, hit.point});
      if (ctx.trace != nullptr) ctx.trace->contacts.emplace_back(hit.victim, hit.cause);
    }
  }
}

}  // namespace

void find_contacts(TickContext& ctx) {
  if (ctx.trace != nullptr && ctx.trace->keep_moved) ctx.trace->moved = ctx.world;
  ctx.scratch.contacts.clear();
  ctx.scratch.hits.clear();
  find_pairs(ctx);
  if (ctx.too_many_contacts) {
    ctx.scratch.contacts.clear();
    report_limit(ctx, LimitMet::Contacts, ctx.stage.mission().limits.contacts);
  }
  find_obstacles(ctx);
  if (!ctx.scratch.contacts.empty()) list_hits(ctx);
  if (!ctx.too_many_contacts) sleep_things_at_rest(ctx);
}

}  // namespace sortie::sim
