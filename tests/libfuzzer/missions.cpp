// The files that people write: missions in both formats, and scenes. One that loads must also play, and be
// read back the same once it is written.
#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

#include "mission/parse.h"
#include "mission/syntax/json.h"
#include "mission/write.h"
#include "mutate_text.h"
#include "scene/scene_file.h"
#include "sim/world/hash.h"
#include "target.h"
#include "text/text.h"

namespace sortie::libfuzzer {
namespace {

constexpr int kTicksAfterLoading = 4;

// Writing costs more than all the rest.
bool is_written_back(std::string_view input) { return input.size() % 16 == 0; }

// Empty if `load` refuses its file.
auto unless_refused(auto load) -> std::optional<decltype(load())> {
  try {
    return load();
  } catch (const mission::LoadError& error) {
    expect(text::is_printable(error.what()), "a refusal is safe to print");
    return std::nullopt;
  }
}

bool load_and_play(std::string_view extension, std::string_view input, mission::Reading reading) {
  const std::string name = std::string("upload").append(input.size() % 16 == 1 ? "" : extension);
  auto loaded =
      unless_refused([&] { return mission::load_texts({{name, std::string(input)}}, reading).mission; });
  if (!loaded) return false;
  if (is_written_back(input)) {
    expect(mission::load_texts({{"written.json", mission::to_json(*loaded)}}).mission == *loaded,
           "a mission reads back as it was written");
  }
  const sim::Ruleset ruleset = input.size() % 2 == 0 ? sim::Ruleset::Fair : sim::Ruleset::Classic;
  sim::World world = sim::make_world(sim::make_stage(sim::make_setup(std::move(*loaded), ruleset, 2, 0)));
  play_ticks(world, kTicksAfterLoading);
  return true;
}

bool run_json(std::string_view input) { return load_and_play(".json", input, mission::Reading::Match); }

bool run_sop(std::string_view input) {
  return load_and_play(".sop", input,
                       input.size() % 3 == 0 ? mission::Reading::Solo : mission::Reading::Match);
}

// A mission of its own for each key, element or definition that has a key which none before it had.
void add_parts(const std::string& text, std::set<std::string>& seen, Seeds& seeds) {
  using mission::Json;
  for (const Json& member : mission::parse_json("seed", text).items) {
    const auto add = [&](const Json& part, Json value) {
      bool is_new = seen.insert(member.key).second;
      for (const Json& item : part.items) is_new |= seen.insert(member.key + '/' + item.key).second;
      if (is_new) {
        seeds.push_back(
            print_json(Json::object().add("version", Json::integer(1)).add(member.key, std::move(value))));
      }
    };
    if (member.items.empty()) add(member, member);
    for (const Json& item : member.items) add(item, {.type = member.type, .items = {item}});
  }
}

Seeds json_seeds() {
  Seeds seeds = project_files("tests/libfuzzer/seeds/json");
  std::vector<std::string> missions = project_files("server/engine/mission/builtin/missions");
  std::ranges::copy(project_files("tests/golden", ".json"), std::back_inserter(missions));
  std::set<std::string> seen{"version"};
  for (const std::string& text : missions) {
    seeds.push_back(text);
    add_parts(text, seen, seeds);
  }
  return seeds;
}

Seeds sop_seeds() { return project_files("tests/libfuzzer/seeds/sop"); }

// A scene may name its mission by a path, and none must open a file. So it is in a folder that cannot be, and
// none of its strings starts with a slash, or with an escape that could be one.
bool run_scene(std::string_view input) {
  if (input.find("\"/") != std::string_view::npos || input.find("\"\\") != std::string_view::npos)
    return false;
  const auto parse = [](std::string text) {
    return scene::parse({"/dev/null/scene.json", std::move(text)}, {.ticks = kTicksAfterLoading}).scene;
  };
  auto loaded = unless_refused([&] { return parse(std::string(input)); });
  if (!loaded) return false;
  if (is_written_back(input)) {
    expect(sim::state_hash(parse(scene::to_json(*loaded, "")).world) == sim::state_hash(loaded->world),
           "a scene reads back as it was written");
  }
  play_ticks(loaded->world, kTicksAfterLoading);
  return true;
}

Seeds scene_seeds() {
  Seeds seeds = project_files("tests/libfuzzer/seeds/scene");
  for (const std::string& text : project_files("tests/scene/suite")) {
    fuzz::Scene later = scene::parse({"scene.json", text}).scene;
    play_ticks(later.world, 1);
    seeds.push_back(text);
    seeds.push_back(scene::to_json(later, ""));
  }
  return seeds;
}

}  // namespace

std::vector<Target> mission_targets() {
  return {{"json", run_json, mutate_json, json_seeds, mission_dictionary},
          {"sop", run_sop, mutate_sop, sop_seeds, sop_dictionary},
          {"scene", run_scene, mutate_json, scene_seeds, scene_dictionary}};
}

}  // namespace sortie::libfuzzer
