// Compares the readers with files from SDL Sopwith and Yocton, which are not ours to keep here. To run these,
// set SORTIE_SOP_DIR to a folder that has .sop missions and Yocton's own .yocton tests anywhere under it.
#include <cstdlib>

#include <gtest/gtest.h>

#include "flight.h"
#include "mission/syntax/yocton.h"
#include "samples.h"

namespace sortie::mission {
namespace {

class SopwithFiles : public testing::Test {
 protected:
  void SetUp() override {
    if (folder_ == nullptr) GTEST_SKIP() << "SORTIE_SOP_DIR is not set";
  }

  [[nodiscard]] std::vector<std::filesystem::path> files(std::string_view extension) const {
    std::vector<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_))
      if (entry.path().extension() == extension) paths.push_back(entry.path());
    EXPECT_FALSE(paths.empty()) << "no " << extension << " file under " << folder_;
    return paths;
  }

 private:
  const char* folder_ = std::getenv("SORTIE_SOP_DIR");
};

// What follows `marker` on each line that starts with it.
std::string marked_lines(const std::string& text, std::string_view marker) {
  std::string found;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    if (line.starts_with(marker)) found += line.substr(marker.size()) + '\n';
  return found;
}

TEST_F(SopwithFiles, TheParserAgreesWithYoctonsOwnTests) {
  for (const std::filesystem::path& path : files(".yocton")) {
    const std::string text = contents_of(path);
    std::string output;
    std::string error_line;
    try {
      YoctonReader reader("test", text);
      while (const auto property = reader.next()) {
        if (property->name == "output") output += property->value.value_or("") + '\n';
        reader.skip(*property);
      }
    } catch (const LoadError& error) {
      error_line = std::to_string(error.diagnostic().line) + '\n';
    }
    EXPECT_EQ(output, marked_lines(text, "//> ")) << path;
    EXPECT_EQ(error_line, marked_lines(text, "//| error_lineno: ")) << path;
  }
}

TEST_F(SopwithFiles, EveryMissionLoadsConvertsAndPlays) {
  for (const std::filesystem::path& path : files(".sop")) {
    const Loaded loaded = load(path.string());
    EXPECT_TRUE(loaded.warnings.empty()) << path;
    EXPECT_TRUE(survives_round_trip(loaded.mission)) << path;
    for (const sim::Ruleset ruleset : {sim::Ruleset::Classic, sim::Ruleset::Fair}) {
      Flight flight(loaded.mission, 2, ruleset);
      flight.hold(5, 0);
      EXPECT_EQ(flight.count(sim::EventType::Kill), 0) << path;
      flight.let_bots_fly(600);
      EXPECT_GT(flight.count(sim::EventType::Spawn), 0) << path << ": nobody fired";
    }
  }
}

}  // namespace
}  // namespace sortie::mission
