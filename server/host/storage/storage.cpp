#include "host/storage/storage.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "host/storage/match_store.h"
#include "host/storage/recording_folder.h"

namespace sortie::host {

Storage::Storage(const ServerOptions& options, Workers workers)
    : options_(options), workers_(std::move(workers)) {
  if (options.record_dir.empty()) return;
  try {
    make_folders(*options.disk, options.record_dir);
    options.disk->check_writable(options.record_dir);
  } catch (const disk::FileError& error) {
    throw disk::FileError(fmt::format("cannot record in {}: {}", text::quote(options.record_dir.string()),
                                      error.code().message()),
                          error.code());
  }
}

const std::vector<std::filesystem::path>& Storage::take_saved_matches() {
  return saved_.emplace(*options_.disk, options_.record_dir).found();
}

SavedMatch Storage::new_match(std::string name, std::string password_digest,
                              const std::string& unique) const {
  return {.folder = saved_ ? saved_->new_path(workers_.clock(), unique) : "",
          .name = std::move(name),
          .password_digest = std::move(password_digest)};
}

std::shared_ptr<MatchStore> Storage::make_store(const SavedMatch& saved) {
  auto store = std::make_shared<MatchStore>(*this, saved);
  const std::scoped_lock lock(mutex_);
  return stores_.emplace_back(std::move(store));
}

std::vector<std::shared_ptr<MatchStore>> Storage::stores() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(stores_, [](const auto& store) { return store.use_count() == 1 && !store->is_behind(); });
  return stores_;
}

void Storage::check(wire::Time now) {
  const bool stall_changed = check_for_stall(now);
  if (!options_.record_dir.empty() && !checking_folder_.exchange(true))
    workers_.post([this] { check_folder(); });
  for (const std::shared_ptr<MatchStore>& store : stores()) store->check(stall_changed);
}

bool Storage::check_for_stall(wire::Time now) {
  const std::uint64_t progress = workers_.writer->progress();
  if (std::exchange(writer_progress_, progress) != progress && !checking_folder_) {
    silent_since_ = now;
    return stall_.clear("the disk answers again");
  }
  silent_since_ = std::min(silent_since_, now);
  return now - silent_since_ >= kStallTime && stall_.raise("cannot record: the disk does not answer");
}

void Storage::check_folder() {
  disk::Disk& disk = *options_.disk;
  const std::filesystem::path& folder = options_.record_dir;
  try {
    if (saved_ ? !saved_->is_in_place() : !disk.exists(folder)) {
      folder_fault_.raise(
          disk::about_file(folder, "it has been deleted or moved, or its saved matches have"));
      needs_refilling_ = true;
      make_folders(disk, folder);
      if (saved_) saved_->remake();
    }
    if (needs_refilling_) {
      for (const std::shared_ptr<MatchStore>& store : stores()) store->save_all_again();
      on_remade();
      needs_refilling_ = false;
    }
    disk.check_writable(folder);
    if (disk.is_full(folder))
      throw disk::FileError(folder, "record in it", std::make_error_code(std::errc::no_space_on_device));
    folder_fault_.clear("the folder of recordings can be written in again");
  } catch (const std::exception& error) {
    folder_fault_.raise(error.what());
  }
  checking_folder_ = false;
}

}  // namespace sortie::host
