#include "host/storage/match_saver.h"

#include <utility>

#include "host/storage/recording_metadata.h"

namespace sortie::host {

MatchSaver::MatchSaver(const ServerOptions& options, SavedMatch saved)
    : options_(options), fault_(options, saved.name), wanted_{.match = std::move(saved)} {}

bool MatchSaver::add(Changes changes) {
  const std::scoped_lock lock(mutex_);
  SavedMatch& match = wanted_.match;
  wanted_.new_settings |= changes.settings || changes.everything;
  wanted_.new_state |= changes.state || changes.recording || wanted_.new_settings;
  wanted_.new_claims |= changes.claims || changes.everything;
  wanted_.closed |= changes.closed;
  if (changes.settings) {
    match.settings = std::move(*changes.settings);
    ++match.settings_serial;
  }
  if (changes.state) match.state = std::move(*changes.state);
  if (changes.recording && changes.recording != match.recording) {
    if (!match.recording.empty()) wanted_.ended.push_back(match.recording);
    match.recording = std::move(*changes.recording);
    wanted_.claims.reset();
  }
  if (changes.claims) wanted_.claims = std::move(changes.claims);
  if (wanted_.closed) {  // On a failing disk the saver outlives its match, and settings can be large.
    std::string().swap(match.settings);
    std::string().swap(match.state);
  }
  return !std::exchange(waiting_, true);
}

bool MatchSaver::write() {
  std::unique_lock lock(mutex_);
  std::string settings = std::exchange(wanted_.match.settings, {});  // Too large to copy unless it is new.
  Wanted taken = wanted_;
  if (taken.new_settings) taken.match.settings = settings;
  wanted_.match.settings = std::move(settings);
  waiting_ = wanted_.new_settings = wanted_.new_state = wanted_.new_claims = false;
  lock.unlock();

  try {
    store(taken);
  } catch (const disk::FileError& error) {
    lock.lock();
    wanted_.new_settings = wanted_.new_state = wanted_.new_claims = true;
    lock.unlock();
    return fault_.raise(std::string("is not saved, and may not outlast a restart: ") + error.what());
  }
  lock.lock();
  wanted_.ended.erase(wanted_.ended.begin(), wanted_.ended.begin() + std::ssize(taken.ended));
  lock.unlock();
  return fault_.clear("is saved again");
}

// A recording is resumed if it has claims or the state names it. So an ended round loses its claims before
// the state moves on, and a new one gets them only once the state names it.
void MatchSaver::store(const Wanted& wanted) const {
  disk::Disk& disk = *options_.disk;
  const SavedMatch& match = wanted.match;
  for (const std::string& name : wanted.ended) disk.remove(claims_path(options_.record_dir / name));
  if (wanted.closed) {
    if (!match.folder.empty()) remove_match(disk, match.folder);
    return;
  }
  if (wanted.new_state && !match.folder.empty() && !match.state.empty())
    save_match(disk, match, wanted.new_settings);
  if (wanted.new_claims && wanted.claims && !match.recording.empty())
    save_claims(disk, options_.record_dir / match.recording, *wanted.claims);
}

}  // namespace sortie::host
