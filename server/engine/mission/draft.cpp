#include "mission/draft.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "mission/error_path.h"
#include "mission/ignored_keys.h"
#include "mission/limits.h"
#include "mission/lint.h"
#include "text/text.h"

namespace sortie::mission {
namespace {

constexpr auto kPartsOfMap =
    sim::words("/ground", "/pools", "/walls", "/runways", "/things", "/zones", "/counters", "/triggers");

// Without its folders and its extension. A dot at the start begins no extension.
std::string name_from_file(std::string_view file) {
  file.remove_prefix(file.rfind('/') + 1);
  const std::size_t dot = file.rfind('.');
  const std::string stem = text::printable(text::utf8_or_latin1(dot == 0 ? file : file.substr(0, dot)));
  return std::string(text::truncate(stem, sim::kMaxNameLength));
}

}  // namespace

void Draft::begin_file(std::string name) {
  files_.push_back(std::move(name));
  file_warnings_ = 0;
  file_frames_ = 0;
  file_pixels_ = 0;
}

void Draft::fail(int line, std::string cause) const { throw LoadError({file(), line, std::move(cause)}); }

void Draft::warn(int line, std::string cause) {
  ++file_warnings_;
  if (file_warnings_ <= kMaxWarnings) warnings_.push_back({file(), line, std::move(cause)});
  if (file_warnings_ == kMaxWarnings + 1)
    warnings_.push_back({file(), line, "further warnings are left out"});
}

void Draft::note(std::string path, int line) {
  origins_.push_back({std::move(path), files_.size() - 1, line});
}

void Draft::begin_map(int line) {
  const auto of_map = [](const Origin& origin) {
    return std::ranges::any_of(kPartsOfMap,
                               [&](std::string_view part) { return origin.path.starts_with(part); });
  };
  if (const auto earlier = std::ranges::find_if(origins_, of_map); earlier != origins_.end()) {
    warn(line, fmt::format("this map replaces that of {}, with all that stood on it",
                           text::quote(files_[earlier->file])));
  }
  std::erase_if(origins_, of_map);
  for (const std::string_view part : kPartsOfMap) note(std::string(part), line);

  mission.name = name_from_file(file());
  mission.description.clear();
  mission.ground.clear();
  mission.pools.clear();
  mission.walls.clear();
  mission.runways.clear();
  mission.things.clear();
  mission.briefing.clear();
  mission.zones.clear();
  mission.counters.clear();
  mission.triggers.clear();
}

sim::Frame Draft::make_frame(std::vector<std::string> rows, int line) {
  if (++file_frames_ > sim::kMaxFrames) fail(line, fmt::format("more than {} pictures", sim::kMaxFrames));
  std::size_t width = 0;
  for (const std::string& row : rows) width = std::max(width, row.size());
  if (width == 0) fail(line, "this picture has no columns");
  if (std::max(width, rows.size()) > sim::kMaxFrameSide)
    fail(line, fmt::format("this picture is more than {} pixels wide or high", sim::kMaxFrameSide));
  // Counted before the padding, with which a short text could ask for a great deal of memory.
  file_pixels_ += width * rows.size();
  if (file_pixels_ > sim::kMaxSpritePixels)
    fail(line, fmt::format("the pictures have more than {} pixels in all", sim::kMaxSpritePixels));
  for (std::string& row : rows) row.resize(width, sim::kClearPixel);
  return {std::move(rows)};
}

Loaded Draft::finish() && {
  if (const auto fault = sim::find_fault(mission)) throw LoadError(explain(*fault));
  warn_of_ignored_keys();
  std::vector<sim::Fault> warnings = lint(mission);
  // The goal of a .sop file is not its author's choice, and Sopwith has maps with nothing on them.
  std::erase_if(warnings, [&](const sim::Fault& warning) {
    const Origin* const origin = origin_of(warning.path);
    return origin == nullptr ? warning.path == "/game/goal" : our_files_.contains(origin->file);
  });
  warnings.resize(std::min(warnings.size(), kMaxWarnings));
  for (const sim::Fault& warning : warnings) warnings_.push_back(explain(warning));
  return {std::move(mission), std::move(warnings_)};
}

// Only a key that a file gives is at fault, not one that a kind has from its model.
void Draft::warn_of_ignored_keys() {
  std::set<std::string_view> reported;
  for (const Origin& origin : origins_) {
    const std::optional<std::string> reason = why_ignored(mission, origin.path);
    if (reason && reported.insert(origin.path).second)
      warnings_.push_back(explain({.path = origin.path, .message = *reason}));
    if (reported.size() == kMaxWarnings) return;
  }
}

// That of the path itself, or of the nearest part that holds it.
const Draft::Origin* Draft::origin_of(std::string_view path) const {
  for (; !path.empty(); path = path.substr(0, path.rfind('/'))) {
    const auto latest = std::ranges::find(origins_.rbegin(), origins_.rend(), path, &Origin::path);
    if (latest != origins_.rend()) return &*latest;
  }
  return nullptr;
}

Diagnostic Draft::explain(const sim::Fault& fault) const {
  const ErrorPath path = describe_path(mission, fault.path);
  std::string cause = fault.message + text::did_you_mean(fault.unknown, fault.known);
  if (fault.unknown.empty() && !path.words.empty()) cause = fmt::format("{}: {}", path.words, cause);

  const Origin* origin = origin_of(fault.path);
  if (origin == nullptr) origin = origin_of(path.depends_on);
  if (origin == nullptr) return {file(), 0, cause};
  return {files_[origin->file], origin->line, cause};
}

}  // namespace sortie::mission
