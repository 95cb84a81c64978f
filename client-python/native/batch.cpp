#include "batch.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <utility>

namespace sortie::python {
namespace {

constexpr int kWorldsAtATime = 16;

// Many worlds do not fit in the cache, so the next one is fetched while this one is played.
// Inlined, since GCC drops a call to a function that only prefetches.
[[gnu::always_inline]] inline void prefetch(const sim::World& world) {
  constexpr std::size_t kCacheLine = 64;
  for (const auto bytes : {std::as_bytes(std::span(world.seats)), std::as_bytes(std::span(world.awake)),
                           std::as_bytes(std::span(world.things))}) {
    for (std::size_t offset = 0; offset < bytes.size(); offset += kCacheLine)
      __builtin_prefetch(&bytes[offset]);
  }
}

}  // namespace

Batch::Batch(std::shared_ptr<const sim::Stage> stage, int size, std::vector<std::optional<pilot::Skill>> bots,
             int threads)
    : stage_(std::move(stage)),
      bots_(std::move(bots)),
      worlds_(size, sim::make_world(stage_)),
      seeds_(size, stage_->setup.seed),
      workers_(std::clamp(size / kWorldsAtATime, 1, threads)) {
  for (Worker& worker : workers_) worker.stage = *stage_;
  for (int seat = 0; seat < stage_->seats(); ++seat)
    if (!bots_[seat]) agents_.push_back(seat);
  keys_.resize(worlds_.size() * agents_.size());
}

sim::World Batch::world(int index) const {
  sim::World copy = worlds_[index];
  copy.stage = sim::with_seed(*stage_, seeds_[index]);
  return copy;
}

std::shared_ptr<const sim::Stage> Batch::lend_stage(Worker& worker, int index) const {
  worker.stage.setup.seed = seeds_[index];
  return {std::shared_ptr<void>(), &worker.stage};
}

// The threads last only for the call, so a process can fork between two.
void Batch::for_each_world(const auto& work) {
  std::atomic<int> next = 0;
  const auto take_worlds = [&](Worker& worker) {
    for (int first = 0; (first = next.fetch_add(kWorldsAtATime)) < size();) {
      for (int index = first; index < std::min(first + kWorldsAtATime, size()); ++index) {
        if (index + 1 < std::min(first + kWorldsAtATime, size())) prefetch(worlds_[index + 1]);
        worlds_[index].stage = lend_stage(worker, index);
        work(worker, index);
      }
    }
  };
  std::vector<std::future<void>> others;
  for (Worker& worker : std::span(workers_).subspan(1))
    others.push_back(std::async(std::launch::async, take_worlds, std::ref(worker)));
  take_worlds(workers_.front());
  for (std::future<void>& other : others) other.get();
}

void Batch::reset(std::uint64_t first_seed, float* observations) {
  for_each_world([&](Worker& worker, int index) { start(worker, index, first_seed + index, observations); });
}

void Batch::restart(int index, float* observations) {
  start(workers_.front(), index, seeds_[index] + size(), observations);
}

void Batch::start(Worker& worker, int index, std::uint64_t seed, float* observations) {
  seeds_[index] = seed;
  worlds_[index] = sim::make_world(lend_stage(worker, index));
  observe(worker, index, observations);
}

void Batch::step(std::span<const std::int64_t> actions, const Transitions& out) {
  for (std::size_t row = 0; row < keys_.size(); ++row)
    keys_[row] = keys_of(actions.subspan(row * kActionColumns.size()).first<kActionColumns.size()>());
  for_each_world([&](Worker& worker, int index) { step_world(worker, index, out); });
}

void Batch::step_world(Worker& worker, int index, const Transitions& out) {
  sim::World& world = worlds_[index];
  const std::size_t first = index * agents_.size();
  std::array<sim::Input, sim::kMaxSeats> keys;
  std::array<std::int64_t, sim::kMaxSeats> scores;
  for (std::size_t seat = 0, row = first; seat < bots_.size(); ++seat) {
    keys[seat] = bots_[seat] ? pilot::fly(world, static_cast<int>(seat), *bots_[seat])
                             : pilot::assist(world, static_cast<int>(seat), keys_[row++]);
    scores[seat] = world.seats[seat].score;
  }
  play_tick(world, std::span(keys).first(bots_.size()), worker.scratch, worker.events);

  const bool out_of_planes =
      std::ranges::all_of(agents_, [&](int seat) { return world.plane_of(seat).status == sim::Status::Out; });
  const bool terminated = out_of_planes || (world.over() && world.ending != sim::Ending::TimeLimit);
  for (std::size_t row = first; const int seat : agents_) {
    out.rewards[row] = static_cast<float>(world.seats[seat].score - scores[seat]);
    out.terminated[row] = terminated;
    out.truncated[row++] = world.over() && !terminated;
  }
  observe(worker, index, out.observations);
}

void Batch::observe(Worker& worker, int index, float* observations) const {
  worker.observer.look_at(worlds_[index]);
  for (std::size_t row = index * agents_.size(); const int seat : agents_) {
    worker.observer.write(
        seat, std::span<float, kObservationSize>(observations + row++ * kObservationSize, kObservationSize));
  }
}

void Batch::write_bot_actions(pilot::Skill skill, std::int64_t* out) {
  for_each_world([&](Worker& /*worker*/, int index) {
    const sim::World& world = worlds_[index];
    std::int64_t* next = out + index * agents_.size() * kActionColumns.size();
    for (const int seat : agents_) {
      next = std::ranges::copy(action_of(pilot::fly(world, seat, skill), world.seats[seat].inverted()), next)
                 .out;
    }
  });
}

}  // namespace sortie::python
