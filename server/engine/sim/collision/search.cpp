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

// Pairs may be found in any order, since each is filed under its place in the sweep.
[[gnu::noinline]] void test_pair(Step& step, std::uint32_t a_slot, std::uint32_t b_slot) {
  const Thing& a = step.world.things[a_slot];
  const Thing& b = step.world.things[b_slot];
  if (a.category == Category::Debris && ever_sleeps(b.category))
    return;  // It would not have been found asleep, and the count must not depend on that.
  step.too_many_contacts = ++step.overlaps > step.stage.mission().limits.contacts;
  if (ever_sleeps(a.category) && ever_sleeps(b.category)) {
    disturb(step, a.id);
    disturb(step, b.id);
  }
  if (const std::optional<Pixel> point = contact_point(step.world, a, b)) {
    const bool a_first = sweep_place(a) < sweep_place(b);
    const Thing& first = a_first ? a : b;
    const Thing& second = a_first ? b : a;
    step.scratch.contacts.push_back({sweep_place(first), sweep_place(second), {first.id, second.id, *point}});
  }
}

[[gnu::noinline]] void look_for_sleepers(Step& step, const Body& body) {
  const World& world = step.world;
  const Box box = body.box;
  world.blockmap.for_each_under(box.grown(step.stage.largest_extent), [&](std::uint32_t slot) {
    if (world.sleepers.overlaps(slot, box)) test_pair(step, body.owner, slot);
  });
}

// What is awake looks for sleepers in the blockmap. Debris touches neither debris nor anything that sleeps.
void find_pairs(Step& step) {
  Scratch::Buffers& scratch = step.scratch;
  const World& world = step.world;
  for (const Body& body : scratch.bodies)
    if (world.sleepers.may_touch(body.box) && !step.too_many_contacts) [[unlikely]]
      look_for_sleepers(step, body);
  scratch.overlaps.search(scratch.bodies, scratch.debris, [&](std::uint32_t a, std::uint32_t b) {
    test_pair(step, a, b);
    return !step.too_many_contacts;
  });
}

void find_obstacles(Step& step) {
  Scratch::Buffers& scratch = step.scratch;
  for (const std::uint32_t slot : scratch.fliers) {
    const Thing& thing = step.world.things[slot];
    if (const std::optional<Pixel> point = ground_contact(step.world, thing))
      scratch.contacts.push_back({sweep_place(thing), kGroundPlace, {.victim = thing.id, .point = *point}});
  }
  for (const ThingId id : scratch.walled) {
    if (const Thing* thing = step.world.find(id)) {
      const Pixel centre = pixel_of(step.world.centre_of(*thing));
      scratch.contacts.push_back(
          {sweep_place(*thing), kWallPlace, {.victim = id, .point = centre, .wall = true}});
    }
  }
}

// A contact between things is two hits, the earlier thing's first.
void list_hits(Step& step) {
  std::vector<Contact>& contacts = step.scratch.contacts;
  if (contacts.size() > 1) {
    std::ranges::sort(contacts, {},
                      [](const Contact& contact) { return std::pair(contact.first, contact.second); });
  }
  for (const Contact& contact : contacts) {
    const Hit& hit = contact.hit;
    step.scratch.hits.push_back(hit);
    if (hit.cause) {
      step.scratch.hits.push_back({hit.cause, hit.victim, hit.point});
      disturb(step, hit.victim);
      disturb(step, hit.cause);
      if (step.trace != nullptr) step.trace->contacts.emplace_back(hit.victim, hit.cause);
    }
  }
}

}  // namespace

void find_contacts(Step& step) {
  if (step.trace != nullptr && step.trace->keep_moved) step.trace->moved = step.world;
  step.scratch.contacts.clear();
  step.scratch.hits.clear();
  find_pairs(step);
  if (step.too_many_contacts) {
    step.scratch.contacts.clear();
    report_limit(step, LimitMet::Contacts, step.stage.mission().limits.contacts);
  }
  find_obstacles(step);
  if (!step.scratch.contacts.empty()) list_hits(step);
  if (!step.too_many_contacts) lull_things_at_rest(step);
}

}  // namespace sortie::sim
