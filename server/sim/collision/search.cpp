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
std::uint64_t sweep_place(int x, std::uint32_t rank) {
  constexpr int kPositive = 1 << 16;
  return static_cast<std::uint64_t>(x + kPositive) << 32 | rank;
}

std::uint64_t sweep_place(const Thing& thing) { return sweep_place(thing.x.whole(), thing.rank); }

void list_awake_boxes(Step& step) {
  std::vector<SweepEntry>& sweep = step.scratch.sweep;
  sweep.clear();
  for (const std::uint32_t slot : step.world.awake) {
    if (const Thing& thing = step.world.things[slot]; thing.exists()) {
      sweep.push_back({step.world.box_of(thing), thing.rank, thing.id});
    }
  }
  std::ranges::sort(sweep, {},
                    [](const SweepEntry& entry) { return sweep_place(entry.box.left, entry.rank); });
}

void test_pair(Step& step, const Thing& a, const Thing& b) {
  if (const std::optional<Pixel> point = contact_point(step.world, a, b)) {
    const bool a_first = sweep_place(a) < sweep_place(b);
    const Thing& first = a_first ? a : b;
    const Thing& second = a_first ? b : a;
    step.scratch.contacts.push_back({sweep_place(first), sweep_place(second), {first.id, second.id, *point}});
  }
}

// What is awake is swept against itself, and looks for sleepers in the blockmap. Returns false as soon as
// there are more pairs than the mission allows.
bool find_pairs(Step& step) {
  const World& world = step.world;
  const std::vector<SweepEntry>& sweep = step.scratch.sweep;
  const bool any_sleepers = world.thing_count() > std::ssize(sweep);
  for (auto entry = sweep.begin(); entry != sweep.end(); ++entry) {
    const Box& box = entry->box;
    for (auto later = entry + 1; later != sweep.end() && later->box.left <= box.right; ++later) {
      if (later->box.overlaps(box)) {
        test_pair(step, step[entry->id], step[later->id]);
      }
    }
    if (any_sleepers) {
      world.blockmap.for_each_under(box.grown(step.stage.largest_extent), [&](std::uint32_t slot) {
        if (const Thing& near = world.things[slot]; near.asleep && world.box_of(near).overlaps(box)) {
          test_pair(step, step[entry->id], near);
        }
      });
    }
    if (std::ssize(step.scratch.contacts) > step.stage.mission().limits.contacts) {
      return false;
    }
  }
  return true;
}

void find_obstacles(Step& step) {
  Scratch::Buffers& scratch = step.scratch;
  for (const SweepEntry& entry : scratch.sweep) {
    if (const std::optional<Pixel> point = ground_contact(step.world, step[entry.id])) {
      scratch.contacts.push_back(
          {sweep_place(step[entry.id]), kGroundPlace, {.victim = entry.id, .point = *point}});
    }
  }
  for (const ThingId id : scratch.walled) {
    if (const Thing* thing = step.world.find(id)) {
      const Pixel centre = pixel_of(step.world.centre_of(*thing));
      scratch.contacts.push_back(
          {sweep_place(*thing), kWallPlace, {.victim = id, .point = centre, .wall = true}});
    }
  }
  scratch.walled.clear();
}

// A contact between things is two hits, the earlier thing's first.
void list_hits(Step& step) {
  std::vector<Contact>& contacts = step.scratch.contacts;
  std::ranges::sort(contacts, {},
                    [](const Contact& contact) { return std::pair(contact.first, contact.second); });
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
  list_awake_boxes(step);
  const bool complete = find_pairs(step);
  if (!complete) {
    step.scratch.contacts.clear();
    report_limit(step, LimitMet::Contacts, step.stage.mission().limits.contacts);
  }
  find_obstacles(step);
  list_hits(step);
  if (complete) {
    lull_things_at_rest(step);
  }
}

}  // namespace sortie::sim
