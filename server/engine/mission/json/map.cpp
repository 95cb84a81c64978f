#include "mission/json/map.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "mission/json/mirror.h"
#include "text/text.h"

namespace sortie::mission {
namespace {

// The height `done` columns of `run` along the way from `from` to `to`, to the nearest pixel. A curve leaves
// and arrives level.
int height_between(int from, int to, std::int64_t done, std::int64_t run, bool curve) {
  const std::int64_t whole = curve ? run * run * run : run;
  const std::int64_t part = curve ? done * done * (3 * run - 2 * done) : done;
  return static_cast<int>((from * (whole - part) + to * part + whole / 2) / whole);
}

void extend_to_point(const Field& point, std::vector<int>& ground) {
  const std::vector<Json>& items = point.elements();
  if (items.size() < 2 || items.size() > 3)
    point.must_be(R"(made of heights, [x, height] and [x, height, "curve"])");
  const int last = static_cast<int>(ground.size()) - 1;
  const int x = Field{point.draft, items[0], "x", kColumnRange}.integer();
  const int height = Field{point.draft, items[1], "height", kHeightRange}.integer();
  const bool curve = items.size() == 3 && Field{point.draft, items[2], "join"}.word(kGroundJoins) == 1;
  if (x <= last) {
    point.draft.fail(
        point.json.line,
        fmt::format("the ground already reaches column {}, so the next point cannot be at {}", last, x));
  }
  const int from = ground.empty() ? height : ground.back();
  for (int column = last + 1; column <= x; ++column)
    ground.push_back(height_between(from, height, column - last, x - last, curve));
}

void read_ground(const Field& field, bool mirror) {
  std::vector<int>& ground = field.draft.mission.ground;
  for (const Json& item : field.elements()) {
    if (item.type == Json::Type::Array)
      extend_to_point(field.with(item), ground);
    else
      ground.push_back(field.with(item).integer());
    if (ground.size() * (mirror ? 2 : 1) > sim::kMaxWidth)
      field.draft.fail(item.line, fmt::format("the ground is wider than {} columns", sim::kMaxWidth));
  }
  if (mirror) {
    const std::vector<int> left_half = ground;
    ground.insert(ground.end(), left_half.rbegin(), left_half.rend());
  }
}

// The columns that say where an item is.
std::vector<int*> columns_of(sim::Runway& runway) { return {&runway.x}; }
std::vector<int*> columns_of(sim::Placement& thing) { return {&thing.x}; }
std::vector<int*> columns_of(sim::Wall& wall) { return {&wall.x1, &wall.x2}; }
std::vector<int*> columns_of(sim::Pool& pool) { return {&pool.left, &pool.right}; }
std::vector<int*> columns_of(sim::Zone& zone) { return {&zone.left, &zone.right}; }

struct Repetition {
  int count = 1;
  int spacing = 0;
  bool mirror = false;
};

Repetition read_repetition(const Field& entry, bool mirror) {
  Repetition repetition{.mirror = mirror};
  if (const auto field = entry.member("mirror")) repetition.mirror = field->boolean();
  if (const auto field = entry.member("repeat", kRepeatRange)) repetition.count = field->integer();
  if (const auto field = entry.member("spacing", kSpacingRange))
    repetition.spacing = field->integer();
  else if (repetition.count > 1)
    entry.draft.fail(entry.json.line, R"("repeat" needs "spacing": the columns from one copy to the next)");
  if (std::abs(std::int64_t{repetition.spacing}) * (repetition.count - 1) > sim::kMaxWidth) {
    entry.draft.fail(entry.json.line, fmt::format("{} copies {} columns apart do not fit on any map",
                                                  repetition.count, repetition.spacing));
  }
  return repetition;
}

template <Placed T>
void read_placed(const Field& list, std::vector<T>& items, std::size_t limit, bool mirror) {
  Draft& draft = list.draft;
  const Mirror glass(draft.mission);
  for (const Json& json : list.elements()) {
    const Field entry = list.with(json);
    T item;
    read_value(entry, item);
    if constexpr (std::same_as<T, sim::Zone>) item.name = text::lower_case(item.name);
    const Repetition repetition = read_repetition(entry, mirror);
    entry.note_lines(fmt::format("/{}/{}", list.key, items.size()));

    const auto add = [&](const T& copy) {
      if (items.size() >= limit) draft.fail(json.line, fmt::format("more than {} {}", limit, list.key));
      draft.note(fmt::format("/{}/{}", list.key, items.size()), json.line);
      items.push_back(copy);
    };
    T image = repetition.mirror ? glass.image_of(item) : item;
    for (int copy = 0; copy < repetition.count; ++copy) {
      add(item);
      if (repetition.mirror) add(image);
      for (int* x : columns_of(item)) *x += repetition.spacing;
      for (int* x : columns_of(image)) *x -= repetition.spacing;
    }
  }
}

}  // namespace

void read_map(const Field& mission) {
  sim::Mission& map = mission.draft.mission;
  const auto mirror_field = mission.member("mirror");
  const bool mirror = mirror_field && mirror_field->boolean();

  if (const auto ground = mission.member("ground", kHeightRange)) {
    mission.draft.begin_map(ground->json.line);
    read_ground(*ground, mirror);
  }
  if (const auto list = mission.member("pools")) read_placed(*list, map.pools, sim::kMaxPools, mirror);
  if (const auto list = mission.member("walls")) read_placed(*list, map.walls, sim::kMaxWalls, mirror);
  if (const auto list = mission.member("runways")) read_placed(*list, map.runways, sim::kMaxRunways, mirror);
  if (const auto list = mission.member("zones")) read_placed(*list, map.zones, sim::kMaxZones, mirror);
  if (const auto list = mission.member("things"))
    read_placed(*list, map.things, sim::ThingId::kSlots, mirror);
}

}  // namespace sortie::mission
