#include "mission/ignored_keys.h"

#include <algorithm>
#include <initializer_list>
#include <type_traits>
#include <vector>

#include <fmt/format.h>

#include "mission/error_path.h"
#include "mission/named.h"
#include "mission/parse.h"
#include "sim/mission/sides_in_play.h"
#include "sim/mission/stage.h"

namespace sortie::mission {
namespace {

using Reason = std::optional<std::string>;

template <typename T>
bool is_among(T value, std::initializer_list<std::type_identity_t<T>> values) {
  return std::ranges::find(values, value) != values.end();
}

Reason unless(bool has_effect, std::string_view when) {
  return has_effect ? std::nullopt : Reason(fmt::format("it has no effect {}", when));
}

bool category_reads(sim::Category category, std::string_view key) {
  using enum sim::Category;
  if (is_among(key, {"frames", "frame_ticks", "immune_frame", "mass", "floats", "solid", "fuse", "sidestep_x",
                     "sidestep_y", "range", "pickup", "takers", "return_delay"})) {
    return category == Prop;
  }
  if (is_among(key, {"health", "radius", "shootable", "blast_immune", "blast_percent", "flammable"}))
    return sim::in_blockmap(category);
  if (is_among(key, {"wreck_sprite", "wreck_frame"})) return sim::needs_wreck(category) || category == Prop;
  if (is_among(key, {"weapon", "fire_period"})) return is_among(category, {Target, Balloon, Prop});
  if (is_among(key, {"gun", "bomb", "missile", "flare"})) return category == Plane;
  if (is_among(key, {"launch_speed", "gravity", "count", "delay"})) return sim::is_weapon(category);
  if (key == "life") return sim::is_weapon(category) && category != Bomb;
  if (key == "damage") return is_among(category, {Plane, Shot, Bomb, Missile, Rocket});
  if (key == "speed") return is_among(category, {Prop, Rocket});
  if (key == "points") return sim::in_blockmap(category) || category == Bird;
  if (key == "popup") return is_among(category, {Target, Balloon, Ox, Prop, Bird});
  return key != "bonus" || is_among(category, {Target, Balloon, Ox, Prop});
}

std::string_view key_to_use(sim::Category category, std::string_view key) {
  if (key == "speed" && sim::is_weapon(category)) return R"(; use "launch_speed")";
  if (key == "weapon" && category == sim::Category::Plane) return R"(; use "gun" or "missile")";
  if (key == "fire_period" && category == sim::Category::Plane) return R"(; give its weapon a "delay")";
  return "";
}

// `mission convert --everything` spells out the standard kinds, with all that they inherit.
bool is_as_standard(const sim::Kind& kind, std::string_view key) {
  const sim::Kind* standard = find_named(standard_definitions().kinds, kind.name);
  bool same = standard != nullptr && standard->category == kind.category;
  sim::Kind::fields([&](std::string_view name, auto member, sim::FieldInfo /*info*/) {
    same = same && (name != key || kind.*member == standard->*member);
  });
  return same;
}

Reason ignored_in_kind(const sim::Kind& kind, std::string_view key) {
  if (is_as_standard(kind, key)) return std::nullopt;
  if (!category_reads(kind.category, key)) {
    return fmt::format("it has no effect in the category {}{}", sim::name_of(kind.category),
                       key_to_use(kind.category, key));
  }
  if (key == "takers") return unless(kind.pickup != sim::Pickup::None, R"(without "pickup")");
  if (key == "return_delay")
    return unless(kind.pickup == sim::Pickup::Carry, R"(unless "pickup" is "carry")");
  if (key == "weapon") return unless(kind.weapon.empty() || kind.fire_period > 0, R"(without "fire_period")");
  if (key == "fire_period")
    return unless(kind.fire_period == 0 || !kind.weapon.empty(), R"(without "weapon")");
  if (key == "range") return unless(!kind.weapon.empty(), R"(without "weapon")");
  if (key == "wreck_frame")
    return unless(kind.wreck_frame == 0 || !kind.wreck_sprite.empty(), R"(without "wreck_sprite")");
  return unless(key != "immune_frame" || kind.immune_frame < kind.frames, R"(beyond "frames")");
}

Reason ignored_in_cascade(const sim::CascadeOptions& cascade, std::string_view key) {
  const bool grammar = cascade.layout == sim::Layout::LSystem;
  const bool unread =
      grammar ? is_among(key, {"children", "falloff"}) : is_among(key, {"axiom", "rules", "angle"});
  return unless(!unread, fmt::format("in the layout {}", sim::name_of(cascade.layout)));
}

bool is_named_by_a_trigger(const sim::Mission& mission, const sim::Placement& thing) {
  return std::ranges::any_of(mission.triggers, [&](const sim::Trigger& trigger) {
    const bool by_kind = trigger.kind == thing.kind && trigger.group.empty();
    return by_kind || trigger.group == thing.group || trigger.carrying == thing.group ||
           std::ranges::count(trigger.then, thing.group, &sim::Action::group) > 0;
  });
}

Reason ignored_in_placement(const sim::Mission& mission, const sim::Placement& thing, std::string_view key) {
  if (key == "group") {
    return unless(thing.group.empty() || is_named_by_a_trigger(mission, thing),
                  R"(to have a "group" that no trigger names)");
  }
  const bool territory = key.starts_with("territory_");
  if (!territory && key != "lift" && key != "alert") return std::nullopt;
  const sim::Category category = find_named(mission.kinds, thing.kind)->category;
  if (category == sim::Category::Prop || (territory && category == sim::Category::Flock)) return std::nullopt;
  return fmt::format("\"{}\" has no effect in the category {}", key, sim::name_of(category));
}

bool condition_reads(const sim::Trigger& trigger, std::string_view key) {
  using enum sim::Condition;
  if (key == "ticks") return is_among(trigger.on, {Time, Hold});
  if (key == "every") return trigger.on == Time;
  if (key == "zone") return is_among(trigger.on, {Enter, Hold});
  if (key == "group" || key == "kind") return !is_among(trigger.on, {Time, Hold, Count});
  return key != "carrying" || trigger.on == Enter;
}

Reason ignored_in_trigger(const sim::Trigger& trigger, std::string_view key) {
  if (key == "value") return unless(!trigger.counter.empty(), R"(without "counter")");
  if (key == "carrying" && !trigger.group.empty()) return unless(false, R"(with "group": only planes carry)");
  return unless(condition_reads(trigger, key), fmt::format("on \"{}\"", sim::name_of(trigger.on)));
}

bool verb_reads(const sim::Action& action, std::string_view key) {
  using enum sim::Verb;
  if (key == "amount") return is_among(action.verb, {Score, Count, Refit});
  if (key == "counter") return action.verb == Count;
  if (key == "store") return action.verb == Refit;
  if (key == "text") return action.verb == Message;
  if (key == "group") return sim::works_on_things(action.verb);
  return key != "side" || !sim::works_on_things(action.verb) || !action.group.empty();
}

Reason ignored_in_action(const sim::Trigger& trigger, const sim::Action& action, std::string_view key) {
  using enum sim::Condition;
  if (key != "do")
    return unless(verb_reads(action, key), fmt::format("in this \"{}\"", sim::name_of(action.verb)));
  if (action.verb == sim::Verb::Score) return unless(action.amount != 0, R"(to score without an "amount")");
  if (!sim::works_on_things(action.verb) || !action.group.empty()) return std::nullopt;
  // Only a thing that is gone can be spawned, and only one that is there can have anything else done to it.
  const bool has_subject = action.verb == sim::Verb::Spawn ? !is_among(trigger.on, {Time, Hold, Clear, Count})
                                                           : is_among(trigger.on, {Enter, Collect, Drop});
  return unless(has_subject, fmt::format(R"(to {} on "{}" without a "group")", sim::name_of(action.verb),
                                         sim::name_of(trigger.on)));
}

Reason ignored_zone(const sim::Mission& mission, const sim::Zone& zone) {
  return unless(std::ranges::count(mission.triggers, zone.name, &sim::Trigger::zone) > 0,
                "since no trigger watches it");
}

Reason ignored_counter(const sim::Mission& mission, const sim::Counter& counter) {
  const auto uses = [&](const sim::Trigger& trigger) {
    return trigger.counter == counter.name ||
           std::ranges::count(trigger.then, counter.name, &sim::Action::counter) > 0;
  };
  return unless(std::ranges::any_of(mission.triggers, uses), "since no trigger uses it");
}

Reason ignored_side(const sim::Mission& mission, const sim::Side& side) {
  const std::vector<int> in_play = sim::sides_in_play(mission);
  return unless(std::ranges::count(in_play, side.side) > 0, "since that side has no runway");
}

}  // namespace

std::optional<std::string> why_ignored(const sim::Mission& mission, std::string_view path) {
  if (path == "/game/crew") {
    return unless(mission.game.mode == sim::Mode::Cooperative,
                  R"(to give a "crew" unless the mode is cooperative)");
  }
  const std::vector<std::string_view> steps = segments_of(path);
  if (steps.size() < 3) return std::nullopt;
  const auto entry = [&](const auto& list, std::size_t step) -> const auto& {
    return list.at(std::stoul(std::string(steps[step])));
  };
  const std::string_view list = steps[0];
  const std::string_view key = steps.back();
  if (list == "triggers" && steps.size() == 5)
    return ignored_in_action(entry(mission.triggers, 1), entry(entry(mission.triggers, 1).then, 3), key);
  if (list == "explosions" && steps.size() == 4 && steps[2] == "cascade")
    return ignored_in_cascade(entry(mission.explosions, 1).cascade, key);
  if (steps.size() != 3) return std::nullopt;
  if (list == "kinds") return ignored_in_kind(entry(mission.kinds, 1), key);
  if (list == "things") return ignored_in_placement(mission, entry(mission.things, 1), key);
  if (list == "triggers") return ignored_in_trigger(entry(mission.triggers, 1), key);
  if (list == "zones" && key == "name") return ignored_zone(mission, entry(mission.zones, 1));
  if (list == "counters" && key == "name") return ignored_counter(mission, entry(mission.counters, 1));
  if (list == "sides" && key == "side") return ignored_side(mission, entry(mission.sides, 1));
  return std::nullopt;
}

}  // namespace sortie::mission
