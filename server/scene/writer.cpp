// Writes a scene as the fewest keys from which the reader makes it again.
#include <algorithm>
#include <utility>

#include "mission/named.h"
#include "mission/write.h"
#include "scene/forms.h"
#include "scene/parts.h"
#include "scene/scene_file.h"

namespace sortie::scene {
namespace {

// The keys whose defaults follow from other keys, each after those that it follows from.
constexpr auto kDerivedKeys =
    sim::words("side", "blame", "source", "throttle", "vx", "vy", "picture", "left", "width", "height");
// An object starts with these, so that it can be told at a glance.
constexpr auto kLeadingKeys =
    sim::words("kind", "type", "id", "seat", "status", "x", "y", "vx", "vy", "angle", "speed");

// Starts from the keys that are `always` written, and adds one at a time until `read` gives the value.
template <typename T>
Json fewest_keys(const T& value, const Keys<T>& keys, const sim::World& start,
                 std::span<const std::string_view> always, auto read) {
  Json given = Json::object();
  std::vector<const Key<T>*> unwritten;
  for (const Key<T>& key : keys)
    if (mission::find_word(always, key.name))
      given.add(key.name, key.write(start, value));
    else
      unwritten.push_back(&key);
  std::ranges::sort(unwritten, {}, [](const Key<T>* key) {
    return std::pair(mission::find_word(kDerivedKeys, key->name), key);
  });

  mission::Draft draft({});
  draft.begin_file("scene");
  while (true) {
    const T so_far = read(Field{draft, given, "scene"});
    const auto next =
        std::ranges::find_if(unwritten, [&](const Key<T>* key) { return !key->same(so_far, value); });
    if (next == unwritten.end()) break;
    given.add((*next)->name, (*next)->write(start, value));
    unwritten.erase(next);
  }

  Json object = Json::object();
  for (const std::string_view key : kLeadingKeys)
    if (const Json* item = given.find(key)) object.items.push_back(*item);
  for (const Json& item : given.items)
    if (!mission::find_word(kLeadingKeys, item.key)) object.items.push_back(item);
  return object;
}

// For an object whose defaults do not depend on its other keys.
template <typename T>
Json changed_keys(const T& value, const T& usual, const Keys<T>& keys, const sim::World& start) {
  Json object = Json::object();
  for (const Key<T>& key : keys)
    if (!key.same(value, usual)) object.add(key.name, key.write(start, value));
  return object;
}

void add_unless_empty(Json& root, std::string_view key, Json value) {
  if (!value.items.empty()) root.add(key, std::move(value));
}

// In the order in which they were made, but the planes by seat.
std::vector<sim::Thing> things_of(const sim::World& world) {
  std::vector<sim::Thing> things = first_things(world, true);
  std::ranges::sort(things, {}, [](const sim::Thing& thing) {
    return thing.category == sim::Category::Plane ? static_cast<std::uint32_t>(thing.seat) : thing.rank;
  });
  return things;
}

// Empty for a plane that is as it starts.
Json plane_json(const fuzz::Scene& scene, const sim::Thing& plane, const sim::World& start) {
  const auto seat = static_cast<std::size_t>(plane.seat);
  const Entry entry{plane, scene.world.seats[seat],
                    seat < scene.inputs.size() ? scene.inputs[seat] : sim::Input{0}};
  const bool unmoved = plane.position() == start.plane_of(plane.seat).position();
  const auto always = sim::words("kind", "seat", "x", "y");
  Json object = fewest_keys(entry, plane_keys(), start, std::span(always).first(unmoved ? 2 : 4),
                            [&](const Field& given) { return read_entry(given, start, {}); });
  return object.items.size() > 2 ? object : Json();
}

Json things_json(const fuzz::Scene& scene, const sim::World& start) {
  Json list = Json::array();
  Counters counters;
  for (const sim::Thing& plane : first_things(start, false)) counters.pass(plane);
  for (const sim::Thing& thing : things_of(scene.world)) {
    Json object = thing.category == sim::Category::Plane
                      ? plane_json(scene, thing, start)
                      : fewest_keys(Entry{thing}, thing_keys(), start, sim::words("kind", "id", "x", "y"),
                                    [&](const Field& given) { return read_entry(given, start, counters); });
    if (!object.items.empty()) list.items.push_back(std::move(object));
    counters.pass(thing);
  }
  return list;
}

Json explosions_json(const sim::World& world, const sim::World& start) {
  Json list = Json::array();
  for (const sim::Explosion& explosion : world.explosions) {
    list.items.push_back(fewest_keys(explosion, explosion_keys(), start, sim::words("type", "x", "y"),
                                     [&](const Field& given) { return read_explosion(given, start); }));
  }
  return list;
}

// A built-in mission is named, with what was changed of its game and switches. Returns false for any other.
bool add_builtin_mission(const sim::Mission& mission, Json& root) {
  if (!mission::find_word(mission::builtin_names(), mission.name)) return false;
  sim::Mission builtin = mission::load_builtin(mission.name).mission;
  const sim::Game usual = std::exchange(builtin.game, mission.game);
  if (!std::exchange(builtin.switches, mission.switches).empty() || builtin != mission) return false;

  Json game = Json::object();
  sim::Game::fields([&](std::string_view key, auto member, sim::FieldInfo /*info*/) {
    if (mission.game.*member != usual.*member) game.add(key, mission::json_of(mission.game.*member));
  });
  Json switches = Json::object();
  for (const sim::SwitchSetting& setting : mission.switches)
    switches.add(name_of(setting.name), Json::boolean(setting.on));
  root.add("mission", Json::string(mission.name));
  add_unless_empty(root, "game", std::move(game));
  add_unless_empty(root, "switches", std::move(switches));
  return true;
}

// Empty if they are dealt out as usual.
Json berths_json(const sim::World& start) {
  const sim::Setup& setup = start.stage->setup;
  const std::vector<sim::Berth> usual =
      make_setup(setup.mission, setup.ruleset, start.stage->seats(), 0).berths;
  Json list = Json::array();
  for (std::size_t seat = 0; usual != setup.berths && seat < usual.size(); ++seat)
    list.items.push_back(changed_keys(setup.berths[seat], usual[seat], berth_keys(), start));
  return list;
}

}  // namespace

std::string to_json(const fuzz::Scene& scene, const std::string& description, const fuzz::Search& search) {
  const sim::World& world = scene.world;
  const sim::Setup& setup = world.stage->setup;
  const sim::World start = sim::make_world(world.stage);
  Json root = Json::object().add("version", Json::integer(kFormatVersion));
  root.add("description", Json::string(text::truncate(description, mission::kMaxStringBytes)));
  const bool builtin = add_builtin_mission(setup.mission, root);
  root.add("rules", mission::json_of(setup.ruleset));
  if (setup.seed != 0) root.add("seed", unsigned_json(setup.seed));
  root.add("seats", Json::integer(world.stage->seats()));
  add_unless_empty(root, "berths", berths_json(start));
  add_unless_empty(root, "things", things_json(scene, start));
  add_unless_empty(root, "explosions", explosions_json(world, start));
  add_unless_empty(root, "state",
                   changed_keys(world.state(), state_with(start, things_of(world)), state_keys(), start));
  add_unless_empty(root, "search", changed_keys(search, default_search(), search_keys(), start));
  if (!builtin) root.add("mission", mission::parse_json("mission", mission::to_json(setup.mission)));
  return print_json(root);
}

}  // namespace sortie::scene
