#include "fuzz/report/report.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "disk/whole_file.h"
#include "fuzz/explain/explain.h"
#include "recording/file.h"
#include "sim/world/hash.h"
#include "text/text.h"

namespace sortie::fuzz {
namespace {

template <typename Values>
std::vector<std::string> words_for(const Values& values) {
  std::vector<std::string> words;
  words.reserve(values.size());
  for (const auto& value : values) words.emplace_back(sim::name_of(value));
  return words;
}

std::string options_of(const Search& search) {
  const Search usual;
  std::string options = fmt::format("--seed {}", search.seed);
  options += search.points == usual.points
                 ? ""
                 : fmt::format(" --points {}", fmt::join(words_for(search.points), ","));
  options += search.enumerate == usual.enumerate ? "" : fmt::format(" --enumerate {}", search.enumerate);
  options += search.samples == usual.samples ? "" : fmt::format(" --samples {}", search.samples);
  return options + (search.prune ? "" : " --no-prune") + (search.cosmetic ? " --cosmetic" : "");
}

std::string as_shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("+-./_").find(letter) != std::string_view::npos;
  };
  if (std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

// The hash in the names keeps another scene with the same signature from taking this one's place.
void save_recordings(const Case& found, const std::filesystem::path& folder, Finding& finding) {
  std::string stem =
      fmt::format("{}-{:08x}", finding.signature.text(), sim::full_hash(found.scene.world) >> 32);
  std::ranges::replace(stem, '/', '-');
  const auto save = [&](const char* order, const Scene& scene, const sim::Schedule& schedule) {
    const std::filesystem::path path = folder / fmt::format("{}.{}{}", stem, order, recording::kExtension);
    disk::replace_file(path, [&](const std::filesystem::path& draft) {
      recording::record(
          recording::new_file(draft), scene.world, {&scene.inputs, 1}, schedule, {},
          {.properties = {{"signature", finding.signature.text()}, {"explanation", finding.explanation}}});
    });
    return path;
  };
  finding.replay = save("natural", found.scene, {});
  if (found.witness.twin)
    finding.other_replay = save("twin", *found.witness.twin, {});
  else if (!found.witness.schedule.empty())
    finding.other_replay = save("swapped", found.scene, found.witness.schedule);
}

void merge_finding(std::vector<Finding>& findings, const Finding& more) {
  const auto text_of = [](const Finding& finding) { return finding.signature.text(); };
  const auto place = std::ranges::lower_bound(findings, text_of(more), {}, text_of);
  if (place == findings.end() || place->signature != more.signature) {
    findings.insert(place, more);
    return;
  }
  const std::uint64_t count = place->count + more.count;
  if (more.occurrence < place->occurrence) *place = more;
  place->count = count;
}

// An exact match comes first, since two names may differ only in their case.
std::optional<std::size_t> place_of_name(const std::vector<std::string>& names, std::string_view name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    found = std::ranges::find_if(
        names, [&](const std::string& each) { return text::equal_ignoring_case(each, name); });
  }
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

}  // namespace

CampaignInfo describe(std::string source, const sim::World& start, std::int64_t ticks, Search search) {
  const sim::Stage& stage = *start.stage;
  CampaignInfo campaign{.source = std::move(source),
                        .mission = stage.mission().name,
                        .rules = std::string(sim::rules_name(stage.setup)),
                        .seats = stage.seats(),
                        .ticks = ticks,
                        .start = fmt::format("{:016x}", sim::full_hash(start)),
                        .search = std::move(search)};
  for (std::size_t index = 0; index < sim::kCountOf<sim::Switch>; ++index)
    if (const auto which = static_cast<sim::Switch>(index); stage.on(which))
      campaign.switches.emplace_back(sim::name_of(which));
  std::ranges::transform(stage.kinds, std::back_inserter(campaign.kinds), &sim::Kind::name);
  std::ranges::transform(stage.explosions, std::back_inserter(campaign.explosions),
                         &sim::ExplosionType::name);
  return campaign;
}

std::string Finding::command() const {
  return replay.empty() ? ""
                        : fmt::format("sortie fuzz --replay {} {} --no-save", as_shell_word(replay.string()),
                                      search_options);
}

bool Report::passes() const {
  return std::ranges::all_of(scenes, &SceneVerdict::passes) &&
         std::ranges::all_of(findings, &Finding::known) &&
         std::ranges::all_of(requirements, &Requirement::met);
}

Report make_report(CampaignInfo campaign, Shard shard, const Results& results,
                   const std::filesystem::path& folder) {
  Report report{.campaign = std::move(campaign),
                .shard_count = shard.count,
                .shards = {shard.index},
                .runs = results.runs,
                .stopped = results.stopped,
                .stats = results.stats};
  for (const Case& found : results.cases) {
    Finding finding{.signature = found.witness.signature,
                    .explanation = explain(found.scene, found.witness),
                    .things = population(found.scene.world),
                    .swaps = found.witness.swaps,
                    .count = found.count,
                    .occurrence = found.occurrence,
                    .search_options = options_of(found.search),
                    .sides = sides_of(found.scene, found.witness)};
    std::ranges::transform(found.cures, std::back_inserter(finding.cures), words_for<Cure>);
    if (!folder.empty()) save_recordings(found, folder, finding);
    report.findings.push_back(std::move(finding));
  }
  return report;
}

void merge(Report& report, const Report& more) {
  if (report.campaign != more.campaign) {
    throw std::invalid_argument(
        "it is of another campaign: the mission, the rules, the seed or an option differs");
  }
  if (!report.is_partial())
    throw std::invalid_argument("the reports before it cover the whole campaign already");
  if (report.shard_count != more.shard_count) {
    throw std::invalid_argument(
        fmt::format("it is of {} shards, not {}", more.shard_count, report.shard_count));
  }
  for (const int shard : more.shards)
    if (!report.shards.insert(shard).second)
      throw std::invalid_argument(fmt::format("shard {}/{} is given twice", shard + 1, report.shard_count));
  if (!report.is_partial()) {
    report.shard_count = 1;
    report.shards = {0};
  }
  report.runs += more.runs;
  report.stopped |= more.stopped;
  report.stats.add(more.stats);
  for (const Finding& finding : more.findings) merge_finding(report.findings, finding);
}

Reach reach_of(const CampaignInfo& campaign, const Coverage& coverage, const std::string& name) {
  if (const auto kind = place_of_name(campaign.kinds, name)) return coverage.kinds[*kind];
  if (const auto explosion = place_of_name(campaign.explosions, name)) return coverage.explosions[*explosion];
  const std::size_t plus = name.find('+');
  const auto kind_named = [&](const std::string& part) {
    const auto kind = place_of_name(campaign.kinds, part);
    if (!kind) {
      std::vector<std::string> names = campaign.kinds;
      names.insert(names.end(), campaign.explosions.begin(), campaign.explosions.end());
      throw std::invalid_argument(
          fmt::format("the mission has no {} {}{}", part == name ? "kind or explosion" : "kind",
                      text::quote(part), text::did_you_mean(part, part == name ? names : campaign.kinds)));
    }
    return *kind;
  };
  const std::size_t first = kind_named(name.substr(0, plus));
  return coverage.pairs[Coverage::pair_index(first, kind_named(name.substr(plus + 1)))];
}

}  // namespace sortie::fuzz
