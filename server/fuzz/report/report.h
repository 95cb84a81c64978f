// What a campaign proved and found, as plain data. It holds no time and no count of threads, so the same
// runs give the same report.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "fuzz/campaign/campaign.h"
#include "fuzz/finding/sides.h"
#include "fuzz/source/exhaust.h"

namespace sortie::fuzz {

// What was fuzzed, and how. Only reports that agree on all of it can be merged.
struct CampaignInfo {
  std::string source;  // "matches", "scenes", "scene" or "replay"
  std::string mission;
  std::string rules;
  std::vector<std::string> switches;  // those that are on
  int seats = 0;
  std::int64_t ticks = 0;  // of a run, or of the whole recording
  std::string start;       // the hash of the mission's first world, or the recording's
  Search search;
  std::vector<std::string> kinds;
  std::vector<std::string> explosions;
  std::optional<ExhaustScope> exhaust;

  bool operator==(const CampaignInfo&) const = default;
};

CampaignInfo describe(std::string source, const sim::World& start, std::int64_t ticks, Search search);

struct Finding {
  Signature signature;
  std::string explanation;
  std::vector<std::vector<std::string>> cures;
  int things = 0;
  std::int64_t swaps = 0;
  std::uint64_t count = 0;
  Occurrence occurrence;
  // The scene in its natural order, and in the other one. Empty if not saved, or if there is no other.
  std::filesystem::path replay;
  std::filesystem::path other_replay;
  std::filesystem::path scene;  // as a file to edit and run again; empty if not saved
  std::string search_options;   // of the command that finds it again
  bool known = false;
  std::vector<Side> sides;

  // Empty if it was not saved.
  [[nodiscard]] std::string command() const;

  bool operator==(const Finding&) const = default;
};

struct Requirement {
  std::string name;
  bool met = false;

  bool operator==(const Requirement&) const = default;
};

// What came of one scene file.
struct SceneVerdict {
  std::string file;
  std::vector<std::string> findings;  // the signatures that it does not expect, and that are not known
  std::vector<std::string> unmet;     // what it expects in vain, each as "FILE:LINE: cause"

  [[nodiscard]] bool passes() const { return findings.empty() && unmet.empty(); }

  bool operator==(const SceneVerdict&) const = default;
};

struct Report {
  CampaignInfo campaign;
  int shard_count = 1;
  std::set<int> shards{0};  // those that it covers
  std::uint64_t runs = 0;
  bool stopped = false;
  SearchStats stats;
  std::vector<Finding> findings;  // by signature
  std::vector<Requirement> requirements;
  std::vector<SceneVerdict> scenes;  // only if the source is scene files

  [[nodiscard]] bool is_partial() const { return std::ssize(shards) < shard_count; }
  [[nodiscard]] bool passes() const;

  bool operator==(const Report&) const = default;
};

// Saves each case's recordings in `folder`, unless that is empty.
Report make_report(CampaignInfo campaign, Shard shard, const Results& results,
                   const std::filesystem::path& folder);

// Throws std::invalid_argument if they are not different shards of one campaign.
void merge(Report& report, const Report& more);

// How far a kind, an explosion or a pair ("bomb+ox") was reached. Throws std::invalid_argument for other
// names.
Reach reach_of(const CampaignInfo& campaign, const Coverage& coverage, const std::string& name);

}  // namespace sortie::fuzz
