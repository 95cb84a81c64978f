#include "mission/sop/level.h"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "mission/sop/power_ups.h"

namespace sortie::mission {
namespace {

// Those after PowerUp are words of the format that place nothing.
enum class ObjectType { Plane, Target, Balloon, Ox, Flock, PowerUp, Ground };
constexpr auto kObjectTypes =
    sim::words("PLANE", "TARGET", "BALLOON", "OX", "FLOCK", "POWERUP", "GROUND", "BOMB", "SHOT", "EXPLOSION",
               "SMOKE", "BIRD", "MISSILE", "STARBURST");
constexpr auto kFactions = sim::words("NONE", "PLAYER1", "PLAYER2", "PLAYER3", "PLAYER4", "PLAYER5",
                                      "PLAYER6", "PLAYER7", "PLAYER8");
constexpr auto kObjectFields =
    sim::words("type", "x", "orient", "faction", "owner", "territory_l", "territory_r", "transform");

// The standard kinds, by `orient`.
constexpr auto kTargetKinds =
    sim::words("hangar", "factory", "oil-tank", "tank", "truck", "tanker", "flag", "tent", "bunker", "flak",
               "fort", "armoured-car", "fuel-wagon", "church", "barn", "windmill", "village", "munitions",
               "radio-tower", "water-tower");
constexpr auto kBalloonKinds = sim::words("balloon", "blimp");
constexpr auto kPowerUpKinds =
    sim::words("small-rounds", "small-bombs", "small-fuel", "large-rounds", "large-bombs", "large-fuel");

// Sopwith flies the planes of the factions up to this one, and no more than so many of them.
constexpr int kLastFlownFaction = 4;
constexpr int kMaxFlownPlanes = 16;

struct SopObject {
  ObjectType type = ObjectType::Ground;
  int x = 0;
  int orient = 0;
  int faction = 0;  // PLAYERn, or 0 for NONE
  int territory_left = 0;
  int territory_right = 0;
  sim::Transform transform = sim::Transform::None;
  // Of the block, and of the two fields that can be judged only later.
  int line = 0;
  int x_line = line;
  int orient_line = line;
};

int side_of_faction(int faction) { return faction == 0 ? sim::kNeutral : 2 - faction % 2; }

// In the solo game PLAYER3 is an enemy too.
int side_of_thing(int faction, Reading reading) {
  return reading == Reading::Solo && faction == 3 ? 2 : side_of_faction(faction);
}

sim::Transform read_transform(SopFile& file, const YoctonProperty& field) {
  const std::optional<int> number = parse_sop_integer(file.value(field));
  if (!number) return static_cast<sim::Transform>(file.word(field, names(sim::Transform{})));
  if (*number < 0 || std::cmp_greater_equal(*number, sim::kCountOf<sim::Transform>)) {
    file.draft().fail(field.line,
                      fmt::format("a transform is a word or a number from 0 to 7, not {}", *number));
  }
  return static_cast<sim::Transform>(*number);
}

// An edge far off the map acts the same wherever it is.
int read_territory_edge(const SopFile& file, const YoctonProperty& field) {
  return static_cast<int>(
      std::clamp<std::int64_t>(file.integer(field), sim::kTerritoryEdge.min, sim::kTerritoryEdge.max));
}

SopObject read_sop_object(SopFile& file, int line) {
  SopObject object{.line = line};
  while (const auto field = file.next_of(kObjectFields)) {
    if (field->name == "type") {
      object.type = static_cast<ObjectType>(file.word(*field, kObjectTypes));
    } else if (field->name == "x") {
      object.x = file.integer(*field);
      object.x_line = field->line;
    } else if (field->name == "orient") {
      object.orient = file.integer(*field);
      object.orient_line = field->line;
    } else if (field->name == "territory_l") {
      object.territory_left = read_territory_edge(file, *field);
    } else if (field->name == "territory_r") {
      object.territory_right = read_territory_edge(file, *field);
    } else if (field->name == "transform") {
      object.transform = read_transform(file, *field);
    } else {
      object.faction = static_cast<int>(file.word(*field, kFactions));
    }
  }
  return object;
}

void read_sop_ground(SopFile& file) {
  Draft& draft = file.draft();
  while (const auto column = file.next_of(sim::words("_"))) {
    const int height = file.integer(*column);
    if (height < 0 || height > sim::kMaxAltitude) {
      draft.fail(column->line,
                 fmt::format("a height must be from 0 to {}, not {}", sim::kMaxAltitude, height));
    }
    if (draft.mission.ground.size() == sim::kMaxWidth)
      draft.fail(column->line, fmt::format("the ground is wider than {} columns", sim::kMaxWidth));
    draft.mission.ground.push_back(height);
  }
}

void note_object(Draft& draft, const std::string& path, const SopObject& object) {
  draft.note(path, object.line);
  draft.note(path + "/x", object.x_line);
}

std::string kind_by_orient(const Draft& draft, const SopObject& object,
                           std::span<const std::string_view> kinds) {
  if (object.orient < 0 || std::cmp_greater_equal(object.orient, kinds.size())) {
    draft.fail(object.orient_line,
               fmt::format("the orient of a {} is its type, from 0 to {}, not {}",
                           kObjectTypes[static_cast<int>(object.type)], kinds.size() - 1, object.orient));
  }
  return std::string(kinds[object.orient]);
}

// Keeps only the fields that Sopwith uses for the type.
sim::Placement to_placement(const Draft& draft, const SopObject& object, Reading reading) {
  if (object.type == ObjectType::Flock) {
    return {.kind = "flock",
            .x = object.x,
            .territory_left = object.territory_left,
            .territory_right = object.territory_right};
  }
  if (object.type == ObjectType::Ox) return {.kind = "ox", .x = object.x, .transform = object.transform};
  if (object.type == ObjectType::PowerUp) {
    return {
        .kind = kind_by_orient(draft, object, kPowerUpKinds), .x = object.x, .transform = object.transform};
  }
  return {.kind = object.type == ObjectType::Target ? kind_by_orient(draft, object, kTargetKinds)
                                                    : kind_by_orient(draft, object, kBalloonKinds),
          .x = object.x,
          .side = side_of_thing(object.faction, reading),
          .transform = object.transform};
}

void place_object(Draft& draft, const SopObject& object, Reading reading, std::vector<SopObject>& planes) {
  std::vector<sim::Placement>& things = draft.mission.things;
  if (object.type == ObjectType::Plane) {
    if (planes.size() == sim::kMaxRunways)
      draft.fail(object.line, fmt::format("more than {} planes", sim::kMaxRunways));
    planes.push_back(object);
  } else if (object.type < ObjectType::Ground) {
    if (std::cmp_equal(things.size(), draft.mission.limits.things))
      draft.fail(object.line, fmt::format("more than {} objects", things.size()));
    note_object(draft, fmt::format("/things/{}", things.size()), object);
    things.push_back(to_placement(draft, object, reading));
  } else {
    draft.warn(object.line, fmt::format("an object of type {} places nothing",
                                        kObjectTypes[static_cast<int>(object.type)]));
  }
}

// Moves the faction's first plane, if it has one, to the front.
bool move_to_front(std::vector<SopObject>& planes, int faction) {
  const auto first = std::ranges::find(planes, faction, &SopObject::faction);
  if (first == planes.end()) return false;
  std::rotate(planes.begin(), first, first + 1);
  return true;
}

// Sopwith never flies PLAYER5 to PLAYER8, and its own map parks PLAYER6 beside PLAYER1, so their numbers say
// nothing of their sides. Each joins the nearer of the two pilots.
int side_of_plane(const SopObject& plane, const SopObject& first_pilot, const SopObject* second_pilot) {
  if (plane.faction == 0) return 2;
  if (plane.faction <= kLastFlownFaction || second_pilot == nullptr) return side_of_faction(plane.faction);
  const auto distance = [&](const SopObject& pilot) { return std::abs(std::int64_t{plane.x} - pilot.x); };
  return distance(first_pilot) <= distance(*second_pilot) ? 1 : 2;
}

// In the solo game the first plane of PLAYER1 faces all the others that Sopwith flies, in the file's order.
void add_runways(Draft& draft, std::vector<SopObject> planes, int level_line, Reading reading) {
  const bool solo = reading == Reading::Solo;
  if (solo) std::erase_if(planes, [](const SopObject& plane) { return plane.faction > kLastFlownFaction; });
  const bool has_second_pilot = !solo && move_to_front(planes, 2);
  if (!move_to_front(planes, 1)) draft.fail(level_line, "the level has no PLANE of faction PLAYER1");

  int flown = 0;
  for (const SopObject& plane : planes) {
    if (plane.faction <= kLastFlownFaction && ++flown > kMaxFlownPlanes) {
      draft.fail(plane.line,
                 fmt::format("more than {} planes of NONE and PLAYER1 to PLAYER4: give the rest to "
                             "PLAYER5 to PLAYER8",
                             kMaxFlownPlanes));
    }
    note_object(draft, fmt::format("/runways/{}", draft.mission.runways.size()), plane);
    draft.mission.runways.push_back(
        {.x = plane.x,
         .faces_left = plane.orient != 0,
         .side = solo && &plane != planes.data()
                     ? 2
                     : side_of_plane(plane, planes[0], has_second_pilot ? &planes[1] : nullptr),
         .territory_left = plane.territory_left,
         .territory_right = plane.territory_right});
  }
}

// They stand on level ground, as targets do.
void add_power_ups(Draft& draft) {
  constexpr int kWidth = 16;
  std::vector<int>& ground = draft.mission.ground;
  bool any = false;
  for (const sim::Placement& thing : draft.mission.things) {
    if (std::ranges::find(kPowerUpKinds, thing.kind) == kPowerUpKinds.end()) continue;
    any = true;
    if (thing.x < 0 || thing.x > std::ssize(ground) - kWidth)
      continue;  // The whole mission's check names it.
    const auto columns = std::span(ground).subspan(thing.x, kWidth);
    const auto [lowest, highest] = std::ranges::minmax(columns);
    std::ranges::fill(columns, (lowest + highest) / 2);
  }
  if (any) lay_power_up_rules(draft);
}

}  // namespace

void read_sop_level(SopFile& file, int line, Reading reading) {
  Draft& draft = file.draft();
  draft.begin_map(line);
  draft.mission.game.mode = sim::Mode::Teams;
  draft.mission.game.goal = sim::Goal::Targets;

  std::vector<SopObject> planes;
  while (const auto block = file.next_of(sim::words("ground", "object"))) {
    file.expect_block(*block);
    if (block->name == "ground")
      read_sop_ground(file);
    else
      place_object(draft, read_sop_object(file, block->line), reading, planes);
  }
  if (draft.mission.ground.empty()) draft.fail(line, "the level has no ground");
  add_runways(draft, std::move(planes), line, reading);
  add_power_ups(draft);
}

}  // namespace sortie::mission
