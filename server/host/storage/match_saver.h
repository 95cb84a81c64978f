// Keeps one match's small files as the match wants them. However often it changes, one job at most is waiting
// for the disk, and that writes the latest. After a failure the next one writes everything.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "host/storage/saved_match.h"
#include "host/storage/storage_fault.h"
#include "match/services.h"

namespace sortie::host {

class MatchSaver {
 public:
  // Whatever is empty has not changed.
  struct Changes {
    std::optional<std::string> settings;
    std::optional<std::string> state;
    // The file name of that of the round in play, or "" for none. The one before is then never resumed.
    std::optional<std::string> recording;
    std::optional<match::Claims> claims;  // Of that recording.
    bool everything = false;              // What was written may be gone.
    bool closed = false;                  // The match is over, and is to be forgotten.

    [[nodiscard]] bool empty() const {
      return !settings && !state && !recording && !claims && !everything && !closed;
    }
  };

  // With no folder in `saved`, only the claims are kept.
  MatchSaver(const ServerOptions& options, SavedMatch saved);

  // From any thread. They reach the disk together, so that a kill never leaves settings with another's state.
  // Returns true if `write` is to be called for them.
  [[nodiscard]] bool add(Changes changes);
  [[nodiscard]] bool is_failing() const { return fault_.raised(); }

  // From one thread, which may wait for the disk. Returns whether `is_failing` has changed.
  bool write();

 private:
  // What the disk should have, and which parts of that it may lack.
  struct Wanted {
    SavedMatch match;
    std::optional<match::Claims> claims;
    std::vector<std::string> ended;  // Recordings that may still have their claims.
    bool closed = false;
    bool new_settings = false;
    bool new_state = false;
    bool new_claims = false;
  };

  void store(const Wanted& wanted) const;

  const ServerOptions& options_;
  StorageFault fault_;
  std::mutex mutex_;
  Wanted wanted_;
  bool waiting_ = false;
};

}  // namespace sortie::host
