#include "fuzz/order/compare.h"

#include <algorithm>
#include <array>
#include <type_traits>

namespace sortie::fuzz {
namespace {

using sim::Category;
using sim::Thing;
using sim::ThingId;

// Compares a field and then makes it alike, so that what remains different is in no field named so far.
template <typename Record, typename Field>
bool take_difference(Record& one, const Record& another, Field Record::* field) {
  const bool differs = one.*field != another.*field;
  one.*field = another.*field;
  return differs;
}

// The common case, and one that costs as much as is awake, however large the world is.
bool are_identical(const sim::World& one, const sim::World& another) {
  bool same = one.resting_hash == another.resting_hash && one.things.size() == another.things.size() &&
              one.awake.size() == another.awake.size();
  sim::State::fields([&](std::string_view /*name*/, auto member, sim::FieldInfo /*info*/) {
    using Member = decltype(member);
    if constexpr (!std::is_same_v<Member, decltype(&sim::State::things)> &&
                  !std::is_same_v<Member, decltype(&sim::State::ground)>) {
      same = same && one.*member == another.*member;
    }
  });
  return same && std::ranges::all_of(
                     one.awake, [&](std::uint32_t slot) { return one.things[slot] == another.things[slot]; });
}

bool is_mortal(Category category) {
  return sim::in_blockmap(category) || category == Category::Bird || category == Category::Flock;
}

void compare_thing(Thing one, const Thing& another, Aspects& found) {
  if (one.exists() != another.exists() || sim::is_alive(one) != sim::is_alive(another)) {
    found.add_if(true, is_mortal((one.exists() ? one : another).category) ? Aspect::Harm : Aspect::Things);
    return;
  }
  found.add_if(sim::is_wounded(one) != sim::is_wounded(another), Aspect::Harm);
  found.add_if(take_difference(one, another, &Thing::health), Aspect::Harm);
  found.add_if(take_difference(one, another, &Thing::dents), Aspect::Harm);
  found.add_if(take_difference(one, another, &Thing::blame), Aspect::Score);
  found.add_if(one != another, Aspect::Trajectory);
}

void compare_old_things(const sim::World& before, const sim::State& one, const sim::State& another,
                        Aspects& found) {
  const auto survivor = [&](const sim::State& state, ThingId id) {
    const Thing& row = state.things[id.slot()];
    return row.id == id && row.exists() ? unlabelled(before, row) : Thing{};
  };
  for (const Thing& old : before.things)
    if (old.exists() && one.things[old.id.slot()] != another.things[old.id.slot()])
      compare_thing(survivor(one, old.id), survivor(another, old.id), found);
}

std::vector<Thing> new_things(const sim::World& before, const sim::State& after) {
  std::vector<Thing> things;
  for (const Thing& thing : after.things)
    if (thing.exists() && before.find(thing.id) == nullptr) things.push_back(unlabelled(before, thing));
  std::ranges::sort(things);
  return things;
}

void compare_new_things(const sim::World& before, const sim::State& one, const sim::State& another,
                        Aspects& found) {
  const std::vector<Thing> ones = new_things(before, one);
  const std::vector<Thing> others = new_things(before, another);
  if (!std::ranges::equal(ones, others, {}, &Thing::kind, &Thing::kind)) {
    found.add_if(true, Aspect::Things);
    return;
  }
  // A chained seed scatters the pieces otherwise whenever two explosions change places, even on those rare
  // occasions when it ends up the same.
  const bool chained = before.stage->on(sim::Switch::ChainedDebrisSeed);
  for (std::size_t index = 0; index < ones.size(); ++index)
    if (chained && ones[index].category == Category::Debris)
      found.add_if(ones[index] != others[index], Aspect::DebrisSeed);
    else
      compare_thing(ones[index], others[index], found);
}

void compare_seat(const sim::World& before, sim::Seat one, const sim::Seat& another, Aspects& found) {
  using sim::Seat;
  found.add_if(stable_id(before, one.cargo) != stable_id(before, another.cargo), Aspect::Score);
  one.cargo = another.cargo;
  found.add_if(take_difference(one, another, &Seat::deaths), Aspect::Harm);
  found.add_if(take_difference(one, another, &Seat::score), Aspect::Score);
  found.add_if(take_difference(one, another, &Seat::kills), Aspect::Score);
  found.add_if(take_difference(one, another, &Seat::grace), Aspect::Harm);
  found.add_if(take_difference(one, another, &Seat::scorched), Aspect::Cosmetic);
  found.add_if(take_difference(one, another, &Seat::shots_hit), Aspect::Cosmetic);
  found.add_if(one != another, Aspect::Trajectory);
}

sim::State progress_of(const sim::World& before, const sim::State& state) {
  sim::State progress{
      .members = state.members, .tallies = state.tallies, .holds = state.holds, .triggers = state.triggers};
  for (sim::Member& member : progress.members) member.thing = stable_id(before, member.thing);
  for (sim::Tally& tally : progress.tallies) tally.cause = {};
  for (sim::TriggerState& trigger : progress.triggers) {
    for (ThingId& id : trigger.inside) id = stable_id(before, id);
    std::ranges::sort(trigger.inside);
  }
  return progress;
}

void compare_progress(const sim::World& before, const sim::State& one, const sim::State& another,
                      Aspects& found) {
  if (!std::ranges::equal(one.tallies, another.tallies, {}, &sim::Tally::value, &sim::Tally::value))
    found.add_if(true, Aspect::Score);
  else
    found.add_if(progress_of(before, one) != progress_of(before, another), Aspect::Trajectory);
}

sim::Explosion unlabelled_explosion(const sim::World& before, sim::Explosion explosion) {
  explosion.slot = 0;
  explosion.cause = {};
  explosion.thing = stable_id(before, explosion.thing);
  explosion.source = stable_id(before, explosion.source);
  for (ThingId& reached : explosion.reached) reached = stable_id(before, reached);
  std::ranges::sort(explosion.reached);
  const sim::StagedExplosion& type = before.stage->explosions[explosion.type];
  if (type.style != sim::Style::Debris) {
    explosion.drift_x = explosion.drift_y = explosion.width = explosion.height = 0;
    explosion.piloted = false;
  }
  explosion.faces_left = explosion.faces_left && type.style == sim::Style::Burst && type.burst.bolt_x != 0;
  return explosion;
}

// A burst's note that it has passed something only matters while that can still be hurt.
std::vector<sim::Explosion> explosions_of(const sim::State& state) {
  std::vector<sim::Explosion> explosions = state.explosions;
  for (sim::Explosion& explosion : explosions) {
    std::erase_if(explosion.reached, [&](ThingId id) {
      return id.slot() >= state.things.size() || state.things[id.slot()].id != id ||
             !sim::is_alive(state.things[id.slot()]);
    });
  }
  return explosions;
}

// Each step forgets more, so the first at which the lists become alike tells what differed.
void compare_explosions(const sim::World& before, std::array<std::vector<sim::Explosion>, 2> lists,
                        Aspects& found) {
  const auto differ_after = [&](auto forget) {
    for (std::vector<sim::Explosion>& list : lists) {
      std::ranges::for_each(list, forget);
      std::ranges::sort(list);
    }
    return lists[0] != lists[1];
  };
  if (!differ_after([&](sim::Explosion& explosion) {
        explosion = unlabelled_explosion(before, std::move(explosion));
      })) {
    return;
  }
  for (std::vector<sim::Explosion>& list : lists) {
    std::erase_if(list, [&](const sim::Explosion& explosion) {
      return is_cosmetic(before.stage->explosions[explosion.type]);
    });
  }
  if (lists[0] == lists[1]) {
    found.add_if(true, Aspect::Cosmetic);
  } else {
    found.add_if(true, differ_after([](sim::Explosion& explosion) { explosion.blame = {}; })
                           ? Aspect::Explosions
                           : Aspect::Score);
  }
}

std::vector<sim::Event> unlabelled_events(const sim::World& before, const sim::Events& events) {
  std::vector<sim::Event> list(events.begin(), events.end());
  for (sim::Event& event : list) {
    event.thing = stable_id(before, event.thing);
    event.other = stable_id(before, event.other);
  }
  std::ranges::sort(list);
  return list;
}

}  // namespace

Thing unlabelled(const sim::World& before, Thing thing) {
  thing.id = stable_id(before, thing.id);
  thing.source = stable_id(before, thing.source);
  thing.struck = {};
  thing.rank = 0;
  thing.linked = 0;
  thing.cause = {};
  thing.asleep = false;
  // How far below nothing a death blow took it is never read again.
  thing.health = sim::is_alive(thing) ? thing.health : 0;
  thing.dents = sim::is_alive(thing) ? thing.dents : 0;
  thing.hurt = thing.hurt && sim::is_alive(thing);
  return thing;
}

bool is_cosmetic(const sim::StagedExplosion& type) {
  return (type.style == sim::Style::Cascade && type.cascade_blast == sim::kNone) ||
         (type.style == sim::Style::Burst && type.burst.damage == 0);
}

Aspects state_differences(const sim::World& before, const sim::State& one, const sim::State& another) {
  Aspects found;
  found.add_if(one.ending != another.ending || one.winners != another.winners, Aspect::Winner);
  found.add_if(one.holdings != another.holdings || one.bonus_counters != another.bonus_counters,
               Aspect::Harm);
  found.add_if(one.ground != another.ground || one.broken_walls != another.broken_walls, Aspect::Ground);
  found.add_if(one.debris_seed != another.debris_seed, Aspect::DebrisSeed);
  found.add_if(one.downings != another.downings, Aspect::Cosmetic);
  for (std::size_t seat = 0; seat < one.seats.size(); ++seat)
    compare_seat(before, one.seats[seat], another.seats[seat], found);
  if (before.stage->objectives.in_use) compare_progress(before, one, another, found);
  compare_old_things(before, one, another, found);
  compare_new_things(before, one, another, found);
  if (one.explosions != another.explosions)
    compare_explosions(before, {explosions_of(one), explosions_of(another)}, found);
  return found;
}

Aspects differences(const sim::World& before, const Outcome& one, const Outcome& another) {
  Aspects found;
  if (!are_identical(one.world, another.world)) found = state_differences(before, one.world, another.world);
  if (found.empty() && !std::ranges::equal(one.events, another.events)) {
    found.add_if(unlabelled_events(before, one.events) != unlabelled_events(before, another.events),
                 Aspect::Cosmetic);
  }
  return found;
}

}  // namespace sortie::fuzz
