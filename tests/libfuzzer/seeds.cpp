#include "seeds.h"

#include <array>
#include <filesystem>
#include <set>
#include <utility>

#include "disk/whole_file.h"
#include "mission/parse.h"
#include "sim/mission/validate.h"
#include "sim/step.h"

namespace sortie::libfuzzer {
namespace {

constexpr std::string_view kSeedMissions = "tests/libfuzzer/seeds/json";

void drop_unneeded(const sim::Mission& mission, auto& part) {
  for (auto index = std::ssize(part) - 1; index >= 0; --index) {
    auto element = std::move(part[index]);
    part.erase(part.begin() + index);
    if (sim::find_fault(mission)) part.insert(part.begin() + index, std::move(element));
  }
}

}  // namespace

std::vector<std::string> project_files(std::string_view folder, std::string_view ending) {
  const std::filesystem::directory_iterator entries(std::filesystem::path(SORTIE_SOURCE_DIR) / folder);
  std::vector<std::string> contents;
  for (const auto& path : std::set<std::filesystem::path>(begin(entries), end(entries)))
    if (path.string().ends_with(ending)) contents.push_back(disk::read_file(path, 1));
  return contents;
}

sim::Mission airfield() {
  return mission::load_texts({{"airfield.json", project_files(kSeedMissions, "airfield.json").at(0)}})
      .mission;
}

sim::Mission stripped(sim::Mission mission) {
  for (int pass = 0; pass < 2; ++pass) {  // Kinds and explosions refer to each other.
    drop_unneeded(mission, mission.kinds);
    drop_unneeded(mission, mission.explosions);
  }
  drop_unneeded(mission, mission.sprites);
  for (sim::Sprite& sprite : mission.sprites) drop_unneeded(mission, sprite.frames);
  return mission;
}

std::vector<sim::World> seed_worlds() {
  std::vector<sim::World> worlds;
  for (const std::string& text : project_files(kSeedMissions)) {
    const sim::Mission mission = stripped(mission::load_texts({{"seed.json", text}}).mission);
    for (const sim::Ruleset ruleset : {sim::Ruleset::Fair, sim::Ruleset::Classic}) {
      sim::World world = sim::make_world(sim::make_stage(sim::make_setup(mission, ruleset, 2, 1)));
      worlds.push_back(world);
      do {
        play_ticks(world, 1);
      } while (world.explosions.empty() && world.tick < 20 && !world.over());
      worlds.push_back(world);
    }
  }
  return worlds;
}

void play_ticks(sim::World& world, int ticks) {
  const std::array<sim::Input, 2> inputs{sim::input::kThrottleUp | sim::input::kGun, sim::input::kBomb};
  sim::Scratch scratch;
  sim::Events events;
  for (; ticks > 0 && !world.over(); --ticks) sim::step(world, inputs, {}, scratch, events);
}

}  // namespace sortie::libfuzzer
