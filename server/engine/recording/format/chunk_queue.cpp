#include "recording/format/chunk_queue.h"

#include <span>
#include <utility>

#include "sortie/v1/recording.pb.h"

namespace sortie::recording {
namespace {

// A run ends by itself at either of these.
constexpr sim::Tick kFullRunTicks = 600;
constexpr std::size_t kFullRunBytes = std::size_t{1} << 20;
static_assert(kFullRunTicks <= kMaxRunTicks);

}  // namespace

void ChunkQueue::add(const TickInputs& inputs, std::uint64_t hash) {
  const std::size_t reorderings = run_.schedule.size();
  run_.add(inputs);
  hashes_.push_back(hash);
  std::size_t bytes = run_.seats * sizeof(sim::Input) + 2 * sizeof(sim::SeatSet) + sizeof hash;
  for (const sim::Reordering& added : std::span(run_.schedule).subspan(reorderings))
    bytes += sizeof added + added.permutation.size() * sizeof(int);
  grow_run(bytes);
}

void ChunkQueue::add(NameChange change) {
  change.tick = run_.end();
  const NameChange& added = run_.names.emplace_back(std::move(change));
  grow_run(sizeof added + added.name.size() + added.id.size());
}

void ChunkQueue::add(Chat line) {
  line.tick = run_.end();
  const Chat& added = run_.chat.emplace_back(std::move(line));
  grow_run(sizeof added + added.name.size() + added.text.size());
}

void ChunkQueue::add(Job job, std::size_t bytes) {
  end_run();
  jobs_.push_back(std::move(job));
  job_bytes_ += bytes;
}

void ChunkQueue::end_run() {
  if (run_.empty()) return;
  // The next run will be about as long, and its ticks should find room.
  const std::size_t room = hashes_.size() + 2;
  Run next{.first = run_.end(), .seats = run_.seats};
  next.reserve(room);
  jobs_.emplace_back([run = std::exchange(run_, std::move(next)),
                      hashes = std::exchange(hashes_, {})](ChunkEncoder& encoder) mutable {
    run.seal_with(hashes);
    v1::RecordedTicks message;
    encode(run, message);
    encoder.add(ChunkKind::Ticks, run.end(), message);
  });
  job_bytes_ += std::exchange(run_bytes_, 0);
  hashes_.reserve(room);
}

std::vector<ChunkQueue::Job> ChunkQueue::take() {
  job_bytes_ = 0;
  return std::exchange(jobs_, {});
}

void ChunkQueue::grow_run(std::size_t bytes) {
  run_bytes_ += bytes;
  if (hashes_.size() >= kFullRunTicks || run_bytes_ >= kFullRunBytes) end_run();
}

}  // namespace sortie::recording
