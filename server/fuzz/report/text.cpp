#include "text/text.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "fuzz/report/formats.h"

namespace sortie::fuzz {
namespace {

using Names = std::vector<std::string>;

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string cures_text(const Finding& finding) {
  Names ways;
  for (const Names& cure : finding.cures) {
    ways.push_back(fmt::format("{}", fmt::join(cure, " and ")));
  }
  return ways.empty() ? "no switch cures it"
                      : fmt::format("cured by turning off {}", fmt::join(ways, ", or "));
}

// Signatures that differ only in what differs share a cause, and the commonest speaks for them.
std::string cause_text(const std::vector<const Finding*>& findings) {
  const Finding* commonest = std::ranges::max(findings, {}, &Finding::count);
  Names others;
  for (const Finding* finding : findings) {
    if (finding != commonest) {
      others.push_back(text::printable(finding->signature.differs));
    }
  }
  return to_text(*commonest) +
         (others.empty() ? "" : fmt::format("  The same cause also changes: {}.\n", fmt::join(others, ", ")));
}

// Names every one but those of the longest list, which are "the rest".
std::string reach_text(const Names& names, auto reach_at) {
  std::array<Names, sim::kCountOf<Reach>> lists;
  for (std::size_t index = 0; index < names.size(); ++index) {
    lists[static_cast<std::size_t>(reach_at(index))].push_back(text::printable(names[index]));
  }
  constexpr std::array kHeadings{"never reached", "only seen", "permuted"};
  const std::size_t longest = std::ranges::max_element(lists, {}, &Names::size) - lists.begin();
  std::string text;
  for (std::size_t reach = lists.size(); reach-- > 0;) {
    if (reach != longest && !lists[reach].empty()) {
      text += fmt::format("{}: {}; ", kHeadings[reach], fmt::join(lists[reach], ", "));
    }
  }
  return fmt::format("{}{}: {}", text, kHeadings[longest], text.empty() ? "all" : "the rest");
}

std::string coverage_text(const Subject& subject, const Coverage& coverage) {
  std::string text = "Each kind, against every kind:\n";
  Names unmet;
  for (std::size_t kind = 0; kind < subject.kinds.size(); ++kind) {
    const auto with = [&](std::size_t other) { return coverage.pairs[Coverage::pair_index(kind, other)]; };
    if (coverage.kinds[kind] == Reach::Never) {
      unmet.push_back(text::printable(subject.kinds[kind]));
    } else {
      text +=
          fmt::format("  {:<14} {}\n", text::printable(subject.kinds[kind]), reach_text(subject.kinds, with));
    }
  }
  text += unmet.empty() ? "" : fmt::format("  Never reached at all: {}\n", fmt::join(unmet, ", "));
  const auto explosion = [&](std::size_t index) { return coverage.explosions[index]; };
  return text + fmt::format("Explosions:\n  {}\n\n", reach_text(subject.explosions, explosion));
}

std::string totals_text(const Report& report) {
  const Tally& tally = report.tally;
  const auto share = [](const std::vector<Reach>& reaches) {
    return fmt::format("{} of {}", std::ranges::count(reaches, Reach::Permuted), reaches.size());
  };
  std::string text = fmt::format("{} under {}: {}, {}, {}{}.\n", text::printable(report.subject.mission),
                                 text::printable(report.subject.rules), counted(report.runs, "run"),
                                 counted(tally.ticks, "tick"), counted(tally.schedules(), "schedule"),
                                 report.stopped ? " (stopped early)" : "");
  for (std::size_t point = 0; point < tally.single.size(); ++point) {
    text += fmt::format("{}{} {}", point == 0 ? "  " : ", ", names(sim::Point{})[point], tally.single[point]);
  }
  text += fmt::format(", all at once {}; {} changed only cosmetics.\n", tally.combined, tally.cosmetic);
  text += fmt::format("  Tried every order of {} and a sample for {}.\n",
                      counted(tally.groups_enumerated, "group"), tally.groups_sampled);
  text +=
      fmt::format("  Permuted {} kinds, {} pairs of kinds and {} explosions.\n", share(tally.coverage.kinds),
                  share(tally.coverage.pairs), share(tally.coverage.explosions));
  if (report.is_partial()) {
    text += fmt::format("  This covers {} of {} shards.\n", report.shards.size(), report.shard_count);
  }
  return text;
}

std::string verdict_text(const Report& report) {
  std::string text;
  for (const Requirement& requirement : report.requirements) {
    text += requirement.met
                ? ""
                : fmt::format("Required, but never permuted: {}\n", text::printable(requirement.name));
  }
  if (report.findings.empty()) {
    return text + (report.tally.schedules() == 0
                       ? "No findings, but no tick had a choice of order.\n"
                       : "No findings: no order that was tried changed the game.\n");
  }
  const auto known = std::ranges::count_if(report.findings, &Finding::known);
  return text + counted(report.findings.size(), "finding") +
         (known > 0 ? fmt::format(", {} known.\n", known) : ".\n");
}

}  // namespace

std::string to_text(const Finding& finding) {
  const Names lines{
      finding.signature.text() + (finding.known ? " (known)" : ""), finding.explanation,
      fmt::format("Seen on {}; shrunk to {}{}; {}.", counted(finding.count, "tick"),
                  counted(finding.things, "thing"),
                  finding.swaps > 0 ? " and " + counted(finding.swaps, "swap") : "", cures_text(finding)),
      finding.command(),
      finding.other_replay.empty() ? "" : "The other way: " + finding.other_replay.string()};
  std::string text;
  for (const std::string& line : lines) {
    text += line.empty() ? "" : (text.empty() ? "" : "  ") + text::printable(line) + '\n';
  }
  return text;
}

std::string to_text(const Report& report, bool in_full) {
  std::map<std::string, std::vector<const Finding*>> causes;
  for (const Finding& finding : report.findings) {
    const std::string signature = finding.signature.text();
    if (in_full || !finding.known) {
      causes[in_full ? signature : signature.substr(0, signature.rfind('/'))].push_back(&finding);
    }
  }
  std::string text;
  for (const auto& [cause, findings] : causes) {
    text += cause_text(findings) + '\n';
  }
  const bool clean = causes.empty();
  text += in_full || clean ? coverage_text(report.subject, report.tally.coverage) : "";
  return text + totals_text(report) + verdict_text(report);
}

}  // namespace sortie::fuzz
