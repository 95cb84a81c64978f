// All that one match stores: the recording of each round, and what brings it back after a restart. It gives
// the match its services for those, hands the work to other threads, and tells the match how that went.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "host/storage/match_saver.h"
#include "host/storage/storage.h"
#include "match/match.h"
#include "recording/file.h"

namespace sortie::host {

class MatchStore : public std::enable_shared_from_this<MatchStore> {
 public:
  MatchStore(Storage& storage, const SavedMatch& saved);

  // Goes on with the recording that its SavedMatch names. It waits for the disk, so call it before the match
  // has a thread. Throws as recording::resume_file does.
  std::unique_ptr<recording::Writer> resume(recording::Playback& playback);

  // These five are for the match's thread. `wake_match` is called from any other, to have `deliver` called.
  void connect(match::Services& services, std::function<void()> wake_match);
  void deliver(match::Match& match, wire::Time now);
  // After each change to the match: passes on what it wants saved.
  void save();
  // No later server is to bring the match back, though it is still open.
  void forget() { pass_on({.closed = true}); }
  // The match has closed. With `keep`, the next server brings it back.
  void close(bool keep);

  // The rest are for any thread. This one tries again whatever has failed.
  void check(bool stall_changed);
  void save_all_again();
  // Calls `done` on the disk's thread, once what has been passed on is written or has failed.
  void when_saved(std::function<void()> done) const { storage_.workers().post(std::move(done)); }
  [[nodiscard]] bool is_behind() const { return saver_.is_failing(); }
  [[nodiscard]] bool is_saved() const { return is_saved_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& password_digest() const { return password_digest_; }

 private:
  // One file, as the threads that write it leave word of it.
  struct Recording {
    Recording(const ServerOptions& options, const std::string& match, std::filesystem::path file)
        : path(std::move(file)), fault(options, match) {}

    const std::filesystem::path path;
    StorageFault fault;
    std::atomic<bool> stop_untold = false;
    std::atomic<bool> lost = false;     // It will never be whole.
    std::atomic<bool> delayed = false;  // The disk has refused to close it, so far.
    std::atomic<bool> closed = false;
    std::string sha256;  // Set before `closed`, if it is whole.
  };
  using SharedRecording = std::shared_ptr<Recording>;

  std::unique_ptr<recording::Writer> open_recording(const sim::World& start, const recording::Lineup& lineup,
                                                    recording::Label label,
                                                    std::optional<recording::Ledger> ledger);
  void close_recording(std::unique_ptr<recording::Writer> writer, const sim::World& last,
                       const std::string& reason);
  void release_recording();
  [[nodiscard]] std::string warning() const;

  recording::WriterOptions writer_options(const SharedRecording& file);
  void note_stopped(Recording& file, const std::string& cause);
  void note_closed(const SharedRecording& file, const recording::Closed& closed);
  void pass_on(MatchSaver::Changes changes);
  void wake();

  Storage& storage_;
  const ServerOptions& options_;
  const std::string name_;
  const std::string password_digest_;  // Empty if it has no password.
  const bool is_saved_;
  MatchSaver saver_;

  // The match's thread's.
  MatchSaver::Changes unsaved_;
  SharedRecording playing_;
  SharedRecording closing_;            // Its round waits to tell its result.
  std::vector<SharedRecording> late_;  // Their results were told without them.
  bool lost_last_ = false;             // Of those whose results were told, until another is opened.
  int part_ = 1;

  std::atomic<bool> has_news_ = true;
  std::atomic<bool> wants_new_file_ = false;
  std::atomic<bool> may_start_file_ = false;
  std::mutex wake_mutex_;
  std::function<void()> wake_;
};

}  // namespace sortie::host
