#include "host/recovery.h"

#include <algorithm>
#include <list>
#include <set>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "host/admission/secrets.h"
#include "host/storage/recording_folder.h"
#include "recording/file.h"
#include "text/text.h"

namespace sortie::host {
namespace {

struct Restored {
  SavedMatch saved;
  std::shared_ptr<MatchHost> between_rounds;
};

void give_up(const ServerOptions& options, const std::filesystem::path& path, const std::exception& error) {
  options.log({text::printable(fmt::format("a match cannot be resumed, and is set aside as {}: {}",
                                           set_aside(options.record_dir, path).string(), error.what())),
               LogEntry::Level::Error});
}

std::list<Restored> restore_all(const HostContext& context, const SavedMatchFolder& folder) {
  std::list<Restored> all;
  for (const std::filesystem::path& path : folder.found()) {
    try {
      const SavedMatch saved = load_match(path);
      all.push_back({saved, MatchHost::restore(context, saved)});
    } catch (const disk::FileError& error) {
      context.options.log({"a saved match is left for the next start: " + text::printable(error.what()),
                           LogEntry::Level::Error});
    } catch (const std::exception& error) {
      give_up(context.options, path, error);
    }
  }
  return all;
}

}  // namespace

std::vector<std::shared_ptr<MatchHost>> recover_matches(const HostContext& context,
                                                        const SavedMatchFolder& folder) {
  std::list<Restored> restored = restore_all(context, folder);
  std::vector<std::shared_ptr<MatchHost>> matches;
  std::set<std::string> names;
  for (const std::filesystem::path& path : find_unfinished(context.options.record_dir)) {
    const auto own = std::ranges::find(restored, path.filename().string(),
                                       [](const Restored& each) { return each.saved.recording; });
    try {
      auto hosted = MatchHost::resume(
          context, own != restored.end() ? own->saved : SavedMatch{.folder = folder.new_path(make_secret())},
          path);
      if (!names.insert(hosted->name()).second) throw std::runtime_error("a newer match has its name");
      matches.push_back(std::move(hosted));
    } catch (const recording::FileInUse&) {  // NOLINT(bugprone-empty-catch): another server is playing it.
    } catch (const std::exception& error) {
      give_up(context.options, path, error);
      continue;
    }
    if (own != restored.end()) restored.erase(own);
  }
  for (Restored& each : restored) {
    if (names.insert(each.saved.name).second) {
      context.options.log({.message = "is restored, and waits for its players", .match = each.saved.name});
      matches.push_back(std::move(each.between_rounds));
    } else {
      remove_match(each.saved.folder);  // It had ended, and given up its name.
    }
  }
  return matches;
}

}  // namespace sortie::host
