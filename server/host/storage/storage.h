// A server's folder as its matches use it: where their work for the disk goes, and a check each second that
// notices a folder that is gone, full or stalled, and has whatever failed tried again. It has no thread or
// clock of its own, so a test can replay a faulty run from a seed.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "host/storage/saved_match.h"
#include "host/storage/storage_fault.h"
#include "recording/write_scheduler.h"

namespace sortie::host {

class MatchStore;

class Storage {
 public:
  static constexpr wire::Duration kCheckPeriod = std::chrono::seconds(1);
  static constexpr wire::Duration kStallTime = std::chrono::seconds(5);

  // The storage must outlive their work.
  struct Workers {
    // Has the jobs done in order, on a thread that may wait for the disk.
    std::function<void(std::function<void()>)> post;
    recording::WriteScheduler* writer = nullptr;
    std::function<std::chrono::system_clock::time_point()> clock = std::chrono::system_clock::now;
  };

  // Makes the folder if need be. Throws disk::FileError unless it can be written in.
  Storage(const ServerOptions& options, Workers workers);

  // Returns the saved matches that no running server has, and from now on new ones are saved too. Call it
  // before any other thread has the storage. Throws disk::FileError.
  const std::vector<std::filesystem::path>& take_saved_matches();

  // The rest never wait for the disk, and but for `check` may be called from any thread.
  void check(wire::Time now);
  // With a folder of its own, if matches are saved.
  [[nodiscard]] SavedMatch new_match(std::string name, std::string password_digest,
                                     const std::string& unique) const;
  [[nodiscard]] std::shared_ptr<MatchStore> make_store(const SavedMatch& saved);
  [[nodiscard]] bool is_stalled() const { return stall_.raised(); }
  [[nodiscard]] const ServerOptions& options() const { return options_; }
  [[nodiscard]] const Workers& workers() const { return workers_; }

  // Called on the disk's thread once the folder has been made again, for what else belongs in it.
  std::function<void()> on_remade = [] {};

 private:
  // Returns whether that has changed.
  bool check_for_stall(wire::Time now);
  void check_folder();
  // Forgets those that have no match and nothing left to write.
  std::vector<std::shared_ptr<MatchStore>> stores();

  const ServerOptions& options_;
  Workers workers_;
  std::optional<SavedMatchFolder> saved_;
  StorageFault folder_fault_{options_};
  bool needs_refilling_ = false;  // The disk thread's.

  StorageFault stall_{options_};
  std::atomic<bool> checking_folder_ = false;
  std::uint64_t writer_progress_ = 0;
  wire::Time silent_since_ = wire::kNever;

  std::mutex mutex_;
  std::vector<std::shared_ptr<MatchStore>> stores_;
};

}  // namespace sortie::host
