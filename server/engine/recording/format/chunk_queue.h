// Chunks that are yet to be encoded, and the run of ticks that is still growing. Adding costs a few copies;
// sealing, encoding and compressing are left to whoever takes the jobs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "recording/format/chunk.h"
#include "recording/format/run.h"

namespace sortie::recording {

class ChunkQueue {
 public:
  // Encodes something that comes after all that was added before.
  using Job = std::function<void(ChunkEncoder&)>;

  // The first call: says which tick comes next.
  void start(sim::Tick tick, int seats) { run_ = {.first = tick, .seats = seats}; }

  void add(const TickInputs& inputs, std::uint64_t hash);
  // These two are stamped with the present tick.
  void add(NameChange change);
  void add(Chat line);
  // `bytes` is about what the job holds in memory.
  void add(Job job, std::size_t bytes);
  void end_run();

  // These three are about the jobs, which the growing run is not yet among.
  [[nodiscard]] bool empty() const { return jobs_.empty(); }
  [[nodiscard]] std::size_t bytes() const { return job_bytes_; }
  std::vector<Job> take();

 private:
  void grow_run(std::size_t bytes);

  Run run_;
  std::vector<std::uint64_t> hashes_;
  std::size_t run_bytes_ = 0;
  std::vector<Job> jobs_;
  std::size_t job_bytes_ = 0;
};

}  // namespace sortie::recording
