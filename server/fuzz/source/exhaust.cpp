#include "fuzz/source/exhaust.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "fuzz/core/search_stats.h"
#include "fuzz/order/compare.h"
#include "fuzz/source/scene_builder.h"
#include "fuzz/source/scene_generator.h"
#include "fuzz/source/trigger_scenes.h"
#include "orderfuzz/permutations.h"

namespace sortie::fuzz {
namespace {

using Specs = std::vector<ThingSpec>;

// The higher, the more rules a thing of this kind sets off when it is in this state.
auto richness(const sim::StagedKind& kind, Condition condition) {
  const bool explodes_at_once = !kind.explosion_types.empty() && kind.fuse == 0;
  return std::tuple(kind.solid && kind.shootable,
                    condition == Condition::Alert ? kind.speed > sim::Fixed{} : explodes_at_once,
                    kind.weapon_kind != sim::kNone, kind.explosion_types.size(),
                    kind.dropped_kind != sim::kNone);
}

// For each category, way of being taken and state, the richest kind that has that state.
Specs representatives(const sim::Stage& stage) {
  std::map<std::tuple<sim::Category, sim::Pickup, Condition>, int> kinds;
  for (int kind = 0; kind < std::ssize(stage.kinds); ++kind) {
    for (const Condition condition : conditions_of(stage, kind)) {
      int& best = kinds.try_emplace({stage.kinds[kind].category, stage.kinds[kind].pickup, condition}, kind)
                      .first->second;
      if (richness(stage.kinds[kind], condition) > richness(stage.kinds[best], condition)) best = kind;
    }
  }
  Specs specs;
  for (const auto& [key, kind] : kinds) specs.push_back({kind, std::get<Condition>(key)});
  return specs;
}

// The first explosion of each style that can hurt.
std::vector<int> representative_explosions(const sim::Stage& stage) {
  std::set<sim::Style> styles{sim::Style::Debris};
  std::vector<int> types;
  for (int type = 0; type < std::ssize(stage.explosions); ++type)
    if (!is_cosmetic(stage.explosions[type]) && styles.insert(stage.explosions[type].style).second)
      types.push_back(type);
  return types;
}

// The first trigger for each condition and list of verbs.
std::vector<int> representative_triggers(const sim::Stage& stage) {
  std::set<std::pair<sim::Condition, std::set<sim::Verb>>> sorts;
  std::vector<int> triggers;
  for (int index = 0; index < std::ssize(stage.objectives.triggers); ++index) {
    const sim::StagedTrigger& trigger = stage.objectives.triggers[index];
    std::set<sim::Verb> verbs;
    for (const sim::Action& action : trigger.then) verbs.insert(action.verb);
    if (sorts.emplace(trigger.on, std::move(verbs)).second) triggers.push_back(index);
  }
  return triggers;
}

// Scenes in which triggers fire together.
class TriggerSpace {
 public:
  TriggerSpace(const std::shared_ptr<const sim::Stage>& stage, int most)
      : start_(only_planes(sim::make_world(stage))),
        triggers_(representative_triggers(*stage)),
        seats_(std::min(stage->seats(), kSeats)) {
    std::vector<TriggerSpec> chosen;
    add_combinations(chosen, 0, most);
  }

  [[nodiscard]] std::uint64_t runs() const { return combinations_.size(); }

  void play_run(std::uint64_t run, const Visitor& visit) const {
    SceneBuilder builder;
    for (const bool at_the_brink : {false, true}) {
      for (const int stagger : {0, 1}) {
        Scene scene{start_, std::vector<sim::Input>(start_.seats.size())};
        if (at_the_brink) bring_counters_to_the_brink(scene.world);
        for (TriggerSpec spec : combinations_[run]) {
          spec.heading = spec.seat % 2 == 0 ? sim::kRight : sim::kLeft;
          spec.offset = (spec.seat % 2 == 0 ? -kApart : kApart) - stagger * spec.seat;
          prime_trigger(scene, spec, builder);
        }
        if (!visit(scene)) return;
      }
    }
  }

