#include "host/storage/match_store.h"

#include <utility>

#include <fmt/format.h>

#include "host/storage/recording_folder.h"
#include "host/storage/recording_metadata.h"
#include "text/text.h"

namespace sortie::host {
namespace {

constexpr const char* kStoppedWarning =
    "The recording of this match has stopped: the server cannot write to its disk. It will catch up if it "
    "can.";

}  // namespace

MatchStore::MatchStore(Storage& storage, const SavedMatch& saved)
    : storage_(storage),
      options_(storage.options()),
      name_(saved.name),
      password_digest_(saved.password_digest),
      is_saved_(!saved.folder.empty()),
      saver_(options_, saved) {
  if (!saved.recording.empty())
    playing_ = std::make_shared<Recording>(options_, name_, options_.record_dir / saved.recording);
}

std::unique_ptr<recording::Writer> MatchStore::resume(recording::Playback& playback) {
  return recording::resume_file(playing_->path, playback, writer_options(playing_));
}

void MatchStore::connect(match::Services& services, std::function<void()> wake_match) {
  if (options_.record_dir.empty()) return;
  if (is_saved_) {
    services.save = [this](match::SavedPart part, std::string bytes) {
      (part == match::SavedPart::Settings ? unsaved_.settings : unsaved_.state) = std::move(bytes);
    };
  }
  services.save_claims = [this](const match::Claims& claims) { unsaved_.claims = claims; };
  services.open_recording = std::bind_front(&MatchStore::open_recording, this);
  services.close_recording = std::bind_front(&MatchStore::close_recording, this);
  services.release_recording = std::bind_front(&MatchStore::release_recording, this);
  const std::scoped_lock lock(wake_mutex_);
  wake_ = std::move(wake_match);
}

void MatchStore::deliver(match::Match& match, wire::Time now) {
  if (!has_news_ || !has_news_.exchange(false)) return;
  // A stop is told even if it is over by now.
  if (playing_ && playing_->stop_untold.exchange(false) && !playing_->lost)
    match.warn_of_storage(kStoppedWarning, now);
  if (playing_ && playing_->lost && may_start_file_.exchange(false)) match.record_from_here();
  wants_new_file_ = playing_ && playing_->lost;

  std::erase_if(late_, [&](const SharedRecording& file) {
    if (!file->closed) return false;
    lost_last_ = file->sha256.empty();
    if (!lost_last_) {
      match.announce(fmt::format("An earlier round is now recorded, in {} with SHA-256 {}.",
                                 text::printable(file->path.filename().string()), file->sha256),
                     now);
    }
    return true;
  });

  const SharedRecording file = closing_;
  const bool whole = file && file->closed && !file->sha256.empty();
  const bool settled = whole || (file && (file->closed || file->delayed));
  if (settled) release_recording();
  match.warn_of_storage(warning(), now);  // First, since a result may be the last that its clients read.
  if (whole)
    match.recorded(text::utf8_or_latin1(file->path.filename().string()), file->sha256, now);
  else if (settled)
    match.recorded("", "", now);
}

std::string MatchStore::warning() const {
  const std::string cause = "the server cannot write to its disk.";
  if (playing_ && playing_->lost)
    return "The recording of this match has stopped: " + cause + " It will go on in a new file if it can.";
  if (playing_ && (playing_->fault.raised() || storage_.is_stalled())) return kStoppedWarning;
  if (!late_.empty()) return "The recording of the last round is not stored yet: " + cause;
  if (saver_.is_failing() || storage_.is_stalled()) return "This match may not outlast a restart: " + cause;
  return lost_last_ ? "The recording of the last round is lost: the server could not write to its disk." : "";
}

void MatchStore::save() {
  if (!unsaved_.empty()) pass_on(std::exchange(unsaved_, {}));
}

void MatchStore::close(bool keep) {
  {
    const std::scoped_lock lock(wake_mutex_);
    wake_ = nullptr;
  }
  playing_ = closing_ = nullptr;
  late_.clear();
  if (!keep) pass_on({.recording = "", .closed = true});
}

// A new file waits until the backlog has room, or it would only be given up in its turn.
void MatchStore::check(bool stall_changed) {
  if (saver_.is_failing()) pass_on({});
  const recording::Backlog& backlog = *storage_.workers().writer->backlog();
  may_start_file_ = wants_new_file_ && !storage_.is_stalled() && backlog.bytes < backlog.limit / 2;
  if (stall_changed || may_start_file_) wake();
}

void MatchStore::save_all_again() { pass_on({.everything = true}); }

std::unique_ptr<recording::Writer> MatchStore::open_recording(const sim::World& start,
                                                              const recording::Lineup& lineup,
                                                              recording::Label label,
                                                              std::optional<recording::Ledger> ledger) {
  label.started = std::chrono::system_clock::to_time_t(storage_.workers().clock());
  part_ = playing_ ? part_ + 1 : 1;
  playing_ =
      std::make_shared<Recording>(options_, name_, new_recording_path(options_.record_dir, label, part_));
  unsaved_.recording = playing_->path.filename().string();
  if (std::exchange(lost_last_, false) || storage_.is_stalled()) wake();
  return std::make_unique<recording::Writer>(recording::new_file(playing_->path, writer_options(playing_)),
                                             start, lineup, std::move(label), std::move(ledger));
}

// A finished recording is not resumed, so the standings that count it are saved first.
void MatchStore::close_recording(std::unique_ptr<recording::Writer> writer, const sim::World& last,
                                 const std::string& reason) {
  closing_ = std::exchange(playing_, nullptr);
  save();
  storage_.workers().post([writer = std::shared_ptr(std::move(writer)), last, reason,
                           done = std::bind_front(&MatchStore::note_closed, shared_from_this(), closing_)] {
    writer->finish(last, reason, done);
  });
}

void MatchStore::release_recording() {
  const SharedRecording file = std::exchange(closing_, nullptr);
  if (!file) return;
  unsaved_.recording = "";
  unsaved_.claims.reset();
  if (file->closed) {
    lost_last_ = file->sha256.empty();
  } else {
    note_stopped(*file, "the disk has not closed it in time");
    late_.push_back(file);
  }
  wake();
}

recording::WriterOptions MatchStore::writer_options(const SharedRecording& file) {
  const auto self = shared_from_this();
  const auto save_password = [this, file](Durability durability) {
    if (!password_digest_.empty())
      save_password_digest(*options_.disk, file->path, password_digest_, durability);
  };
  return {.scheduler = storage_.workers().writer,
          .on_failure =
              [self, file](const std::string& cause) {
                file->lost = true;
                ++self->options_.metrics->recordings_lost;
                file->fault.clear();
                self->note_stopped(*file, cause + "; the rest of this file is lost");
              },
          .on_setback =
              [self, file](const std::string& cause, bool delays_closing) {
                self->note_stopped(*file, cause);
                if (delays_closing && !file->delayed.exchange(true)) self->wake();
              },
          .on_recovery =
              [self, file] {
                file->fault.clear("is recorded again, with nothing lost");
                self->wake();
              },
          // The digest comes first, so that no kill leaves a private match's recording open to all.
          .before_open =
              [self, save_password] {
                if (self->options_.metrics->disk_full)
                  throw disk::FileError("the space for recordings is full");
                make_folders(*self->options_.disk, self->options_.record_dir);
                save_password(Durability::Kill);
              },
          .before_commit = std::bind_front(save_password, Durability::PowerLoss),
          .disk = options_.disk};
}

void MatchStore::note_stopped(Recording& file, const std::string& cause) {
  if (!file.fault.raise("goes on, but its recording has stopped: " + cause)) return;
  ++options_.metrics->recordings_failed;
  file.stop_untold = true;
  wake();
}

// The claims go on the thread that writes them. If they will not, the saver meets that again, and reports it.
void MatchStore::note_closed(const SharedRecording& file, const recording::Closed& closed) {
  if (closed.failure.empty()) {
    options_.log({.message = fmt::format("is recorded in {}, SHA-256 {}",
                                         text::printable(file->path.string()), closed.sha256),
                  .match = name_});
  }
  file->fault.clear();
  storage_.workers().post([self = shared_from_this(), file, sha256 = closed.sha256] {
    try {
      self->options_.disk->remove(claims_path(file->path));
    } catch (const disk::FileError&) {  // NOLINT(bugprone-empty-catch)
    }
    file->sha256 = sha256;
    file->closed = true;
    self->wake();
  });
}

void MatchStore::pass_on(MatchSaver::Changes changes) {
  if (!saver_.add(std::move(changes))) return;
  storage_.workers().post([self = shared_from_this()] {
    if (self->saver_.write()) self->wake();
  });
}

void MatchStore::wake() {
  has_news_ = true;
  const std::scoped_lock lock(wake_mutex_);
  if (wake_) wake_();
}

}  // namespace sortie::host
