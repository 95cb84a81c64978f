#include <algorithm>
#include <map>
#include <stdexcept>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fuzz/report/formats.h"
#include "sim/mission/validate.h"
#include "text/text.h"

namespace sortie::fuzz {

// NOLINTBEGIN(readability-identifier-naming): the library names what these declare.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Label, name, thing, x, y, differs, blame)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Side, title, order, outcome, labels)
// NOLINTEND(readability-identifier-naming)

namespace {

using Json = nlohmann::ordered_json;
using Names = std::vector<std::string>;

constexpr int kDeepestNesting = 16;

// Each function below lists the members of one object once, for a Writer and a Reader alike.
struct Writer {
  Json& json;

  void operator()(const char* key, const auto& value) const { json[key] = value; }
  void operator()(const char* key, const std::filesystem::path& path) const {
    json[key] = path.empty() ? Json() : Json(path.string());
  }
  void operator()(const char* key, const std::vector<Side>& sides) const {
    json[key] = nlohmann::json(sides);
  }
  void added(const char* key, const auto& value) const { (*this)(key, value); }
};

struct Reader {
  const Json& json;

  void operator()(const char* key, auto& value) const { json.at(key).get_to(value); }
  void operator()(const char* key, std::filesystem::path& path) const {
    path = json.at(key).is_null() ? "" : json.at(key).get<std::string>();
  }
  void operator()(const char* key, std::vector<Side>& sides) const {
    nlohmann::json(json.at(key)).get_to(sides);
  }
  // For a member that earlier reports of this version lack.
  void added(const char* key, auto& value) const {
    if (json.contains(key)) (*this)(key, value);
  }
};

void campaign_members(auto& campaign, const auto& member) {
  member("source", campaign.source);
  member("mission", campaign.mission);
  member("rules", campaign.rules);
  member("switches", campaign.switches);
  member("seats", campaign.seats);
  member("ticks", campaign.ticks);
  member("start", campaign.start);
  member("seed", campaign.search.seed);
  member("prune", campaign.search.prune);
  member("enumerate", campaign.search.enumerate);
  member("samples", campaign.search.samples);
  member("cosmetic", campaign.search.cosmetic);
  member("kinds", campaign.kinds);
  member("explosions", campaign.explosions);
}

void stats_members(auto& stats, const auto& member) {
  member("ticks", stats.ticks);
  for (std::size_t point = 0; point < stats.single.size(); ++point) {
    const std::string name(names(sim::ChoicePoint{})[point]);
    if (version_of(static_cast<sim::ChoicePoint>(point)) == sim::kFirstRulesVersion)
      member(name.c_str(), stats.single[point]);
    else
      member.added(name.c_str(), stats.single[point]);
  }
  member("combined", stats.combined);
  member("cosmetic", stats.cosmetic);
  member("groups_enumerated", stats.groups_enumerated);
  member.added("groups_covered", stats.groups_covered);
  member("groups_sampled", stats.groups_sampled);
}

void finding_members(auto& finding, const auto& member) {
  member("replay", finding.replay);
  member("other_replay", finding.other_replay);
  member.added("scene", finding.scene);
  member("explanation", finding.explanation);
  member("point", finding.signature.point);
  member("rule", finding.signature.rule);
  member("kinds", finding.signature.kinds);
  member("differs", finding.signature.differs);
  member("cures", finding.cures);
  member("things", finding.things);
  member("swaps", finding.swaps);
  member("count", finding.count);
  member("run", finding.occurrence.run);
  member("tick", finding.occurrence.tick);
  member("things_before_shrinking", finding.occurrence.population);
  member("options", finding.search_options);
  member("known", finding.known);
  member.added("sides", finding.sides);
}

void scope_members(auto& scope, const auto& member) {
  member("things", scope.things);
  member("covers", scope.covers);
  member("outside", scope.outside);
}

// In the order of Coverage::pairs.
Names pair_names(const Names& kinds) {
  Names pairs;
  for (auto high = kinds.begin(); high != kinds.end(); ++high)
    for (auto low = kinds.begin(); low <= high; ++low) pairs.push_back(*low + '+' + *high);
  return pairs;
}

void for_each_coverage(const CampaignInfo& campaign, auto& coverage, auto use) {
  use("kinds", campaign.kinds, coverage.kinds);
  use("pairs", pair_names(campaign.kinds), coverage.pairs);
  use("explosions", campaign.explosions, coverage.explosions);
}

Json reaches_json(const Names& names, const std::vector<Reach>& reaches, bool of_pairs) {
  Json lists;
  for (const Reach reach : {Reach::Permuted, Reach::Seen, Reach::Never, Reach::Impossible}) {
    if (reach == Reach::Impossible && !of_pairs) continue;
    Json& list = lists[std::string(sim::name_of(reach))] = Json::array();
    for (std::size_t index = 0; index < names.size(); ++index)
      if (reaches[index] == reach) list.push_back(names[index]);
  }
  return lists;
}

std::vector<Reach> reaches_from(const Json& lists, const Names& names) {
  std::map<std::string, Reach> named;
  for (const Reach reach : {Reach::Permuted, Reach::Seen})
    for (const Json& name : lists.at(std::string(sim::name_of(reach))))
      named[name.get<std::string>()] = reach;
  for (const std::string& name : lists.value("impossible", Names())) named[name] = Reach::Impossible;
  std::vector<Reach> reaches(names.size());
  std::ranges::transform(names, reaches.begin(), [&](const std::string& name) { return named[name]; });
  return reaches;
}

CampaignInfo campaign_from(const Json& json) {
  CampaignInfo campaign;
  campaign_members(campaign, Reader{json});
  if (std::max(campaign.kinds.size(), campaign.explosions.size()) > sim::kMaxDefinitions ||
      std::ranges::any_of(campaign.kinds,
                          [](const std::string& name) { return name.size() > sim::kMaxNameLength; })) {
    throw std::invalid_argument("its kinds and explosions are not those of any mission");
  }
  if (json.contains("exhaust")) scope_members(campaign.exhaust.emplace(), Reader{json.at("exhaust")});
  const auto listed = json.at("points").get<Names>();
  std::erase_if(campaign.search.points,
                [&](sim::ChoicePoint point) { return std::ranges::count(listed, sim::name_of(point)) == 0; });
  return campaign;
}

void read_shards(const Json& json, Report& report) {
  report.shard_count = json.at("of").get<int>();
  report.shards.clear();
  for (const int shard : json.at("covered").get<std::vector<int>>()) {
    if (shard < 1 || shard > report.shard_count)
      throw std::invalid_argument(fmt::format("there is no shard {}/{}", shard, report.shard_count));
    report.shards.insert(shard - 1);
  }
}

Report report_from(const Json& json) {
  if (json.at("version") != kReportVersion) {
    throw std::invalid_argument(fmt::format("its version is {}, and this program reads version {}",
                                            text::quote(json.at("version").dump()), kReportVersion));
  }
  Report report{.campaign = campaign_from(json.at("campaign"))};
  const Reader read{json};
  read("runs", report.runs);
  read("stopped", report.stopped);
  read_shards(json.at("shards"), report);
  stats_members(report.stats, Reader{json.at("tally")});
  for_each_coverage(report.campaign, report.stats.coverage,
                    [&](const char* key, const Names& names, auto& reaches) {
                      reaches = reaches_from(json.at("coverage").at(key), names);
                    });
  for (const Json& finding : json.at("findings"))
    finding_members(report.findings.emplace_back(), Reader{finding});
  for (const Json& requirement : json.at("required")) {
    report.requirements.push_back(
        {requirement.at("name").get<std::string>(), requirement.at("met").get<bool>()});
  }
  for (const Json& scene : json.value("scenes", Json::array())) {
    report.scenes.push_back({scene.at("file").get<std::string>(), scene.at("findings").get<Names>(),
                             scene.at("unmet").get<Names>()});
  }
  return report;
}

}  // namespace

std::string to_json(const Report& report) {
  Json json{{"runs", report.runs},       {"schedules", report.stats.schedules()},
            {"findings", Json::array()}, {"required", Json::array()},
            {"passed", report.passes()}, {"stopped", report.stopped},
            {"version", kReportVersion}};
  for (const Finding& finding : report.findings) {
    Json entry{{"signature", finding.signature.text()}};
    finding_members(finding, Writer{entry});
    entry["reproduce"] = finding.replay.empty() ? Json() : Json(finding.command());
    json["findings"].push_back(std::move(entry));
  }
  for (const auto& [name, met] : report.requirements)
    json["required"].push_back({{"name", name}, {"met", met}});
  for (const SceneVerdict& scene : report.scenes) {
    json["scenes"].push_back({{"file", scene.file},
                              {"passed", scene.passes()},
                              {"findings", scene.findings},
                              {"unmet", scene.unmet}});
  }
  json["shards"] = {{"of", report.shard_count}, {"covered", Json::array()}};
  for (const int shard : report.shards) json["shards"]["covered"].push_back(shard + 1);
  stats_members(report.stats, Writer{json["tally"]});
  campaign_members(report.campaign, Writer{json["campaign"]});
  if (report.campaign.exhaust) scope_members(*report.campaign.exhaust, Writer{json["campaign"]["exhaust"]});
  for (const sim::ChoicePoint point : report.campaign.search.points)
    json["campaign"]["points"].push_back(sim::name_of(point));
  for_each_coverage(report.campaign, report.stats.coverage,
                    [&](const char* key, const Names& names, const auto& reaches) {
                      json["coverage"][key] = reaches_json(names, reaches, std::string_view(key) == "pairs");
                    });
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Report report_from_json(std::string_view json) {
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    return depth <= kDeepestNesting
               ? true
               : throw std::invalid_argument("it is nested too deeply for a fuzz report");
  };
  try {
    return report_from(Json::parse(json, limit_depth));
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw std::invalid_argument("it is not a fuzz report: " +
                                text::printable(text::truncate(cause.substr(cause.find("] ") + 2), 200)));
  }
}

}  // namespace sortie::fuzz