  void describe(ExhaustScope& scope) const {
    if (triggers_.empty()) return;
    std::vector<std::string_view> names;
    names.reserve(triggers_.size());
    for (const int trigger : triggers_) names.push_back(start_.stage->objectives.triggers[trigger].name);
    scope.covers.push_back(
        fmt::format("Every choice of up to {} firings of these triggers, each for any of the first {} seats, "
                    "on one tick: {}. Each has the "
                    "counters as they start and one step short of their triggers, and the planes level and a "
                    "pixel apart.",
                    scope.things, seats_, fmt::join(names, ", ")));
    scope.outside.emplace_back(
        "Other triggers with the same condition and actions as one of those, and triggers among other things "
        "that touch.");
  }

 private:
  // Two sides, and an ally.
  static constexpr int kSeats = 3;
  // Near enough for both planes to touch one thing, and too far to touch each other.
  static constexpr int kApart = 7;

  void add_combinations(std::vector<TriggerSpec>& chosen, int from, int most) {
    for (int choice = from; choice < std::ssize(triggers_) * seats_ && std::ssize(chosen) < most; ++choice) {
      chosen.push_back({.trigger = triggers_[choice / seats_], .seat = choice % seats_});
      combinations_.push_back(chosen);
      add_combinations(chosen, choice + 1, most);
      chosen.pop_back();
    }
  }

  sim::World start_;
  std::vector<int> triggers_;
  int seats_;
  std::vector<std::vector<TriggerSpec>> combinations_;
};

class SceneSpace {
 public:
  SceneSpace(const std::shared_ptr<const sim::Stage>& stage, int most)
      : stage_(*stage),
        start_(only_planes(sim::make_world(stage))),
        spot_(open_air(start_)),
        variants_(representatives(stage_)),
        explosions_(representative_explosions(stage_)) {
    Specs chosen;
    for (int size = 1; size <= most; ++size) add_combinations(chosen, 0, size);
  }

  [[nodiscard]] std::uint64_t runs() const { return combinations_.size(); }

  void play_run(std::uint64_t run, const Visitor& visit) const {
    SceneBuilder builder;
    Specs specs = combinations_[run];
    assign_seats(specs, 0, [&] {
      Scene scene{start_, std::vector<sim::Input>(stage_.seats())};
      builder.add_touching(scene, specs, spot_);
      return visit(scene) && std::ranges::all_of(explosions_, [&](int type) {
               scene.world.explosions = {pending_explosion(type, spot_, stage_.seats() - 1)};
               return visit(scene);
             });
    });
  }

  [[nodiscard]] ExhaustScope scope(int most) const;

 private:
  // Things that fall into two sets that cannot touch each other are two smaller scenes.
  [[nodiscard]] bool can_be_one_scene(const Specs& specs) const {
    const int size = static_cast<int>(specs.size());
    const auto groups = orderfuzz::find_groups(
        size, [&](int one, int another) { return can_meet(stage_, specs[one].kind, specs[another].kind); });
    return std::ranges::count_if(specs, [&](const ThingSpec& spec) { return is_plane(stage_, spec.kind); }) <=
               stage_.seats() &&
           (size == 1 || (!groups.empty() && groups.front().size() == size));
  }

  void add_combinations(Specs& chosen, std::size_t from, int size) {
    if (std::ssize(chosen) == size) {
      if (can_be_one_scene(chosen)) combinations_.push_back(chosen);
      return;
    }
    for (std::size_t variant = from; variant < variants_.size(); ++variant) {
      chosen.push_back(variants_[variant]);
      chosen.back().heading = chosen.size() % 2 == 1 ? sim::kRight : sim::kLeft;
      add_combinations(chosen, variant, size);
      chosen.pop_back();
    }
  }

  // The seats that the thing after `earlier` may have, up to renaming seats within a side, and sides: those
  // in use, a new one on each side in use, and one on a new side.
  [[nodiscard]] std::vector<int> seats_to_try(std::span<const ThingSpec> earlier) const {
    std::set<int> used;
    std::set<int> used_sides;
    for (const ThingSpec& spec : earlier) {
      if (spec.seat == sim::kNone) continue;
      used.insert(spec.seat);
      used_sides.insert(stage_.setup.berths[spec.seat].side);
    }
    std::vector<int> seats;
    std::set<int> offered;
    for (int seat = 0; seat < stage_.seats(); ++seat) {
      const int side = stage_.setup.berths[seat].side;
      if (used.contains(seat) || offered.insert(used_sides.contains(side) ? side : sim::kNone).second)
        seats.push_back(seat);
    }
    return seats;
  }

