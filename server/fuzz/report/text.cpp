#include "text/text.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/format.h>

#include "fuzz/report/formats.h"

namespace sortie::fuzz {
namespace {

using Names = std::vector<std::string>;

using text::counted;

// For each cause, the findings that share it.
using Causes = std::map<std::string, std::vector<const Finding*>>;

// Indented, and broken at spaces to fit a terminal.
std::string paragraph(std::string_view words) {
  constexpr std::size_t kLineBytes = 98;
  std::string text;
  while (!words.empty()) {
    std::size_t end = words.size() <= kLineBytes ? words.size() : words.rfind(' ', kLineBytes);
    end = end == std::string_view::npos ? std::min(words.find(' '), words.size()) : end;
    text += fmt::format("  {}\n", words.substr(0, end));
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  return text;
}

std::string cause_of(const Finding& finding) {
  const std::string signature = finding.signature.text();
  return signature.substr(0, signature.rfind('/'));
}

const Finding* commonest_of(const std::vector<const Finding*>& findings) {
  return std::ranges::max(findings, {}, &Finding::count);
}

// The overview after a long list: a few switches usually account for all of it.
std::string overview_text(const Causes& causes) {
  std::map<std::string, int> counts;
  for (const auto& [cause, findings] : causes) ++counts[cures_text(*commonest_of(findings))];
  std::multimap<int, std::string, std::greater<>> sorted;
  for (const auto& [cures, count] : counts) sorted.emplace(count, cures);
  std::string text = "The causes above, by cure:\n";
  for (const auto& [count, cures] : sorted) text += fmt::format("  {:>3}  {}\n", count, cures);
  return text + '\n';
}

// Signatures that differ only in what differs share a cause, and the commonest speaks for them.
std::string cause_text(const std::vector<const Finding*>& findings) {
  const Finding* commonest = commonest_of(findings);
  Names others;
  for (const Finding* finding : findings)
    if (finding != commonest) others.push_back(text::printable(finding->signature.differs));
  return to_text(*commonest) +
         (others.empty() ? "" : fmt::format("  The same cause also changes: {}.\n", fmt::join(others, ", ")));
}

// Names every one but those of the longest list, which are "the rest".
std::string reach_text(const Names& names, auto reach_at) {
  std::array<Names, sim::kCountOf<Reach>> lists;
  for (std::size_t index = 0; index < names.size(); ++index)
    lists[static_cast<std::size_t>(reach_at(index))].push_back(text::printable(names[index]));
  constexpr std::array kHeadings{"never reached", "impossible", "only seen", "permuted"};
  const std::size_t longest = std::ranges::max_element(lists, {}, &Names::size) - lists.begin();
  std::string text;
  for (std::size_t reach = lists.size(); reach-- > 0;)
    if (reach != longest && !lists[reach].empty())
      text += fmt::format("{}: {}; ", kHeadings[reach], fmt::join(lists[reach], ", "));
  return fmt::format("{}{}: {}", text, kHeadings[longest], text.empty() ? "all" : "the rest");
}

std::string coverage_text(const CampaignInfo& campaign, const Coverage& coverage) {
  if (campaign.exhaust) return {};  // Its scope says more.
  std::string text = "Each kind, against every kind:\n";
  Names unmet;
  for (std::size_t kind = 0; kind < campaign.kinds.size(); ++kind) {
    const auto with = [&](std::size_t other) { return coverage.pairs[Coverage::pair_index(kind, other)]; };
    if (coverage.kinds[kind] == Reach::Never) {
      unmet.push_back(text::printable(campaign.kinds[kind]));
    } else {
      text += fmt::format("  {:<14} {}\n", text::printable(campaign.kinds[kind]),
                          reach_text(campaign.kinds, with));
    }
  }
  text += unmet.empty() ? "" : fmt::format("  Never reached at all: {}\n", fmt::join(unmet, ", "));
  const auto explosion = [&](std::size_t index) { return coverage.explosions[index]; };
  return text + fmt::format("Explosions:\n  {}\n\n", reach_text(campaign.explosions, explosion));
}

std::string scope_text(const Report& report) {
  const ExhaustScope& scope = *report.campaign.exhaust;
  std::string text =
      report.stopped || report.is_partial() ? "This is only a part of the following.\n" : "Covered:\n";
  for (const std::string& sentence : scope.covers) text += paragraph("- " + text::printable(sentence));
  text += "Outside it:\n";
  for (const std::string& sentence : scope.outside) text += paragraph("- " + text::printable(sentence));
  return text + '\n';
}

std::string totals_text(const Report& report) {
  const SearchStats& stats = report.stats;
  const auto share = [](const std::vector<Reach>& reaches) {
    const auto impossible = std::ranges::count(reaches, Reach::Impossible);
    return fmt::format("{} of {}{}", std::ranges::count(reaches, Reach::Permuted),
                       std::ssize(reaches) - impossible, impossible > 0 ? " possible" : "");
  };
  std::string text = fmt::format("{} under {}: {}, {}, {}{}.\n", text::printable(report.campaign.mission),
                                 text::printable(report.campaign.rules), counted(report.runs, "run"),
                                 counted(stats.ticks, "tick"), counted(stats.schedules(), "schedule"),
                                 report.stopped ? " (stopped early)" : "");
  for (std::size_t point = 0; point < stats.single.size(); ++point) {
    // Most missions have no triggers.
    if (static_cast<sim::ChoicePoint>(point) == sim::ChoicePoint::Triggers && stats.single[point] == 0)
      continue;
    text += fmt::format("{}{} {}", point == 0 ? "  " : ", ", names(sim::ChoicePoint{})[point],
                        stats.single[point]);
  }
  text += fmt::format(", all at once {}; {} changed only cosmetics.\n", stats.combined, stats.cosmetic);
  text += fmt::format(
      "  Tried every order of {}{} and a sample for {}.\n", counted(stats.groups_enumerated, "group"),
      stats.groups_covered == 0
          ? ""
          : fmt::format(", every order of any four items of {} larger ones,", stats.groups_covered),
      stats.groups_sampled);
  if (!stats.coverage.kinds.empty()) {
    text += fmt::format("  Permuted {} kinds, {} pairs of kinds and {} explosions.\n",
                        share(stats.coverage.kinds), share(stats.coverage.pairs),
                        share(stats.coverage.explosions));
  }
  if (report.is_partial())
    text += fmt::format("  This covers {} of {} shards.\n", report.shards.size(), report.shard_count);
  return text;
}

std::string scenes_text(const Report& report) {
  std::string text;
  for (const SceneVerdict& scene : report.scenes) text += to_text(scene);
  const auto passed = std::ranges::count_if(report.scenes, &SceneVerdict::passes);
  return report.scenes.empty()
             ? ""
             : fmt::format("{}{} of {} passed.\n", text, passed, counted(report.scenes.size(), "scene"));
}

std::string verdict_text(const Report& report) {
  std::string text;
  for (const Requirement& requirement : report.requirements) {
    text += requirement.met
                ? ""
                : fmt::format("Required, but never permuted: {}\n", text::printable(requirement.name));
  }
  if (report.findings.empty()) {
    return text + (report.stats.schedules() == 0
                       ? "No findings, but no tick had a choice of order.\n"
                       : "No findings: no order that was tried changed the game.\n");
  }
  const auto known = std::ranges::count_if(report.findings, &Finding::known);
  std::set<std::string> causes;
  std::ranges::transform(report.findings, std::inserter(causes, causes.end()), cause_of);
  return text + counted(report.findings.size(), "finding") +
         (causes.size() < report.findings.size() ? " from " + counted(causes.size(), "cause") : "") +
         (known > 0 ? fmt::format(", {} known.\n", known) : ".\n");
}

}  // namespace

std::string cures_text(const Finding& finding) {
  Names ways;
  for (const Names& cure : finding.cures) ways.push_back(fmt::format("{}", fmt::join(cure, " and ")));
  return text::printable(ways.empty() ? "no switch cures it"
                                      : fmt::format("cured by turning off {}", fmt::join(ways, ", or ")));
}

std::string to_text(const Finding& finding) {
  // A command or a path stays on one line, to be copied.
  const auto line = [](const std::string& words) { return "  " + text::printable(words) + '\n'; };
  return text::printable(finding.signature.text()) + (finding.known ? " (known)\n" : "\n") +
         paragraph(text::printable(finding.explanation)) +
         paragraph(fmt::format("Seen in {}; shrunk to {}{}; {}.", counted(finding.count, "tick"),
                               counted(finding.things, "thing"),
                               finding.swaps > 0 ? " and " + counted(finding.swaps, "swap") : "",
                               cures_text(finding))) +
         (finding.replay.empty() ? "" : line(finding.command())) +
         (finding.other_replay.empty() ? "" : line("The other way: " + finding.other_replay.string())) +
         (finding.scene.empty() ? "" : line("The scene, to edit: " + finding.scene.string()));
}

std::string to_text(const SceneVerdict& scene) {
  std::string text;
  for (const std::string& signature : scene.findings)
    text += text::printable(fmt::format("{}: found {}", scene.file, signature)) + '\n';
  for (const std::string& unmet : scene.unmet) text += text::printable(unmet) + '\n';
  return text;
}

std::string to_text(const Report& report, bool in_full) {
  Causes causes;
  for (const Finding& finding : report.findings)
    if (in_full || !finding.known)
      causes[in_full ? finding.signature.text() : cause_of(finding)].push_back(&finding);
  std::string text;
  for (const auto& [cause, findings] : causes) text += cause_text(findings) + '\n';
  text += !in_full && causes.size() > 1 ? overview_text(causes) : "";
  const bool clean = causes.empty();
  // One scene is not meant to reach every kind.
  text += in_full || (clean && report.campaign.source != "scene")
              ? coverage_text(report.campaign, report.stats.coverage)
              : "";
  text += report.campaign.exhaust ? scope_text(report) : "";
  return text + totals_text(report) + verdict_text(report) + scenes_text(report);
}

}  // namespace sortie::fuzz
