#include "fuzz/order/explorer.h"

#include <algorithm>
#include <limits>

namespace sortie::fuzz {
namespace {

constexpr std::int64_t kWholeWay = std::numeric_limits<std::int64_t>::max();

void keep_if_simpler(Witness witness, Witnesses& witnesses) {
  const auto known = std::ranges::find(witnesses, witness.signature, &Witness::signature);
  if (known == witnesses.end()) {
    witnesses.push_back(std::move(witness));
  } else if (witness.swaps < known->swaps) {
    *known = std::move(witness);
  }
}

// The seed differs in most schedules of a classic tick, and one swap is as few as there can be.
bool seed_is_explained(const Witnesses& witnesses) {
  return std::ranges::any_of(
      witnesses, [](const Witness& witness) { return witness.aspect == Aspect::DebrisSeed && witness.swaps == 1; });
}

std::vector<Order> orders_to_try(const Group& group, const Search& search, sim::Tick tick, Tally& tally) {
  if (group.size() <= search.enumerate) {
    ++tally.groups_enumerated;
    return all_orders(group);
  }
  ++tally.groups_sampled;
  const sim::Choice& choice = *group.choice;
  return sampled_orders(group, search.samples,
                        Dice(search.seed, {tick, static_cast<int>(choice.point), choice.occurrence, group.members[0]}));
}

}  // namespace

void Explorer::explore(const Scene& scene, const Search& search, Tally& tally, Witnesses& witnesses) {
  find_groups(scene, search);
  ++tally.ticks;
  tally.coverage.note(natural_.events);
  for (const sim::Choice& choice : trace_.choices) {
    for (const sim::Item& item : choice.items) {
      tally.coverage.note(item, Reach::Seen);
    }
  }

  const auto attempt = [&](std::span<const Rearrangement> plan) {
    const Aspects found = try_plan(scene, plan, tried_);
    if (found.empty()) {
      return;
    }
    tally.cosmetic += found.has_gameplay() ? 0 : 1;
    const bool explained = found.gravest() == Aspect::DebrisSeed && seed_is_explained(witnesses);
    if ((found.has_gameplay() || search.cosmetic) && !explained) {
      keep_if_simpler(trace_to_swap(scene, plan, found.gravest()), witnesses);
    }
  };

  Dice dice(search.seed, {scene.world.tick});
  std::vector<Rearrangement> combined;
  for (const Group& group : groups_) {
    std::vector<Order> orders = orders_to_try(group, search, scene.world.tick, tally);
    combined.push_back({&group, dice.pick(orders)});
    for (Order& order : orders) {
      const Rearrangement single{&group, std::move(order)};
      attempt({&single, 1});
    }
    tally.single[static_cast<std::size_t>(group.choice->point)] += orders.size();
    // The reverse order is always among them, so every member has changed places with one that it affects.
    for (int member = 0; member < group.size(); ++member) {
      tally.coverage.note(group.item(member), Reach::Permuted);
    }
  }
  if (combined.size() > 1) {
    attempt(combined);
    ++tally.combined;
  }
}

void Explorer::find_groups(const Scene& scene, const Search& search) {
  play(scene, {}, scratch_, natural_, &trace_);
  groups_.clear();
  for (const sim::Choice& choice : trace_.choices) {
    if (std::ranges::find(search.points, choice.point) == search.points.end()) {
      continue;
    }
    if (search.prune) {
      add_groups({scene.world, natural_.events}, choice, groups_);
    } else {
      groups_.push_back(whole_list(choice));
    }
  }
}

Aspects Explorer::try_plan(const Scene& scene, std::span<const Rearrangement> plan, Outcome& outcome) {
  make_schedule(scene.world.tick, plan, schedule_);
  play(scene, schedule_, scratch_, outcome);
  return differences(scene.world, natural_, outcome);
}

// The way starts where nothing differs and ends where the aspect does, so halving finds a swap between the two.
Waypoint Explorer::first_to_differ(const Scene& scene, std::span<const Rearrangement> plan, Aspect aspect) {
  Waypoint differing = walk_towards(plan, kWholeWay);
  for (std::int64_t alike = 0; differing.swaps - alike > 1;) {
    Waypoint middle = walk_towards(plan, (alike + differing.swaps) / 2);
    if (try_plan(scene, middle.plan, tried_).has(aspect)) {
      differing = std::move(middle);
    } else {
      alike = middle.swaps;
    }
  }
  return differing;
}

Witness Explorer::trace_to_swap(const Scene& scene, std::span<const Rearrangement> plan, Aspect aspect) {
  const Waypoint found = first_to_differ(scene, plan, aspect);
  try_plan(scene, walk_towards(found.plan, found.swaps - 1).plan, unswapped_);
  const Aspect gravest = try_plan(scene, found.plan, tried_).gravest();
  if (gravest < aspect) {
    return trace_to_swap(scene, found.plan, gravest);
  }
  return {.signature = signature_of(*scene.world.stage, found.last, aspect, unswapped_.events, tried_.events),
          .schedule = schedule_,
          .swaps = found.swaps,
          .decisive = found.last,
          .aspect = aspect};
}

}  // namespace sortie::fuzz
