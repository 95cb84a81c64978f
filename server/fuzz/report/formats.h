// A report for people, for scripts and for CI servers.
#pragma once

#include <string>
#include <string_view>

#include "fuzz/report/report.h"

namespace sortie::fuzz {

inline constexpr int kReportVersion = 1;

// Unless `in_full`, it explains one new finding for each cause, and lists the coverage only if there is none.
std::string to_text(const Report& report, bool in_full);

// One finding's paragraph of the above.
std::string to_text(const Finding& finding);

// A line for each reason why it does not pass.
std::string to_text(const SceneVerdict& scene);

// "cured by turning off live_links".
std::string cures_text(const Finding& finding);

// A case for each scene file if there are any, or else for each finding and each point of order.
std::string to_junit(const Report& report);

// On one line.
std::string to_json(const Report& report);

// Throws std::invalid_argument.
Report report_from_json(std::string_view json);

}  // namespace sortie::fuzz
