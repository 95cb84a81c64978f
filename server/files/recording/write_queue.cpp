#include "recording/write_queue.h"

#include <utility>

#include "sortie/v1/recording.pb.h"

namespace sortie::recording {
namespace {

// A run ends by itself at either of these.
constexpr sim::Tick kFullRunTicks = 600;
constexpr std::size_t kFullRunBytes = std::size_t{1} << 20;
static_assert(kFullRunTicks <= kMaxRunTicks);

// A disk that has stopped answering costs the recording, and not all of the server's memory.
constexpr std::size_t kMaxWaitingBytes = std::size_t{128} << 20;

}  // namespace

WriteQueue::WriteQueue(std::unique_ptr<OutputFile> file, ChunkEncoder encoder, const sim::World& start,
                       std::function<void(const std::string&)> on_failure)
    : run_{.first = start.tick, .seats = start.stage->seats()},
      path_(file->path()),
      file_(std::move(file)),
      encoder_(std::move(encoder)),
      on_failure_(std::move(on_failure)) {}

void WriteQueue::add(const TickInputs& turn, std::uint64_t hash) {
  const std::scoped_lock lock(mutex_);
  if (!is_open()) return;
  const std::size_t reorderings = run_.schedule.size();
  run_.add(turn);
  hashes_.push_back(hash);
  std::size_t bytes = run_.seats * sizeof(sim::Input) + 2 * sizeof(sim::SeatSet) + sizeof hash;
  for (const sim::Reordering& added : std::span(run_.schedule).subspan(reorderings))
    bytes += sizeof added + added.permutation.size() * sizeof(int);
  grow_run(bytes);
}

void WriteQueue::add(NameChange naming) {
  const std::scoped_lock lock(mutex_);
  if (!is_open()) return;
  naming.tick = run_.end();
  grow_run(sizeof(NameChange) + run_.names.emplace_back(std::move(naming)).name.size());
}

void WriteQueue::add(Chat line) {
  const std::scoped_lock lock(mutex_);
  if (!is_open()) return;
  line.tick = run_.end();
  const Chat& added = run_.chat.emplace_back(std::move(line));
  grow_run(sizeof added + added.name.size() + added.text.size());
}

void WriteQueue::add(Job job, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  queue_run();
  queue(std::move(job), bytes);
}

void WriteQueue::end_run() {
  const std::scoped_lock lock(mutex_);
  queue_run();
}

void WriteQueue::close(std::function<void(const Closed&)> done) {
  const std::scoped_lock lock(mutex_);
  if (closing_) return;
  queue_run();
  closing_ = true;
  done_ = std::move(done);
}

bool WriteQueue::has_jobs() {
  const std::scoped_lock lock(mutex_);
  return !jobs_.empty();
}

void WriteQueue::grow_run(std::size_t bytes) {
  run_bytes_ += bytes;
  if (hashes_.size() >= kFullRunTicks || run_bytes_ >= kFullRunBytes) queue_run();
}

void WriteQueue::queue_run() {
  if (run_.empty()) return;
  // The next run will be about as long, and its ticks should find room.
  const std::size_t room = hashes_.size() + 2;
  Run next{.first = run_.end(), .seats = run_.seats};
  next.reserve(room);
  queue(
      [run = std::exchange(run_, std::move(next)),
       hashes = std::exchange(hashes_, {})](ChunkEncoder& encoder) mutable {
        run.seal_with(hashes);
        v1::RecordedTicks message;
        encode(run, message);
        encoder.add(ChunkKind::Ticks, run.end(), message);
      },
      std::exchange(run_bytes_, 0));
  hashes_.reserve(room);
}

void WriteQueue::queue(Job job, std::size_t bytes) {
  if (!is_open()) return;
  if (waiting_bytes_ > kMaxWaitingBytes) {
    failure_ = disk::about_file(path_, "the disk does not keep up with the match");
    return;
  }
  waiting_bytes_ += bytes;
  jobs_.push_back(std::move(job));
}

void WriteQueue::use_file(const std::function<void()>& action, std::string failure) {
  if (file_ == nullptr) return;
  try {
    action();
  } catch (const FileError& error) {
    failure = error.what();
  } catch (const std::exception& error) {
    failure = disk::about_file(path_, error.what());
  }
  if (failure.empty()) return;
  file_ = nullptr;
  {
    const std::scoped_lock lock(mutex_);
    failure_ = failure;
  }
  if (on_failure_) on_failure_(failure);
}

bool WriteQueue::empty() {
  if (closed_) return false;
  std::unique_lock lock(mutex_);
  const std::vector<Job> jobs = std::exchange(jobs_, {});
  std::string failure = failure_;
  waiting_bytes_ = 0;
  closed_ = closing_;
  lock.unlock();

  const auto write = [&] {
    for (const Job& job : jobs) job(encoder_);
    file_->add(encoder_.take());
  };
  use_file(write, std::move(failure));
  return closed_;
}

void WriteQueue::put_away() {
  Closed outcome;
  use_file([&] { outcome.sha256 = file_->close(); });
  file_ = nullptr;
  std::unique_lock lock(mutex_);
  outcome.failure = failure_;
  const auto done = std::exchange(done_, {});
  lock.unlock();
  if (done) done(outcome);
}

}  // namespace sortie::recording
