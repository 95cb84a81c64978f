#include "host/storage/recovery.h"

#include <algorithm>
#include <list>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "host/storage/recording_folder.h"
#include "host/storage/recording_metadata.h"
#include "recording/file.h"
#include "text/text.h"

namespace sortie::host {
namespace {

namespace fs = std::filesystem;

// Held while rounds are resumed, so that a server short of descriptors still has some to answer with.
constexpr int kSpareDescriptors = 6;

// Nothing is wrong with the file, so it is tried again at the next start.
class NotNow : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Recovery {
 public:
  Recovery(Storage& storage, const std::function<std::string()>& make_secret,
           const std::function<void(RecoveredMatch)>& host)
      : storage_(storage),
        options_(storage.options()),
        disk_(*options_.disk),
        make_secret_(make_secret),
        host_(host) {}

  void run() {
    for (const fs::path& folder : storage_.take_saved_matches()) {
      const bool left = !settle(folder, [&] { load(folder); });
      has_unread_match_ = has_unread_match_ || left;
    }
    resume_rounds();
    for (SavedMatch& saved : saved_) restore_lobby(std::move(saved));
  }

 private:
  // Sets the file aside if `action` finds it bad. Returns false if it is left for the next start, or to the
  // server that is playing it.
  bool settle(const fs::path& path, const std::function<void()>& action) {
    try {
      action();
    } catch (const recording::FileInUse&) {
      return false;
    } catch (const NotNow& error) {
      return leave(path, error);
    } catch (const std::bad_alloc& error) {
      return leave(path, error);
    } catch (const disk::FileError& error) {
      if (error.code()) return leave(path, error);
      give_up(path, error);
    } catch (const std::exception& error) {
      give_up(path, error);
    }
    return true;
  }

  bool leave(const fs::path& path, const std::exception& cause) const {
    report(fmt::format("{} is left for the next start: {}", path.string(), cause.what()));
    return false;
  }

  void give_up(const fs::path& path, const std::exception& cause) const {
    try {
      const fs::path place = set_aside(disk_, options_.record_dir, path);
      report(
          fmt::format("a match cannot be resumed, and is set aside as {}: {}", place.string(), cause.what()));
    } catch (const disk::FileError& error) {
      report(fmt::format("a match cannot be resumed: {}; nor moved away: {}", cause.what(), error.what()));
    }
  }

  void report(const std::string& message) const {
    ++options_.metrics->storage_failures;
    options_.log({text::printable(message), LogEntry::Level::Error});
  }

  // For what no match depends on.
  void try_to(const std::function<void()>& clear) const {
    try {
      clear();
    } catch (const disk::FileError& error) {
      report(error.what());
    }
  }

  // A match is made of it here, so that what is wrong with it is never blamed on its recording.
  void load(const fs::path& folder) {
    SavedMatch saved = load_match(disk_, folder);
    const match::Match trial(saved.name, match::Saved{saved.settings, saved.state},
                             options_.defaults.timeouts, {.make_secret = make_secret_}, {});
    saved_.push_back(std::move(saved));
  }

  // Those that have claims or that a saved match names, newest first: the names of one match's files differ
  // first in their dates.
  std::vector<std::string> find_rounds() {
    const std::vector<std::string> names = disk_.list(options_.record_dir);
    std::set<std::string> named;
    for (const SavedMatch& saved : saved_) named.insert(saved.recording);
    std::vector<std::string> rounds;
    for (const std::string& name : names) {
      try_to([&] { tidy_up(disk_, options_.record_dir / name); });
      if (name.ends_with(recording::kExtension) &&
          (named.contains(name) || std::ranges::binary_search(names, claims_path(name).string()))) {
        rounds.push_back(name);
      }
    }
    std::ranges::reverse(rounds);
    return rounds;
  }

