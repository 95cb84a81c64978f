// The three suites of traces recorded from the original games. Each translates a case into a mission and a
// world, plays it with sim::step, and translates what comes back. None holds a rule of its own.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "sim/mission/mission.h"

namespace sortie::conformance {

using Lines = std::vector<std::string>;

// `folder` is where the case's mission path starts.
Lines run_sopwith(const nlohmann::json& test, const std::filesystem::path& folder);
Lines run_doom(const nlohmann::json& test);
Lines run_cosmo(const nlohmann::json& test);

// The standard definitions on flat ground at height 0, with one runway.
sim::Mission flat_mission(int width, int height);

sim::Frame solid_frame(int width, int height);

}  // namespace sortie::conformance
