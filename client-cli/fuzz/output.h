// What `sortie fuzz` and `sortie fuzz merge` do with a report: judge it, save it and print it.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "command_line/command.h"
#include "fuzz/report/report.h"

namespace sortie::cli {

// Of a report, a known list or a finding's recording or scene.
inline constexpr std::size_t kMaxFuzzFileMebibytes = 64;

struct OutputSettings {
  std::filesystem::path out = "findings";
  bool no_save = false;
  bool json = false;
  bool full = false;
  std::optional<std::filesystem::path> junit;
  std::optional<std::filesystem::path> html;  // "-" stands for report.html in `out`
  std::optional<std::filesystem::path> known;
  std::optional<std::filesystem::path> write_known;  // "-" stands for `known`
  std::vector<std::string> required;
};

std::vector<command_line::Option> output_options(OutputSettings& settings);

// Whether a file is named as a report of this program is.
bool is_report_name(const std::filesystem::path& path);

class ReportOutput {
 public:
  // Refuses now, before the work is done, whatever would keep it from being written.
  ReportOutput(OutputSettings settings, const fuzz::CampaignInfo& campaign);

  // Empty if nothing is to be saved.
  [[nodiscard]] std::filesystem::path folder() const { return settings_.no_save ? "" : settings_.out; }

  [[nodiscard]] command_line::ExitCode write(fuzz::Report report) const;

 private:
  OutputSettings settings_;
  std::set<std::string> known_;
  std::string list_to_extend_;
};

}  // namespace sortie::cli