  // Calls `use` for each choice of seats from the thing at `index` on, while it returns true.
  bool assign_seats(Specs& specs, std::size_t index, const std::function<bool()>& use) const {
    if (index == specs.size()) return use();
    ThingSpec& spec = specs[index];
    if (!has_seat(stage_.kinds[spec.kind].category)) return assign_seats(specs, index + 1, use);
    const std::span earlier = std::span(specs).first(index);
    // A building or balloon has only a side, for which one seat can stand.
    const bool side_only = sim::in_blockmap(stage_.kinds[spec.kind].category) && !is_plane(stage_, spec.kind);
    std::set<int> sides;
    return std::ranges::all_of(seats_to_try(earlier), [&](int seat) {
      if (side_only && !sides.insert(stage_.setup.berths[seat].side).second) return true;
      const bool flown =
          is_plane(stage_, spec.kind) && std::ranges::count(earlier, seat, &ThingSpec::seat) > 0;
      spec.seat = seat;
      return flown || assign_seats(specs, index + 1, use);
    });
  }

  const sim::Stage& stage_;
  sim::World start_;
  sim::Pixel spot_;
  Specs variants_;  // by category, and so with the planes first
  std::vector<int> explosions_;
  std::vector<Specs> combinations_;
};

ExhaustScope SceneSpace::scope(int most) const {
  std::map<int, std::vector<std::string_view>> states;
  for (const ThingSpec& spec : variants_) states[spec.kind].push_back(sim::name_of(spec.condition));
  std::vector<std::string> things;
  std::vector<std::string> other_kinds;
  for (int kind = 0; kind < std::ssize(stage_.kinds); ++kind)
    if (const std::string& name = stage_.kinds[kind].name; states.contains(kind))
      things.push_back(fmt::format("{} ({})", name, fmt::join(states[kind], ", ")));
    else
      other_kinds.push_back(name);
  std::vector<std::string> explosions{"none"};
  for (const int type : explosions_) explosions.push_back(stage_.explosions[type].name);

  ExhaustScope scope{
      .things = most,
      .covers =
          {fmt::format(
               "Every choice of up to {} of these {} that can touch, all on one pixel, for one tick: {}.",
               most, variants_.size(), fmt::join(things, ", ")),
           fmt::format("Every way to share those that are flown, fired or owned among the {} seats, but for "
                       "renaming seats and sides.",
                       stage_.seats()),
           fmt::format(
               "Each of these explosions on that pixel, blamed on the last seat: {}. It goes off after "
               "the moves and hits, so those are reordered in the scene without it.",
               fmt::join(explosions, ", "))},
      .outside = {
          "More things, other places, speeds and timers, later ticks, keys, the ground, walls and limits.",
          "Weapons that no seat fired, other explosions, and two that are waiting at once.",
          "Orders of two groups at once, beyond one for each scene.",
          "Of a group with more items than --enumerate, the orders beyond those that show any four items in "
          "each of theirs. The totals count such groups."}};
  if (!other_kinds.empty()) {
    scope.outside.push_back(
        fmt::format("Other kinds of the same categories: {}.", fmt::join(other_kinds, ", ")));
  }
  return scope;
}

}  // namespace

Exhaustion exhaust(sim::Setup setup, int things) {
  const auto stage = sim::make_stage(std::move(setup));
  const auto space = std::make_shared<const SceneSpace>(stage, things);
  const auto firings = std::make_shared<const TriggerSpace>(stage, things);
  ExhaustScope scope = space->scope(things);
  firings->describe(scope);
  return {.source = {.stage = stage,
                     .play_run =
                         [space, firings](std::uint64_t run, const Visitor& visit) {
                           if (run < space->runs())
                             space->play_run(run, visit);
                           else
                             firings->play_run(run - space->runs(), visit);
                         },
                     .reorders =
                         [](const Scene& scene, sim::ChoicePoint point) {
                           return scene.world.explosions.empty() || point >= sim::ChoicePoint::Detonations;
                         }},
          .runs = space->runs() + firings->runs(),
          .scope = std::move(scope)};
}

}  // namespace sortie::fuzz
