#include "recording/output_file.h"

#include <algorithm>
#include <utility>

#include "recording/file.h"

namespace sortie::recording {
namespace {

FileLost changed_on_disk(const std::filesystem::path& path) {
  return FileLost(disk::about_file(path, "it no longer holds what was written to it"));
}

void lock_output(disk::File& file) {
  if (!file.try_lock()) throw FileInUse(disk::about_file(file.path(), "it is still being written"));
}

}  // namespace

OutputFile::OutputFile(disk::Disk& disk, std::filesystem::path path, std::function<void()> before_create)
    : disk_(&disk), path_(std::move(path)), before_create_(std::move(before_create)) {}

std::uint64_t OutputFile::reopen() {
  lock_output(file_.emplace(path_, disk::OpenMode::Update, *disk_));
  sync_may_have_failed_ = true;  // For its last writer.
  return file_->size();
}

void OutputFile::keep(std::uint64_t size) {
  written_ = size;
  digest_ = read_back(*file_, /*copy=*/false);
  file_->truncate(size);
}

void OutputFile::write() {
  if (!file_ && displaced_ && displaced_->has_its_name()) file_.swap(displaced_);  // It has been moved back.
  if (file_)
    check_in_place();
  else
    create();
  try {
    fill();
  } catch (const FileError&) {
    if (written_ > 0 && !displaced_) throw;
    disk_->remove(path_);
    file_.reset();
    throw;
  }
}

// Only the first sync after a failure tells of it, so the bytes are handed to the system anew.
std::string OutputFile::commit() {
  write();
  verify(*file_, /*copy=*/std::exchange(sync_may_have_failed_, true));
  file_->commit();
  check_in_place();
  file_.reset();
  return digest_.finish();
}

void OutputFile::abandon() {
  file_.reset();
  displaced_.reset();
  unwritten_ = std::string();
}

void OutputFile::check_in_place() {
  if (file_->has_its_name()) {
    if (!displaced_ && file_->size() < written_) throw changed_on_disk(path_);
    return;
  }
  if (!displaced_) displaced_ = std::move(file_);
  file_.reset();
  throw FileError(disk::about_file(path_, "it has been deleted or moved"));
}

void OutputFile::create() {
  if (before_create_) before_create_();
  try {
    disk::File file(path_, disk::OpenMode::New, *disk_);
    lock_output(file);
    file_ = std::move(file);
  } catch (const FileError& error) {
    if (error.code() == std::errc::file_exists) throw FileLost(error.what(), error.code());
    throw;
  }
}

// A write that failed half way has left the start of these same bytes.
void OutputFile::fill() {
  if (displaced_) verify(*displaced_, /*copy=*/true);
  displaced_.reset();
  if (unwritten_.empty()) return;
  file_->seek(written_);
  file_->write(unwritten_);
  written_ += unwritten_.size();
  digest_.add(std::exchange(unwritten_, {}));
}

Sha256 OutputFile::read_back(disk::File& source, bool copy) {
  constexpr std::uint64_t kBlockBytes = std::uint64_t{64} << 10;
  Sha256 digest;
  for (std::uint64_t offset = 0; offset < written_; offset += kBlockBytes) {
    source.seek(offset);
    const std::string block = source.read(std::min(kBlockBytes, written_ - offset));
    digest.add(block);
    if (!copy) continue;
    file_->seek(offset);
    file_->write(block);
  }
  return digest;
}

void OutputFile::verify(disk::File& source, bool copy) {
  if (read_back(source, copy).finish() != digest_.finish()) throw changed_on_disk(path_);
}

}  // namespace sortie::recording
