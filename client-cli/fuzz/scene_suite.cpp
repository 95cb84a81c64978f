#include "client-cli/fuzz/scene_suite.h"

#include <algorithm>
#include <iostream>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>

#include "client-cli/fuzz/output.h"
#include "disk/error.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

// Every .json file is taken for a scene, but for reports and the missions that scenes name.
std::vector<std::filesystem::path> scenes_in(const std::filesystem::path& folder,
                                             const std::filesystem::path& out) {
  std::vector<std::filesystem::path> files;
  std::set<std::filesystem::path> missions;
  std::error_code absent;
  for (auto entry = std::filesystem::recursive_directory_iterator(folder); entry != end(entry); ++entry) {
    const std::filesystem::path& path = entry->path();
    if (path.filename().string().starts_with('.') || equivalent(path, out, absent)) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() && text::lower_case(path.extension().string()) == ".json" &&
               !is_report_name(path) && !path.string().ends_with(".schema.json")) {
      files.push_back(path);
      for (const std::filesystem::path& mission : scene::missions_named_by(path))
        missions.insert(weakly_canonical(mission, absent));
    }
  }
  std::erase_if(files, [&](const std::filesystem::path& path) { return missions.contains(canonical(path)); });
  if (files.empty())
    throw std::invalid_argument(disk::about_file(folder, "there is no scene in this folder"));
  std::ranges::sort(files);
  return files;
}

fuzz::SceneVerdict verdict_of(const std::filesystem::path& path, const scene::SceneFile& file,
                              const fuzz::Results& results) {
  fuzz::SceneVerdict verdict{.file = path.string()};
  std::set<std::string> missing(file.expected_findings.begin(), file.expected_findings.end());
  for (const fuzz::Case& found : results.cases)
    if (missing.erase(found.witness.signature.text()) == 0)
      verdict.findings.push_back(found.witness.signature.text());
  for (const mission::Diagnostic& unmet : file.unmet) verdict.unmet.push_back(to_string(unmet));
  for (const std::string& signature : missing) {
    verdict.unmet.push_back(
        disk::about_file(path, "expected the finding " + text::quote(signature) + ", and it is not there"));
  }
  return verdict;
}

}  // namespace

SceneSuite::SceneSuite(const std::vector<std::filesystem::path>& paths, const std::filesystem::path& out,
                       const scene::Overrides& overrides,
                       const std::function<fuzz::Search(fuzz::Search)>& adjust) {
  for (const std::filesystem::path& given : paths) {
    for (const std::filesystem::path& path :
         is_directory(given) ? scenes_in(given, out) : std::vector{given}) {
      scene::SceneFile file = scene::load(path, overrides);
      for (const mission::Diagnostic& warning : file.warnings)
        std::cerr << "warning: " << to_string(warning) << '\n';
      file.search = adjust(file.search);
      const fuzz::CampaignInfo own = fuzz::describe("scene", file.scene.world, file.ticks, file.search);
      if (files_.empty()) campaign_ = own;
      if (own.mission != campaign_.mission) campaign_.mission = "several missions";
      if (own.rules != campaign_.rules) campaign_.rules = "several rulesets";
      if (own.kinds != campaign_.kinds || own.explosions != campaign_.explosions)
        campaign_.kinds = campaign_.explosions = {};
      files_.emplace_back(path, std::move(file));
    }
  }
}

fuzz::Results SceneSuite::run(int jobs, const std::function<bool(const fuzz::Progress&)>& keep_going,
                              std::vector<fuzz::SceneVerdict>& verdicts) const {
  fuzz::Results all;
  all.stats.coverage = fuzz::Coverage(campaign_.kinds.size(), campaign_.explosions.size());
  std::map<std::string, fuzz::Case> cases;
  const auto goes_on = [&](const fuzz::Progress& own) {
    return keep_going(
        {all.runs, all.stats.schedules() + own.schedules, std::max(cases.size(), own.signatures)});
  };
  for (const auto& [path, file] : files_) {
    all.stopped = all.stopped || !goes_on({});
    if (all.stopped) break;
    const std::vector inputs(file.ticks, recording::TickInputs{.inputs = file.scene.inputs});
    fuzz::Results results = fuzz::run_campaign({.source = fuzz::recorded_match(file.scene.world, inputs, 1),
                                                .search = file.search,
                                                .runs = 1,
                                                .jobs = jobs},
                                               goes_on);
    if (!results.stopped) verdicts.push_back(verdict_of(path, file, results));
    for (fuzz::Case& found : results.cases) {
      found.occurrence.run = all.runs;
      fuzz::Case& kept = cases[found.witness.signature.text()];
      const std::uint64_t count = kept.count + found.count;
      if (kept.count == 0 || found.occurrence < kept.occurrence) kept = std::move(found);
      kept.count = count;
    }
    if (campaign_.kinds.empty()) results.stats.coverage = all.stats.coverage;
    all.stats.add(results.stats);
    all.runs += results.runs;
    all.stopped = results.stopped;
  }
  for (auto& [signature, found] : cases) all.cases.push_back(std::move(found));
  return all;
}

}  // namespace sortie::cli
