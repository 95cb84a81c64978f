// Many worlds of one setup, stepped together into arrays. It knows nothing of Python, and so needs no GIL.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "action.h"
#include "observation.h"
#include "pilot/pilot.h"
#include "sim/step.h"
#include "thread_pool.h"

namespace sortie::python {

// Each is by world, and then by agent.
struct Transitions {
  float* observations = nullptr;
  float* rewards = nullptr;
  bool* terminated = nullptr;
  bool* truncated = nullptr;
};

class Batch {
 public:
  // `bots` is by seat. The agents are the seats that have none, in order.
  Batch(std::shared_ptr<const sim::Stage> stage, int size, std::vector<std::optional<pilot::Skill>> bots,
        int threads);

  [[nodiscard]] int size() const { return static_cast<int>(worlds_.size()); }
  [[nodiscard]] const std::vector<int>& agents() const { return agents_; }
  [[nodiscard]] sim::World world(int index) const;

  // World i gets the seed `first_seed + i`.
  void reset(std::uint64_t first_seed, float* observations);
  // Starts one world again, with its seed raised by the number of worlds.
  void restart(int index, float* observations);
  // Throws std::invalid_argument, and plays nothing, if any action is wrong.
  void step(std::span<const std::int64_t> actions, const Transitions& out);
  // What a bot would do in each agent's seat.
  void write_bot_actions(pilot::Skill skill, std::int64_t* out);

 private:
  // A cache line apart, so that the threads do not slow each other.
  struct alignas(64) Worker {
    sim::Stage stage;  // See `lend_stage`.
    sim::Scratch scratch;
    sim::Events events;
    Observer observer;
    alignas(64) std::atomic<int> taken = 0;  // Of its share of the worlds.
  };

  // Calls `work(worker, index)` for each world, on all the threads.
  void for_each_world(const auto& work);
  // A stage for each world would differ only in its seed, and together they would flood the cache. So a
  // worker has one, which it lends to the world that it is working on.
  std::shared_ptr<const sim::Stage> lend_stage(Worker& worker, int index) const;
  void start(Worker& worker, int index, std::uint64_t seed, float* observations);
  void step_world(Worker& worker, int index, const Transitions& out);
  void observe(Worker& worker, int index, float* observations) const;

  std::shared_ptr<const sim::Stage> stage_;
  std::vector<std::optional<pilot::Skill>> bots_;
  std::vector<int> agents_;
  std::vector<sim::World> worlds_;
  std::vector<std::uint64_t> seeds_;
  std::vector<sim::Input> keys_;  // By world, and then by agent.
  std::vector<Worker> workers_;
  ThreadPool threads_;
  bool backwards_ = false;
};

}  // namespace sortie::python
