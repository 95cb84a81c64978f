#include "client-cli/fuzz/output.h"

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include <fmt/core.h>

#include "client-cli/html/export.h"
#include "disk/whole_file.h"
#include "fuzz/report/formats.h"
#include "fuzz/report/known.h"
#include "recording/file.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

// Shards may share a folder.
std::string report_name(const fuzz::Report& report) {
  if (!report.is_partial()) return "report.json";
  return report.shards.size() == 1
             ? fmt::format("report-{}-of-{}.json", *report.shards.begin() + 1, report.shard_count)
             : "partial-report.json";
}

// A bare --html takes the next word for its file, and in `merge --html shards/*.json` that is a shard's
// report.
void expect_room_for_page(const std::filesystem::path& path) {
  std::error_code ignored;
  const bool is_page = text::lower_case(path.extension().string()).starts_with(".htm");
  if (!is_page && path.has_extension() && std::filesystem::is_regular_file(path, ignored)) {
    throw std::invalid_argument(
        fmt::format("--html would replace {}, which is not a page; name a .html file, or put --html last",
                    text::quote(path.string())));
  }
}

}  // namespace

bool is_report_name(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  return name == "report.json" || name == "partial-report.json" ||
         (name.starts_with("report-") && name.find("-of-") != std::string::npos);
}

std::vector<command_line::Option> output_options(OutputSettings& settings) {
  using command_line::flag;
  using command_line::option;
  return {
      option("--out", settings.out, "Where the report and each finding's recordings and scene go")
          .value_name("DIR"),
      flag("--no-save", settings.no_save, "Write nothing there"),
      flag("--json", settings.json, "Print the report as one line of JSON"),
      flag("--full", settings.full, "Explain every signature, known ones too, and list what was permuted"),
      option("--junit", settings.junit, "Also write the report as JUnit XML").value_name("FILE"),
      option("--html", settings.html,
             "Also write a page that plays each finding (bare: report.html in --out)")
          .value_name("FILE")
          .if_bare("-"),
      option("--known", settings.known, "Signatures, one a line, that do not fail the run")
          .value_name("FILE"),
      option("--write-known", settings.write_known,
             "Accept what is found: add it to this file, or to --known")
          .value_name("FILE")
          .if_bare("-"),
      option("--require", settings.required, "Fail unless this kind, explosion or KIND+KIND was permuted")
          .value_name("KIND")
          .comma_separated()};
}

ReportOutput::ReportOutput(OutputSettings settings, const fuzz::CampaignInfo& campaign)
    : settings_(std::move(settings)) {
  const fuzz::Coverage nothing(campaign.kinds.size(), campaign.explosions.size());
  for (const std::string& name : settings_.required) fuzz::reach_of(campaign, nothing, name);
  if (settings_.write_known == "-") {
    if (!settings_.known)
      throw std::invalid_argument("--write-known needs a file, its own or that of --known");
    settings_.write_known = settings_.known;
  }
  if (settings_.known && settings_.known != settings_.write_known) {
    known_ = fuzz::parse_known(disk::read_file(*settings_.known, kMaxFuzzFileMebibytes),
                               settings_.known->string());
  }
  if (settings_.write_known && std::filesystem::is_regular_file(*settings_.write_known)) {
    list_to_extend_ = disk::read_file(*settings_.write_known, kMaxFuzzFileMebibytes);
    fuzz::parse_known(list_to_extend_, settings_.write_known->string());
  }
  if (settings_.html && settings_.no_save)
    throw std::invalid_argument("--html plays the findings' recordings, so it cannot go with --no-save");
  if (settings_.html == "-") settings_.html = settings_.out / "report.html";
  if (settings_.html) expect_room_for_page(*settings_.html);
  const auto report = settings_.no_save ? std::nullopt : std::optional(settings_.out / "report.json");
  for (const auto& path : {report, settings_.junit, settings_.html, settings_.write_known}) {
    if (!path) continue;
    if (recording::is_recording(*path))
      throw std::invalid_argument(text::quote(path->string()) + " names a recording; name another file");
    disk::prepare_to_write(*path);
  }
}

command_line::ExitCode ReportOutput::write(fuzz::Report report) const {
  const auto is_listed = [&](const std::string& signature) {
    return settings_.write_known || known_.contains(signature);
  };
  for (fuzz::SceneVerdict& scene : report.scenes) std::erase_if(scene.findings, is_listed);
  for (fuzz::Finding& finding : report.findings) {
    const auto fails_by_it = [&](const fuzz::SceneVerdict& scene) {
      return std::ranges::count(scene.findings, finding.signature.text()) > 0;
    };
    const bool expected =
        !report.scenes.empty() && !report.stopped && std::ranges::none_of(report.scenes, fails_by_it);
    finding.known = expected || is_listed(finding.signature.text());
  }
  report.requirements.clear();
  for (const std::string& name : settings_.required) {
    report.requirements.push_back(
        {name, reach_of(report.campaign, report.stats.coverage, name) == fuzz::Reach::Permuted});
  }

  const std::string json = to_json(report) + '\n';
  std::cout << (settings_.json ? json : to_text(report, settings_.full));
  std::cout.flush();  // Any of the files below may be /dev/stdout.
  if (!settings_.no_save) disk::write_file(settings_.out / report_name(report), json);
  if (settings_.junit) disk::write_file(*settings_.junit, to_junit(report));
  if (settings_.html) disk::write_file(*settings_.html, web::export_findings(report));
  if (settings_.write_known) {
    disk::write_file(*settings_.write_known,
                     extend_known(list_to_extend_, settings_.write_known->string(), report));
  }
  return report.passes() ? command_line::ExitCode::Fine : command_line::ExitCode::Found;
}

}  // namespace sortie::cli
