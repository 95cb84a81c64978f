#include "fuzz/source/trigger_scenes.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "orderfuzz/permutations.h"
#include "sim/objectives/members.h"
#include "sim/things/placement.h"
#include "sim/world/objectives.h"
#include "sim/world/table.h"

namespace sortie::fuzz {
namespace {

class TriggerPrimer {
 public:
  TriggerPrimer(Scene& scene, const TriggerSpec& spec, SceneBuilder& builder)
      : scene_(scene),
        world_(scene.world),
        stage_(*world_.stage),
        spec_(spec),
        trigger_(stage_.objectives.triggers[spec.trigger]),
        builder_(builder),
        side_(stage_.setup.berths[spec.seat].side) {}

  void prime() {
    if (trigger_.counter_index != sim::kNone) {
      const sim::StagedCounter& counter = stage_.objectives.counters[trigger_.counter_index];
      world_.tallies[counter.first_tally + sim::owner_of(stage_, counter, spec_.seat)] = {.value =
                                                                                              trigger_.value};
    }
    switch (trigger_.on) {
      case sim::Condition::Time:
        world_.tick = std::max(trigger_.ticks, 1) - 1;
        return;
      case sim::Condition::Enter:
        return prime_entry();
      case sim::Condition::Hold:
        fly_to(middle_of_zone());
        world_.holds[zone()] = {stage_.teammates[spec_.seat], std::max(trigger_.ticks, 1) - 1};
        return;
      case sim::Condition::Destroy:
      case sim::Condition::Clear:
        return prime_kill();
      case sim::Condition::Collect:
        return prime_pickup();
      case sim::Condition::Drop:
        fly_to(open_air(world_));
        load(trigger_.group_index);
        return bomb(world_.seats[spec_.seat].plane, (spec_.seat + 1) % stage_.seats());
      case sim::Condition::Count:
        return;
    }
  }

 private:
  [[nodiscard]] int zone() const {
    const auto own = std::ranges::find_if(
        trigger_.zones, [&](int zone) { return stage_.mission().zones[zone].admits(side_); });
    return own == trigger_.zones.end() ? trigger_.zones.front() : *own;
  }

  // Between the ground and the sky, if the zone allows.
  [[nodiscard]] sim::Pixel middle_of_zone() const {
    const sim::Box box = stage_.mission().zones[zone()].box();
    const int x = std::min((box.left + box.right) / 2, stage_.width - 1);
    return {x, (std::max(box.bottom, world_.ground_at(x)) + std::min(box.top, stage_.mission().sky)) / 2};
  }

  void fly_to(sim::Pixel where) {
    const ThingSpec plane{stage_.loadouts[spec_.seat].plane, Condition::Whole, spec_.seat, spec_.heading};
    builder_.add_touching(scene_, {&plane, 1}, {where.x + spec_.offset, where.y});
  }

  // The thing of a member that matches, put in its place if the scene lacks it. The first of the highest
  // `rank` is taken, so that seats meet at one thing; a rank below 0 rules a member out.
  std::optional<sim::ThingId> member_of(int group, int kind, auto rank) {
    const std::vector<sim::StagedMember>& members = stage_.objectives.members;
    std::pair<int, int> best{-1, sim::kNone};
    for (int index = 0; index < std::ssize(members); ++index) {
      const sim::StagedMember& member = members[index];
      const sim::Thing* thing = sim::living_member(world_, index);
      const bool matches =
          (group == sim::kNone || member.group == group) && (kind == sim::kNone || member.kind == kind);
      if (matches && (thing == nullptr || thing->status != sim::Status::Carried) && rank(member) > best.first)
        best = {rank(member), index};
    }
    if (best.second == sim::kNone) return std::nullopt;
    sim::Member& member = world_.members[best.second];
    if (sim::living_member(world_, best.second) == nullptr) {
      const sim::Placement& placement = stage_.mission().things[members[best.second].placement];
      member.thing = sim::add_thing(world_, sim::make_placed(stage_, placement, member.y));
    }
    return member.thing;
  }

