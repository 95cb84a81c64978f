#include "fuzz/order/explorer.h"

#include <algorithm>
#include <limits>

#include "fuzz/core/rng.h"
#include "fuzz/order/knock_on.h"
#include "orderfuzz/shrink.h"

namespace sortie::fuzz {
namespace {

constexpr std::int64_t kWholeWay = std::numeric_limits<std::int64_t>::max();

void keep_if_simpler(Witness witness, Witnesses& witnesses) {
  const auto known = std::ranges::find(witnesses, witness.signature, &Witness::signature);
  if (known == witnesses.end())
    witnesses.push_back(std::move(witness));
  else if (witness.swaps < known->swaps)
    *known = std::move(witness);
}

// The seed differs in most schedules of a classic tick, and one swap is as few as there can be.
bool seed_is_explained(const Witnesses& witnesses) {
  return std::ranges::any_of(witnesses, [](const Witness& witness) {
    return witness.aspect == Aspect::DebrisSeed && witness.swaps == 1;
  });
}

// The natural order is not among them.
std::vector<orderfuzz::Permutation> orders_to_try(const Group& group, const Search& search, sim::Tick tick,
                                                  SearchStats& stats) {
  const bool enumerated = group.size() <= search.enumerate;
  if (enumerated || (search.samples == 0 && group.size() <= kLargestCovered)) {
    ++(enumerated ? stats.groups_enumerated : stats.groups_covered);
    auto orders = enumerated ? orderfuzz::all_permutations(group) : orderfuzz::covering_permutations(group);
    orders.erase(orders.begin());
    return orders;
  }
  ++stats.groups_sampled;
  const sim::Choice& choice = *group.choice;
  const std::uint64_t seed = sim::random_bits(
      search.seed, {tick, static_cast<int>(choice.point), choice.occurrence, group.members[0]});
  return orderfuzz::sample_permutations(group, std::max(search.samples, 1), orderfuzz::Random(seed));
}

// Debris flies as part of the hit that causes it, and so is in no list of its own.
void note_debris_of(const sim::Item& hit, const sim::Stage& stage, const sim::Events& events,
                    Coverage& coverage) {
  for (const sim::Event& event : events) {
    if (event.type == sim::EventType::Explosion && event.thing == hit.thing &&
        stage.explosions[event.explosion].style == sim::Style::Debris) {
      coverage.note({.explosion = event.explosion}, Reach::Permuted);
    }
  }
}

}  // namespace

void Explorer::try_orders(const Scene& scene, const Search& search, SearchStats& stats, auto use) {
  const auto attempt = [&](std::span<const Rearrangement> plan) {
    const Aspects found = try_plan(scene, plan, tried_);
    return found.empty() || use(plan, found);
  };
  find_groups(scene, search);
  Rng rng(search.seed, {scene.world.tick});
  std::vector<Rearrangement> combined;
  for (const Group& group : groups_) {
    std::vector<orderfuzz::Permutation> orders = orders_to_try(group, search, scene.world.tick, stats);
    stats.single[static_cast<std::size_t>(group.choice->point)] += orders.size();
    combined.push_back({&group, rng.pick(orders)});
    for (orderfuzz::Permutation& order : orders)
      if (const Rearrangement single{&group, std::move(order)}; !attempt({&single, 1})) return;
  }
  if (combined.size() > 1) {
    ++stats.combined;
    attempt(combined);
  }
}

void Explorer::explore(const Scene& scene, const Search& search, SearchStats& stats, Witnesses& witnesses) {
  try_orders(scene, search, stats, [&](std::span<const Rearrangement> plan, Aspects found) {
    stats.cosmetic += found.has_gameplay() ? 0 : 1;
    const bool explained = found.most_severe() == Aspect::DebrisSeed && seed_is_explained(witnesses);
    if ((found.has_gameplay() || search.cosmetic) && !explained)
      keep_if_simpler(trace_to_swap(scene, plan, found.most_severe()), witnesses);
    return true;
  });

  ++stats.ticks;
  stats.coverage.note(natural_.events);
  for (const sim::Choice& choice : trace_.choices)
    for (const sim::Item& item : choice.items) stats.coverage.note(item, Reach::Seen);
  // However its orders were chosen, every member has changed places with one that it could affect.
  for (const Group& group : groups_) {
    for (int member = 0; member < group.size(); ++member) {
      stats.coverage.note(group.item(member), Reach::Permuted);
      if (group.choice->point == sim::ChoicePoint::Contacts)
        note_debris_of(group.item(member), *scene.world.stage, natural_.events, stats.coverage);
    }
  }
}

std::optional<Witness> Explorer::find(const Scene& scene, const Search& search, const Witness& like) {
  std::optional<Witness> match;
  SearchStats uncounted;
  try_orders(scene, search, uncounted, [&](std::span<const Rearrangement> plan, Aspects found) {
    if (found.most_severe() == like.aspect) {
      if (Witness witness = trace_to_swap(scene, plan, like.aspect); witness.signature == like.signature)
        match = std::move(witness);
    }
    return !match;
  });
  return match;
}

void Explorer::find_groups(const Scene& scene, const Search& search) {
  play(scene, {}, scratch_, natural_, &trace_);
  groups_.clear();
  for (const sim::Choice& choice : trace_.choices) {
    if (std::ranges::find(search.points, choice.point) == search.points.end()) continue;
    if (search.prune)
      add_groups({scene.world, natural_.events}, choice, groups_);
    else
      groups_.push_back(whole_list(choice));
  }
}

Aspects Explorer::try_plan(const Scene& scene, std::span<const Rearrangement> plan, Outcome& outcome) {
  make_schedule(scene.world.tick, plan, schedule_);
  play(scene, schedule_, scratch_, outcome);
  return differences(scene.world, natural_, outcome);
}

// The way starts where nothing differs and ends where the aspect does, so halving finds a swap between the
// two.
Waypoint Explorer::first_to_differ(const Scene& scene, std::span<const Rearrangement> plan, Aspect aspect) {
  const auto differs = [&](std::int64_t swaps) {
    return try_plan(scene, walk_towards(plan, swaps).plan, tried_).has(aspect);
  };
  return walk_towards(plan, orderfuzz::bisect<std::int64_t>(0, walk_towards(plan, kWholeWay).swaps, differs));
}

Witness Explorer::trace_to_swap(const Scene& scene, std::span<const Rearrangement> plan, Aspect aspect) {
  const Waypoint found = first_to_differ(scene, plan, aspect);
  try_plan(scene, walk_towards(found.plan, found.swaps - 1).plan, unswapped_);
  const Aspect most_severe = try_plan(scene, found.plan, tried_).most_severe();
  if (most_severe < aspect) return trace_to_swap(scene, found.plan, most_severe);
  Witness witness{
      .signature = signature_of(*scene.world.stage, found.last, aspect, unswapped_.events, tried_.events),
      .schedule = schedule_,
      .swaps = found.swaps,
      .decisive = found.last,
      .aspect = aspect};
  const bool before_explosions =
      found.last.point == sim::ChoicePoint::Moves || found.last.point == sim::ChoicePoint::Contacts;
  if (before_explosions && aspect < Aspect::DebrisSeed && is_knock_on(scene, aspect))
    witness.signature = knock_on_signature(found.last.point);
  return witness;
}

// Whether the schedule last tried leaves the aspect alone, once the lists that it disturbs are put back.
bool Explorer::is_knock_on(const Scene& scene, Aspect aspect) {
  constexpr int kMostListsPutBack = 8;
  play(scene, schedule_, scratch_, tried_, &other_trace_);
  for (int lists = 0;
       lists < kMostListsPutBack && put_back_next_list(scene.world, trace_, other_trace_, schedule_);
       ++lists) {
    play(scene, schedule_, scratch_, tried_, &other_trace_);
    if (!differences(scene.world, natural_, tried_).has(aspect)) return true;
  }
  return false;
}

}  // namespace sortie::fuzz
