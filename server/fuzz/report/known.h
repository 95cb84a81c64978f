// The list of findings that a project has accepted: one signature a line, and comments from "#" on.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "fuzz/report/report.h"

namespace sortie::fuzz {

// Throws std::invalid_argument, starting "NAME:LINE:", at a line that is no signature.
std::set<std::string> parse_known(std::string_view contents, std::string_view name);

// The list as it was, comments and all, and after it the report's findings that it lacks.
std::string extend_known(std::string contents, std::string_view name, const Report& report);

}  // namespace sortie::fuzz
