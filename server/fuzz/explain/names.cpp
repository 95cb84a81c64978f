#include "fuzz/explain/names.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

namespace sortie::fuzz {
namespace {

// The causes of traceable explosions count from here, in the tick before. No tick has so many events.
constexpr int kFirstTraceIndex = 1 << 28;

const std::string& type_name(const sim::World& before, int type) {
  return before.stage->explosions[type].name;
}

std::string name_by_source(const sim::World& before, int type, sim::ThingId thing, int kind,
                           sim::Pixel place) {
  return before.find(thing) != nullptr
             ? fmt::format("the {} of {}", type_name(before, type), name_of(before, thing, kind))
             : fmt::format("the {} at ({}, {})", type_name(before, type), place.x, place.y);
}

// An item does not say which explosion it is, so it is the nearest one like it that is not `taken`.
std::string name_of_detonation(const sim::World& before, const sim::Item& item, std::set<int>& taken) {
  const sim::Pixel centre{(item.area.left + item.area.right) / 2, (item.area.bottom + item.area.top) / 2};
  std::map<std::int64_t, int> by_distance;
  for (int index = 0; index < std::ssize(before.explosions); ++index) {
    const sim::Explosion& explosion = before.explosions[index];
    const sim::Pixel origin = pixel_of(explosion.origin());
    if (explosion.type == item.explosion && explosion.thing == item.thing && !taken.contains(index) &&
        item.area.overlaps({origin.x, origin.y, origin.x, origin.y})) {
      by_distance.emplace(sim::magnitude(origin.x - centre.x) + sim::magnitude(origin.y - centre.y), index);
    }
  }
  if (by_distance.empty()) return name_by_source(before, item.explosion, item.thing, item.kind, centre);
  taken.insert(by_distance.begin()->second);
  return name_of_explosion(before, by_distance.begin()->second);
}

// An item does not say which obstacle it is, but a thing's hit on the ground is listed before that on a wall.
std::string_view name_of_obstacle(const sim::World& before, std::span<const sim::Item> hits,
                                  const sim::Item& hit) {
  for (const sim::Item& other : hits)
    if (&other != &hit && other.thing == hit.thing && other.other_kind == sim::kNone)
      return &hit < &other ? "the ground" : "a wall";
  constexpr int kLongestMove = 64;
  const bool near_wall = std::ranges::any_of(before.stage->mission().walls, [&](const sim::Wall& wall) {
    return hit.area.grown(kLongestMove)
        .overlaps({std::min(wall.x1, wall.x2), std::min(wall.y1, wall.y2), std::max(wall.x1, wall.x2),
                   std::max(wall.y1, wall.y2)});
  });
  return near_wall ? "the ground or a wall" : "the ground";
}

std::string step_of(const sim::World& before, sim::ChoicePoint point, std::span<const sim::Item> items,
                    const sim::Item& item, std::set<int>& taken) {
  const std::string thing = name_of(before, item.thing, item.kind);
  const std::string other = name_of(before, item.other, item.other_kind);
  switch (point) {
    case sim::ChoicePoint::Moves:
      return thing + " moves";
    case sim::ChoicePoint::Contacts:
      return item.other_kind == sim::kNone
                 ? fmt::format("{} hits {}", thing, name_of_obstacle(before, items, item))
                 : other + " hits " + thing;
    case sim::ChoicePoint::Detonations:
      return name_of_detonation(before, item, taken) + " takes effect";
    case sim::ChoicePoint::Victims:
      if (item.explosion == sim::kNone) return other + " considers " + thing;
      return fmt::format("the {}{} visits {}", type_name(before, item.explosion),
                         before.find(item.other) != nullptr ? " of " + other : "", thing);
    case sim::ChoicePoint::Triggers:
      if (item.trigger == sim::kNone) return other + " reaches for " + thing;
      return fmt::format("the trigger \"{}\" fires{}", before.stage->objectives.triggers[item.trigger].name,
                         item.other_kind == sim::kNone ? "" : " for " + other);
  }
  return {};
}

}  // namespace

std::string seats_text(sim::SeatSet seats) {
  std::string text = seats.empty() ? "nobody" : seats.size() == 1 ? "seat " : "seats ";
  for (const char* comma = ""; const int seat : seats)
    text += std::exchange(comma, ", ") + std::to_string(seat);
  return text;
}

std::string name_of(const sim::World& before, sim::ThingId thing, int kind) {
  if (kind == sim::kNone) return "nothing";
  const sim::Thing* found = before.find(thing);
  if (found != nullptr && found->category == sim::Category::Plane)
    return fmt::format("seat {}'s plane", found->seat);
  const std::string& name = before.stage->kinds[kind].name;
  return found == nullptr ? "a new " + name : fmt::format("{} {}", name, thing.value);
}

std::string name_of_explosion(const sim::World& before, int index) {
  constexpr int kLetters = 26;
  const int type = before.explosions[index].type;
  if (std::ranges::count(before.explosions, type, &sim::Explosion::type) == 1)
    return "the " + type_name(before, type);
  const auto place =
      std::ranges::count(std::span(before.explosions).first(index), type, &sim::Explosion::type);
  return fmt::format("{} {}{}", type_name(before, type), static_cast<char>('A' + place % kLetters),
                     place < kLetters ? "" : std::to_string(place / kLetters + 1));
}

std::string name_of_explosion(const sim::World& before, const sim::Explosion& explosion) {
  const auto same = std::ranges::find_if(before.explosions, [&](const sim::Explosion& earlier) {
    return earlier.type == explosion.type && earlier.origin() == explosion.origin() &&
           earlier.thing == explosion.thing && earlier.blame == explosion.blame;
  });
  return same != before.explosions.end()
             ? name_of_explosion(before, static_cast<int>(same - before.explosions.begin()))
             : name_by_source(before, explosion.type, {}, sim::kNone, pixel_of(explosion.origin()));
}

Scene with_traceable_explosions(Scene scene) {
  int index = kFirstTraceIndex;
  for (sim::Explosion& explosion : scene.world.explosions) explosion.cause = {scene.world.tick - 1, index++};
  return scene;
}

std::string name_of_explosion_behind(const sim::World& before, const sim::Events& events, int index) {
  int type = sim::kNone;
  while (true) {
    if (type == sim::kNone) type = events[index].explosion;
    if (events.causes(index).size() != 1) break;
    const sim::EventId cause = events.causes(index).front();
    if (cause.index >= kFirstTraceIndex) return name_of_explosion(before, cause.index - kFirstTraceIndex);
    // Past its own start lies whatever set it off.
    if (cause.tick != events.tick() || events[index].type == sim::EventType::Explosion) break;
    index = cause.index;
  }
  return type == sim::kNone ? "fire" : "the " + type_name(before, type);
}

std::vector<std::string> steps_of(const sim::World& before, sim::ChoicePoint point,
                                  std::span<const sim::Item> items) {
  std::vector<std::string> steps;
  std::set<int> taken;
  for (const sim::Item& item : items) steps.push_back(step_of(before, point, items, item, taken));
  const std::multiset<std::string> all(steps.begin(), steps.end());
  std::map<std::string, int> seen;
  for (std::string& step : steps)
    if (const std::size_t alike = all.count(step); alike > 1)
      step += fmt::format(" ({} of {})", ++seen[step], alike);
  return steps;
}

}  // namespace sortie::fuzz
