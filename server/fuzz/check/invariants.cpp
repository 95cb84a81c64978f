#include "fuzz/check/invariants.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "fuzz/check/relabel.h"
#include "fuzz/explain/explain.h"
#include "fuzz/explain/names.h"
#include "sim/collision/contacts.h"
#include "sim/mission/validate.h"
#include "sim/world/hash.h"
#include "sim/world/invariants.h"
#include "sim/world/table.h"

namespace sortie::fuzz {
namespace {

using sim::Thing;
using sim::ThingId;

void report_violation(Witnesses& witnesses, const char* rule, const char* differs, std::string violation,
                      std::optional<Scene> twin = {}) {
  Signature signature{std::string(kInvariant), rule, "any", differs};
  if (std::ranges::find(witnesses, signature, &Witness::signature) == witnesses.end()) {
    witnesses.push_back(
        {.signature = std::move(signature), .violation = std::move(violation), .twin = std::move(twin)});
  }
}

void check_world(const sim::World& world, Witnesses& witnesses) {
  const std::optional<sim::BrokenInvariant> broken = sim::find_broken_invariant(world);
  if (!broken) return;
  const Thing* thing = world.find(broken->thing);
  report_violation(witnesses, broken->rule, broken->rule == std::string_view("hash") ? "hash" : "links",
                   broken->message + (thing == nullptr ? "" : ": " + name_of(world, thing->id, thing->kind)));
}

using Contacts = std::set<std::pair<ThingId, ThingId>>;

// Every pair, asleep or not.
Contacts contacts_by_brute_force(const sim::World& world) {
  std::vector<std::pair<sim::Box, const Thing*>> boxes;
  for (const Thing& thing : world.things)
    if (thing.exists()) boxes.emplace_back(world.box_of(thing), &thing);
  Contacts contacts;
  for (auto one = boxes.begin(); one != boxes.end(); ++one) {
    for (auto another = boxes.begin(); another != one; ++another)
      if (one->first.overlaps(another->first) && sim::contact_point(world, *one->second, *another->second))
        contacts.insert(std::minmax(one->second->id, another->second->id));
  }
  return contacts;
}

void check_contacts(const sim::Trace& trace, const sim::Events& events, Witnesses& witnesses) {
  const bool cut_short = std::ranges::any_of(events, [](const sim::Event& event) {
    return event.type == sim::EventType::Limit && event.number == static_cast<int>(sim::LimitMet::Contacts);
  });
  if (cut_short) return;
  const auto report = [&](std::pair<ThingId, ThingId> pair, const char* fault) {
    const auto name = [&](ThingId id) {
      return name_of(trace.moved, id, trace.moved.things[id.slot()].kind);
    };
    report_violation(witnesses, "contacts", "search",
                     fmt::format("{} and {} {}", name(pair.first), name(pair.second), fault));
  };
  Contacts unfound = contacts_by_brute_force(trace.moved);
  for (const auto& [one, another] : trace.contacts)
    if (unfound.erase(std::minmax(one, another)) == 0)
      report({one, another}, "are found in contact more often than they touch");
  if (!unfound.empty()) report(*unfound.begin(), "touch, but the search for contacts misses them");
}

void check_deaths(const sim::World& before, const sim::Events& events, Witnesses& witnesses) {
  std::map<ThingId, int> lives;
  for (const sim::Event& event : events) {
    if (event.type != sim::EventType::Spawn && event.type != sim::EventType::Kill &&
        event.type != sim::EventType::Landing) {
      continue;
    }
    const Thing* thing = before.find(event.thing);
    int& left =
        lives.try_emplace(event.thing, thing == nullptr || sim::is_alive(*thing) ? 1 : 0).first->second;
    left += event.type == sim::EventType::Kill ? -1 : 1;
    if (left < 0) {
      report_violation(witnesses, "dies-twice", "harm",
                       name_of(before, event.thing, event.kind) + " dies twice");
    }
  }
}

void check_blast_hits(const sim::World& before, const sim::Events& events, Witnesses& witnesses) {
  std::map<std::pair<ThingId, int>, int> hits;
  for (int index = 0; index < events.size(); ++index) {
    const sim::Event& hit = events[index];
    if (hit.type != sim::EventType::Damage || hit.explosion == sim::kNone ||
        before.stage->explosions[hit.explosion].style != sim::Style::Blast) {
      continue;
    }
    // Blasts that are alike in every way all go by the id of the first.
    const int blast = events.causes(index).front().index;
    if (const int count = ++hits[{hit.thing, blast}];
        count > 1 && count > std::ranges::count(events, events[blast])) {
      report_violation(witnesses, "hit-twice", "harm",
                       fmt::format("one {} hits {} twice", before.stage->explosions[hit.explosion].name,
                                   name_of(before, hit.thing, hit.kind)));
    }
  }
}

}  // namespace

void InvariantChecker::check(const Scene& scene, Witnesses& witnesses) {
  trace_.keep_moved = true;
  play(scene, {}, scratch_, outcome_, &trace_);
  check_world(outcome_.world, witnesses);
  check_contacts(trace_, outcome_.events, witnesses);
  check_deaths(scene.world, outcome_.events, witnesses);
  check_blast_hits(scene.world, outcome_.events, witnesses);
  check_waking(scene, witnesses);
  try {
    check_snapshot(scene, witnesses);
    check_creation_order(scene, witnesses);
    check_seat_numbers(scene, witnesses);
  } catch (const sim::InvalidData& refusal) {
    report_violation(witnesses, "snapshot", "validity",
                     fmt::format("a snapshot is refused: {}", refusal.what()));
  }
}

void InvariantChecker::compare_twin(const Scene& scene, Scene twin, const char* rule, const char* change,
                                    Witnesses& witnesses) {
  const Aspects found = state_differences(scene.world, outcome_.world, twin_outcome_.world);
  if (found.has_gameplay() && found.most_severe() != Aspect::DebrisSeed) {
    const Contrast described =
        contrast(scene.world, outcome_.world, twin_outcome_.world, found.most_severe());
    report_violation(witnesses, rule, "gameplay", sentence_of(described, change), std::move(twin));
  }
}

void InvariantChecker::check_waking(const Scene& scene, Witnesses& witnesses) {
  Scene twin = scene;
  sim::wake_all(twin.world);
  play(twin, {}, scratch_, twin_outcome_);
  compare_twin(scene, std::move(twin), "sleep", "with everything awake", witnesses);
}

// One tick on from the scene, so that a recording of the scene, which starts from a snapshot, shows it too.
void InvariantChecker::check_snapshot(const Scene& scene, Witnesses& witnesses) {
  Outcome going_on{outcome_.world};
  sim::step(going_on.world, scene.inputs, {}, scratch_, going_on.events);
  play({sim::restore(scene.world.stage, outcome_.world.state()), scene.inputs}, {}, scratch_, twin_outcome_);
  if (sim::state_hash(going_on.world) != sim::state_hash(twin_outcome_.world) ||
      going_on.events != twin_outcome_.events) {
    report_violation(witnesses, "snapshot", "hash",
                     "a snapshot taken after this tick plays the next one differently");
  }
}

// No schedule changes which of two things is older or has the lower id, so a rule that asks is tried here.
void InvariantChecker::check_creation_order(const Scene& scene, Witnesses& witnesses) {
  sim::State state = scene.world.state();
  for (Thing& thing : state.things) {
    if (thing.exists()) {
      // Planes are made before all else, in every match.
      const auto planes = static_cast<std::uint32_t>(state.seats.size());
      thing.rank =
          thing.rank < planes ? planes - 1 - thing.rank : state.next_rank - 1 - (thing.rank - planes);
    }
  }
  const auto mirrored_id = mirrored_ids(state);
  relabel_things(state, mirrored_id);
  Scene twin{sim::restore(scene.world.stage, std::move(state)), scene.inputs};
  play(twin, {}, scratch_, twin_outcome_);
  relabel_things(twin_outcome_.world, mirrored_id);
  compare_twin(scene, std::move(twin), kCreationOrder, "had they been created in the opposite order",
               witnesses);
}

void InvariantChecker::check_seat_numbers(const Scene& scene, Witnesses& witnesses) {
  if (stage_ != scene.world.stage) {
    sim::Setup setup = scene.world.stage->setup;
    std::ranges::reverse(setup.berths);
    // The runs of a campaign differ only in their seeds.
    const std::uint64_t seed = std::exchange(setup.seed, reversed_stage_ ? reversed_stage_->setup.seed : 0);
    if (!reversed_stage_ || reversed_stage_->setup != setup)
      reversed_stage_ = sim::make_stage(std::move(setup));
    reversed_stage_ = sim::with_seed(*reversed_stage_, seed);
    stage_ = scene.world.stage;
  }
  sim::State state = scene.world.state();
  reverse_seats(*stage_, state);
  Scene twin{sim::restore(reversed_stage_, std::move(state)), scene.inputs};
  twin.inputs.resize(stage_->seats());
  std::ranges::reverse(twin.inputs);
  play(twin, {}, scratch_, twin_outcome_);
  reverse_seats(*stage_, twin_outcome_.world);
  compare_twin(scene, std::move(twin), kSeatNumbers, "had the seats been numbered from the other end",
               witnesses);
}

}  // namespace sortie::fuzz