  void resume_rounds() {
    const std::vector<std::string> rounds = find_rounds();
    std::vector<disk::File> spare;
    try_to([&] {
      while (!rounds.empty() && std::ssize(spare) < kSpareDescriptors)
        spare.emplace_back(options_.record_dir, disk::OpenMode::Read, disk_);
    });
    for (const std::string& name : rounds) {
      const auto own = std::ranges::find(saved_, name, &SavedMatch::recording);
      const fs::path path = options_.record_dir / name;
      bool resumed = false;
      const bool left = !settle(path, [&] { resumed = resume(path, own == saved_.end() ? nullptr : &*own); });
      if (own != saved_.end() && (resumed || left)) saved_.erase(own);
    }
  }

  // False if there is no round to go on with. The released server saved no match beside its rounds.
  bool resume(const fs::path& path, const SavedMatch* own) {
    if (!disk_.exists(path)) return false;
    recording::Playback playback = recording::open_playback(path, disk_);
    if (playback.finished()) {
      disk_.remove(claims_path(path));
      return false;
    }
    if (own == nullptr && has_unread_match_) throw NotNow("it may belong to a saved match that is left too");
    const recording::Label label = playback.label();
    SavedMatch saved = own != nullptr
                           ? *own
                           : storage_.new_match(match::sanitize(label.match, wire::kMaxMatchNameBytes),
                                                load_password_digest(disk_, path), make_secret_());
    saved.recording = path.filename().string();
    if (names_.contains(saved.name)) throw NotNow("a newer round has its match's name");

    const match::Timeouts& timeouts = options_.defaults.timeouts;
    RecoveredMatch::Round round{
        .settings = match::read_label(label, playback.world().stage, timeouts),
        .unfinished = {.id = match::sanitize(label.match_id, wire::kMaxMatchNameBytes),
                       .claims = load_claims(disk_, path)}};
    if (own != nullptr) round.unfinished.saved = match::Saved{saved.settings, saved.state};
    const std::shared_ptr<MatchStore> store = storage_.make_store(saved);
    round.unfinished.writer = store->resume(playback);
    round.unfinished.world = playback.world();
    round.unfinished.lineup = playback.lineup();
    host_({.store = store, .round = std::move(round)});
    names_.insert(saved.name);
    options_.log(
        {.message = fmt::format("is resumed at tick {}, and waits for its players", playback.world().tick),
         .match = saved.name});
    return true;
  }

  void restore_lobby(SavedMatch saved) {
    if (!names_.insert(saved.name).second) {
      leave(saved.folder, NotNow("another match has its name"));
      return;
    }
    const fs::path recording = options_.record_dir / saved.recording;
    if (!std::exchange(saved.recording, {}).empty()) {
      try_to([&] {  // A crash came before its file, or that has been deleted.
        if (!disk_.exists(recording) &&
            !disk_.exists(options_.record_dir / kSetAsideName / recording.filename())) {
          remove_recording(disk_, recording);
        }
      });
    }
    options_.log({.message = "is restored, and waits for its players", .match = saved.name});
    host_({.store = storage_.make_store(saved),
           .timeouts = options_.defaults.timeouts,
           .lobby = {saved.settings, saved.state}});
  }

  Storage& storage_;
  const ServerOptions& options_;
  disk::Disk& disk_;
  const std::function<std::string()>& make_secret_;
  const std::function<void(RecoveredMatch)>& host_;
  std::list<SavedMatch> saved_;  // Newest first.
  bool has_unread_match_ = false;
  std::set<std::string> names_;
};

}  // namespace

void RecoveredMatch::revive(std::optional<match::Match>& match, match::Services services, wire::Time now) && {
  if (round)
    match.emplace(store->name(), round->settings, std::move(services), std::move(round->unfinished), now);
  else
    match.emplace(store->name(), lobby, timeouts, std::move(services), now);
}

void recover_matches(Storage& storage, const std::function<std::string()>& make_secret,
                     const std::function<void(RecoveredMatch)>& host) {
  Recovery(storage, make_secret, host).run();
}

}  // namespace sortie::host
