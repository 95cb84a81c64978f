#include "host/storage/match_saver.h"

#include <utility>

#include "host/storage/recording_metadata.h"
#include "text/text.h"

namespace sortie::host {

MatchSaver::MatchSaver(DiskThread& disk_thread, SavedMatch saved, std::filesystem::path recording, Log log)
    : disk_thread_(disk_thread),
      log_(std::move(log)),
      saved_(std::move(saved)),
      recording_(std::move(recording)) {}

void MatchSaver::save(Changes changes) {
  if (!changes.settings && !changes.state && !changes.recording && !changes.claims) return;
  const std::scoped_lock lock(mutex_);
  if (!waiting_) {
    waiting_.emplace();
    disk_thread_.post([self = shared_from_this()] { self->write(); });
  }
  if (changes.settings) waiting_->settings = std::move(changes.settings);
  if (changes.state) waiting_->state = std::move(changes.state);
  if (changes.recording || changes.claims) waiting_->claims = std::move(changes.claims);
  if (changes.recording) waiting_->recording = std::move(changes.recording);
}

void MatchSaver::remove() {
  disk_thread_.post([self = shared_from_this()] {
    if (!self->saved_.folder.empty()) remove_match(std::exchange(self->saved_.folder, {}));
  });
}

// The claims make a recording resumable, so they come after the state that names it.
void MatchSaver::write() {
  std::unique_lock lock(mutex_);
  Changes changes = *std::exchange(waiting_, std::nullopt);
  lock.unlock();
  if (changes.settings) {
    saved_.settings = std::move(*changes.settings);
    ++saved_.settings_serial;
  }
  if (changes.state) saved_.state = std::move(*changes.state);
  if (changes.recording) recording_ = std::move(*changes.recording);
  saved_.recording = recording_.filename().string();
  try {
    if (!saved_.folder.empty()) save_match(saved_);
    saved_.settings = std::string();
    if (changes.claims) save_claims(recording_, *changes.claims);
    failing_ = false;
  } catch (const std::exception& error) {
    if (std::exchange(failing_, true)) return;
    log_({"may not be resumable: " + text::printable(error.what()), LogEntry::Level::Warning, saved_.name});
  }
}

}  // namespace sortie::host
