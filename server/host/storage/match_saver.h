// Takes what one match wants saved to the disk thread. However often the match changes, one job at most is
// waiting there, and it writes the latest.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "host/storage/disk_thread.h"
#include "host/storage/saved_match.h"
#include "match/services.h"

namespace sortie::host {

// Call it from one thread at a time.
class MatchSaver : public std::enable_shared_from_this<MatchSaver> {
 public:
  // Whatever is empty has not changed.
  struct Changes {
    std::optional<std::string> settings;
    std::optional<std::string> state;
    std::optional<std::filesystem::path> recording;
    std::optional<match::Claims> claims;  // Of that recording, or the last.
  };

  // With no folder in `saved`, only the claims are kept.
  MatchSaver(DiskThread& disk_thread, SavedMatch saved, std::filesystem::path recording, Log log);

  // They reach the disk together, so that a kill never leaves settings with another's state.
  void save(Changes changes);
  // Removes the saved match, once all that came before is done.
  void remove();

 private:
  void write();

  DiskThread& disk_thread_;
  const Log log_;
  std::mutex mutex_;
  std::optional<Changes> waiting_;

  // The disk thread's. The settings are held only until they are written.
  SavedMatch saved_;
  std::filesystem::path recording_;
  bool failing_ = false;
};

}  // namespace sortie::host