  // For a trigger that names no group, a thing of any kind that `suits` will do.
  std::optional<sim::ThingId> subject(auto suits, auto rank) {
    const auto member = member_of(
        trigger_.group_index, trigger_.kind_index,
        [&](const sim::StagedMember& each) { return suits(stage_.kinds[each.kind]) ? rank(each) : -1; });
    if (member || trigger_.group_index != sim::kNone) return member;
    const auto any = std::ranges::find_if(stage_.kinds, [&](const sim::StagedKind& kind) {
      return kind.category != sim::Category::Plane && suits(kind);
    });
    const int kind = trigger_.kind_index != sim::kNone ? trigger_.kind_index
                                                       : static_cast<int>(any - stage_.kinds.begin());
    if (kind == std::ssize(stage_.kinds) || !suits(stage_.kinds[kind])) return std::nullopt;
    if (stage_.kinds[kind].category == sim::Category::Plane) return world_.seats.back().plane;
    for (const sim::Thing& thing : world_.things)
      if (thing.kind == kind && sim::is_alive(thing)) return thing.id;
    const sim::Pixel spot = open_air(world_);
    const bool own = stage_.kinds[kind].takers == sim::Takers::Own;
    const int side = own ? side_ : trigger_.on == sim::Condition::Destroy ? trigger_.side : sim::kNeutral;
    return sim::add_thing(world_, sim::make_thing(stage_, kind, sim::Vector::of(spot.x, spot.y), side));
  }

  [[nodiscard]] int rank_to_take(const sim::StagedMember& member) const {
    const sim::Takers takers = stage_.kinds[member.kind].takers;
    return takers == sim::Takers::Anyone || (takers == sim::Takers::Own) == (member.side == side_) ? 1 : 0;
  }

  void load(int group) {
    if (sim::cargo_of(world_, spec_.seat) != nullptr) return;
    const auto cargo = member_of(group, sim::kNone, [&](const sim::StagedMember& member) {
      return stage_.kinds[member.kind].pickup == sim::Pickup::Carry ? rank_to_take(member) : -1;
    });
    if (cargo) sim::load(world_, sim::wake(world_, *cargo), spec_.seat);
  }

  void bomb(sim::ThingId victim, int seat) {
    const ThingSpec bomb{stage_.loadouts[seat].bomb.kind, Condition::Whole, seat, sim::kDown};
    builder_.add_touching(scene_, {&bomb, 1}, builder_.pixel_after_move(scene_, victim));
  }

  void prime_entry() {
    const sim::Pixel middle = middle_of_zone();
    if (trigger_.watches_planes) {
      fly_to(middle);
      if (trigger_.carried_group != sim::kNone) load(trigger_.carried_group);
      return;
    }
    const auto id = member_of(trigger_.group_index, trigger_.kind_index,
                              [&](const sim::StagedMember& member) { return member.side == side_ ? 1 : 0; });
    if (!id) return;
    sim::Thing& thing = sim::wake(world_, *id);
    thing.set_position(sim::Vector::of(middle.x, middle.y));
    sim::relink(world_, thing);
  }

  void prime_kill() {
    const auto victim =
        subject([](const sim::StagedKind& kind) { return sim::in_blockmap(kind.category) && kind.shootable; },
                [&](const sim::StagedMember& member) {
                  return trigger_.side == sim::kNeutral || member.side == trigger_.side ? 1 : 0;
                });
    if (!victim) return;
    sim::wake(world_, *victim).health = 1;
    bomb(*victim, spec_.seat);
  }

  void prime_pickup() {
    const auto thing = subject([](const sim::StagedKind& kind) { return kind.pickup != sim::Pickup::None; },
                               [&](const sim::StagedMember& member) { return rank_to_take(member); });
    if (thing) fly_to(builder_.pixel_after_move(scene_, *thing));
  }

  Scene& scene_;
  sim::World& world_;
  const sim::Stage& stage_;
  TriggerSpec spec_;
  const sim::StagedTrigger& trigger_;
  SceneBuilder& builder_;
  int side_;
};

}  // namespace

void prime_trigger(Scene& scene, const TriggerSpec& spec, SceneBuilder& builder) {
  TriggerPrimer(scene, spec, builder).prime();
}

void bring_counters_to_the_brink(sim::World& world) {
  const sim::Objectives& objectives = world.stage->objectives;
  for (const sim::StagedTrigger& trigger : objectives.triggers) {
    if (trigger.on != sim::Condition::Count) continue;
    const sim::StagedCounter& counter = objectives.counters[trigger.counter_index];
    std::fill_n(world.tallies.begin() + counter.first_tally, counter.tallies,
                sim::Tally{.value = trigger.value + sim::sign(counter.start - trigger.value)});
  }
}

sim::Pixel open_air(const sim::World& world) {
  constexpr int kOutOfSight = 200;
  constexpr int kHeight = 60;
  const auto rank = [&](int x) {
    int room = std::min({kOutOfSight, x, world.stage->width - 1 - x});
    for (const sim::Seat& seat : world.seats) room = std::min(room, sim::magnitude(seat.home_x - x));
    return std::pair(room, -world.ground_at(x));
  };
  const int x = std::ranges::max(orderfuzz::identity(world.stage->width), {}, rank);
  return {x, world.ground_at(x) + kHeight};
}

}  // namespace sortie::fuzz
