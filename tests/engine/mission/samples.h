// Shared by the mission tests: missions from a few lines of text.
#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "mission/load.h"
#include "mission/named.h"
#include "mission/write.h"
#include "refusal.h"

namespace sortie::mission {

inline MissionText json_file(const std::string& members) {
  return {"t.json", R"({"version": 1, )" + members + "}"};
}

inline sim::Mission from_json(const std::string& members) { return load_texts({json_file(members)}).mission; }

// A level 100 columns wide and 30 high, with a plane at column 0, all on the first line.
inline MissionText sop_level(const std::string& objects, const std::string& rest = "") {
  std::string ground;
  for (int column = 0; column < 100; ++column) ground += "_: 30 ";
  return {"t.sop",
          "level { ground { " + ground + "} object { type: PLANE faction: PLAYER1 } " + objects + "}" + rest};
}

inline std::string refusal_of(const MissionText& file) {
  return refusal([&] { load_texts({file}); });
}

inline std::vector<std::string> warnings_of(const std::vector<MissionText>& layers) {
  std::vector<std::string> lines;
  for (const Diagnostic& warning : load_texts(layers).warnings) lines.push_back(to_string(warning));
  return lines;
}

inline bool survives_round_trip(const sim::Mission& mission) {
  return load_texts({{"a.json", to_json(mission, Detail::Differences)}}).mission == mission &&
         load_texts({{"b.json", to_json(mission, Detail::Everything)}}).mission == mission;
}

inline std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace sortie::mission
