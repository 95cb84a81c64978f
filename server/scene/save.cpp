#include "scene/save.h"

#include <algorithm>

#include <fmt/format.h>

#include "disk/whole_file.h"
#include "scene/scene_file.h"
#include "sim/core/digest.h"

namespace sortie::scene {
namespace {

// Every order of a longer list than this takes seconds to try.
constexpr std::size_t kLongestQuickList = 6;

// A file says how to search only if the usual search would miss its finding, or be slow.
fuzz::Search search_for(const fuzz::Case& found) {
  sim::Scratch scratch;
  fuzz::Outcome outcome;
  sim::Trace trace;
  try {
    play(found.scene, {}, scratch, outcome, &trace);
  } catch (const sim::AssertionFailure&) {  // That is the finding, and any search meets it.
    return default_search();
  }
  const bool quick = std::ranges::all_of(
      trace.choices, [](const sim::Choice& choice) { return choice.items.size() <= kLongestQuickList; });
  const fuzz::Search plain = quick ? default_search() : fuzz::Search();
  const bool finds_it =
      found.witness.signature.is_invariant() || fuzz::Explorer().find(found.scene, plain, found.witness);
  return finds_it ? plain : found.search;
}

std::filesystem::path save_scene(const std::filesystem::path& folder, std::string stem,
                                 const std::string& json) {
  std::ranges::replace(stem, '/', '-');
  for (std::uint64_t attempt = 0;; ++attempt) {
    sim::Digest digest(attempt);
    for (const char letter : json) digest.add(letter);
    std::filesystem::path path = folder / fmt::format("{}-{:08x}.json", stem, digest.finish() >> 32);
    if (!exists(path)) disk::write_file(path, json);
    if (file_size(path) == json.size() && disk::read_file(path, (json.size() >> 20U) + 1) == json)
      return path;
  }
}

}  // namespace

void save_findings(const fuzz::Results& results, const std::filesystem::path& folder, fuzz::Report& report) {
  for (std::size_t index = 0; index < results.cases.size(); ++index) {
    const fuzz::Case& found = results.cases[index];
    fuzz::Finding& finding = report.findings[index];
    const std::string signature = finding.signature.text();
    finding.scene = save_scene(
        folder, signature, to_json(found.scene, signature + ": " + finding.explanation, search_for(found)));
  }
}

}  // namespace sortie::scene
