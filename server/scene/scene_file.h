// A scene as a JSON file that people read and write: docs/scenes.md has the format.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/order/explorer.h"
#include "mission/parse.h"

namespace sortie::scene {

inline constexpr int kFormatVersion = 1;
inline constexpr int kMaxTicks = 10'000;

// A scene is small, so unless it says otherwise every order is tried of any group that can be enumerated.
inline fuzz::Search default_search() { return {.enumerate = fuzz::kLargestEnumerable}; }

struct SceneFile {
  fuzz::Scene scene;
  int ticks = 1;  // to play, with the keys held down
  fuzz::Search search = default_search();
  std::vector<std::string> expected_findings;  // signatures
  // One for each thing that it expects of the natural order, and that does not come about.
  std::vector<mission::Diagnostic> unmet;
  std::vector<mission::Diagnostic> warnings;  // about its mission
};

// What is given here replaces what the file says.
struct Overrides {
  std::optional<sim::Ruleset> ruleset;
  std::vector<sim::SwitchSetting> switches;
  std::optional<int> ticks;
};

// A mission that it names by a path is looked for beside `file.name`. Both throw mission::LoadError, and
// `load` disk::FileError too.
SceneFile parse(const mission::MissionText& file, const Overrides& overrides = {});
SceneFile load(const std::filesystem::path& path, const Overrides& overrides = {});

// The mission files that a scene names, if it is one.
std::vector<std::filesystem::path> missions_named_by(const std::filesystem::path& path);

// Parsing the text gives a world with the same hash, and the same keys. It needs no other file.
std::string to_json(const fuzz::Scene& scene, const std::string& description,
                    const fuzz::Search& search = default_search());

// A JSON Schema, draft 2020-12.
std::string json_schema();

}  // namespace sortie::scene
