#include "sim/collision/search.h"

#include <algorithm>
#include <limits>

#include "sim/collision/contacts.h"
#include "sim/tick/sleep.h"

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
[[gnu::noinline]] void test_pair(Step& step, const Thing& a, const Thing& b) {
  if (a.category == Category::Debris && ever_sleeps(b.category)) {
    return;  // It would not have been found asleep, and the count must not depend on that.
  }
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

[[gnu::noinline]] void look_for_sleepers(Step& step, const Thing& thing, Box box) {
  const World& world = step.world;
  world.blockmap.for_each_under(box.grown(step.stage.largest_extent), [&](std::uint32_t slot) {
    if (world.sleepers.overlaps(slot, box)) {
      test_pair(step, thing, world.things[slot]);
    }
  });
}

// What is awake meets the rest of what is awake in the grid, and looks for sleepers in the blockmap. Debris
// touches neither debris nor anything that sleeps, so it only looks into the grid, once all else is in.
void find_pairs(Step& step) {
  const Thing* const things = step.world.things.data();
  const Picture* const pictures = step.stage.pictures.data();
  const auto search_from = [&](const std::vector<std::uint32_t>& slots, auto&& search) {
    for (auto slot = slots.begin(); slot != slots.end() && !step.too_many_contacts; ++slot) {
      const Thing& thing = things[*slot];
      search(thing, pictures[thing.picture].solid_box.moved(thing.corner()),
             [&](std::uint32_t other) { test_pair(step, thing, things[other]); });
    }
  };
  BoxGrid& grid = step.scratch.grid;
  grid.reset(step.scratch.bodies.size());
  search_from(step.scratch.bodies, [&](const Thing& thing, const Box& box, auto&& meet) {
    grid.add(box, thing.id.slot(), meet);
    if (step.world.sleepers.may_touch(box)) {
      look_for_sleepers(step, thing, box);
    }
  });
  search_from(step.scratch.debris,
              [&](const Thing& /*piece*/, const Box& box, auto&& meet) { grid.probe(box, meet); });
}

void find_obstacles(Step& step) {
  Scratch::Buffers& scratch = step.scratch;
  for (const std::uint32_t slot : scratch.fliers) {
    const Thing& thing = step.world.things[slot];
    if (const std::optional<Pixel> point = ground_contact(step.world, thing)) {
      scratch.contacts.push_back({sweep_place(thing), kGroundPlace, {.victim = thing.id, .point = *point}});
    }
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
  step.scratch.hits.clear();
  for (const Contact& contact : contacts) {
    const Hit& hit = contact.hit;
    step.scratch.hits.push_back(hit);
    if (hit.cause) {
      step.scratch.hits.push_back({hit.cause, hit.victim, hit.point});
      disturb(step, hit.victim);
      disturb(step, hit.cause);
      if (step.trace != nullptr) {
        step.trace->contacts.emplace_back(hit.victim, hit.cause);
      }
    }
  }
}

}  // namespace

void find_contacts(Step& step) {
  if (step.trace != nullptr && step.trace->keep_moved) {
    step.trace->moved = step.world;
  }
  step.scratch.contacts.clear();
  find_pairs(step);
  if (step.too_many_contacts) {
    step.scratch.contacts.clear();
    report_limit(step, LimitMet::Contacts, step.stage.mission().limits.contacts);
  }
  find_obstacles(step);
  list_hits(step);
  if (!step.too_many_contacts) {
    lull_things_at_rest(step);
  }
}

}  // namespace sortie::sim
