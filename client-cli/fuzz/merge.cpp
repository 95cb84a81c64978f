#include "client-cli/fuzz/merge.h"

#include <iostream>
#include <memory>
#include <stdexcept>

#include <fmt/core.h>

#include "client-cli/fuzz/output.h"
#include "disk/whole_file.h"
#include "fuzz/report/formats.h"
#include "recording/recording.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

struct MergeSettings {
  std::vector<std::filesystem::path> reports;
  OutputSettings output;
};

// Calls `use(path, extension)` for each recording and scene.
void for_each_saved_file(fuzz::Report& report, auto use) {
  for (fuzz::Finding& finding : report.findings) {
    for (std::filesystem::path* file : {&finding.replay, &finding.other_replay, &finding.scene})
      if (!file->empty()) use(*file, file == &finding.scene ? ".json" : recording::kExtension);
  }
}

// A shard's folder may have been moved, so its files are looked for beside its report, and nowhere else.
fuzz::Report read_shard_report(const std::filesystem::path& path) {
  fuzz::Report report = fuzz::report_from_json(disk::read_file(path, kMaxFuzzFileMebibytes));
  for_each_saved_file(report, [&](std::filesystem::path& file, std::string_view extension) {
    if (file.extension() != extension) {
      throw std::invalid_argument(fmt::format("{} is not the name of a {}", text::quote(file.string()),
                                              extension == recording::kExtension ? "recording" : "scene"));
    }
    file = path.parent_path() / file.filename();
  });
  return report;
}

command_line::ExitCode merge_reports(const MergeSettings& settings) {
  std::optional<fuzz::Report> merged;
  for (const std::filesystem::path& path : settings.reports) {
    try {
      if (const fuzz::Report report = read_shard_report(path); merged)
        merge(*merged, report);
      else
        merged = report;
    } catch (const std::invalid_argument& fault) {
      throw std::invalid_argument(disk::about_file(path, fault.what()));
    }
  }
  if (merged->is_partial()) {
    std::cerr << fmt::format("warning: only {} of {} shards were given\n", merged->shards.size(),
                             merged->shard_count);
  }

  const ReportOutput output(settings.output, merged->campaign);
  if (!output.folder().empty()) {
    for_each_saved_file(*merged, [&](std::filesystem::path& file, std::string_view extension) {
      const std::string contents = disk::read_file(file, kMaxFuzzFileMebibytes);
      file = output.folder() / file.filename();
      // A scene that is there already is this one, perhaps with someone's edits.
      if (extension == recording::kExtension || !exists(file)) disk::write_file(file, contents);
    });
  }
  return output.write(std::move(*merged));
}

}  // namespace

command_line::Command fuzz_merge_command() {
  auto settings = std::make_shared<MergeSettings>();
  std::vector<command_line::Option> options = output_options(settings->output);
  options.insert(options.begin(), command_line::option("REPORT", settings->reports,
                                                       "The shards' reports, each beside its recordings")
                                      .required());
  return {.name = "merge",
          .summary = "Make one report of the reports of shards",
          .details = "With every shard, the result is the report that one run over all of them gives.",
          .examples = {"sortie fuzz merge shards/report-*-of-4.json --out findings --known known.txt"},
          .options = std::move(options),
          .run = [settings] { return merge_reports(*settings); }};
}

}  // namespace sortie::cli
