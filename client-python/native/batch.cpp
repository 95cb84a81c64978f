#include "batch.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sortie::python {
namespace {

// Fewer are not worth waking a thread for.
constexpr int kLeastShare = 16;
constexpr int kWorldsInARun = 8;

// Inlined, since GCC drops a call to a function that only prefetches.
[[gnu::always_inline]] inline void prefetch(const auto& items, std::size_t stride = 64) {
  const auto bytes = std::as_bytes(std::span(items));
  for (std::size_t offset = 0; offset < bytes.size(); offset += stride) __builtin_prefetch(&bytes[offset]);
}

// A thread's worlds, in the order that it takes them.
struct Share {
  int first = 0;
  int size = 0;
  bool backwards = false;

  [[nodiscard]] int operator[](int place) const { return first + (backwards ? size - 1 - place : place); }
};

// Many worlds do not fit in the cache, so those to come are fetched while one is played. It takes three
// stages, since each reads where the next one's data is. Those from `end` on may be another thread's.
[[gnu::always_inline]] inline void prefetch_after(std::span<const sim::World> worlds, Share share, int place,
                                                  int end) {
  if (place + 3 < share.size) prefetch(worlds.subspan(share[place + 3], 1));
  if (place + 2 < end) prefetch(worlds[share[place + 2]].awake);
  if (place + 1 >= end) return;
  const sim::World& world = worlds[share[place + 1]];
  prefetch(world.seats);
  prefetch(world.free_slots);
  prefetch(world.holdings);
  prefetch(world.things, sizeof(sim::Thing));
  for (const std::uint32_t slot : world.awake) __builtin_prefetch(&world.things[slot].cause);
}

}  // namespace

Batch::Batch(std::shared_ptr<const sim::Stage> stage, int size, std::vector<std::optional<pilot::Skill>> bots,
             int threads)
    : stage_(std::move(stage)),
      bots_(std::move(bots)),
      worlds_(size, sim::make_world(stage_)),
      seeds_(size, stage_->setup.seed),
      workers_(std::clamp(size / kLeastShare, 1, threads)),
      threads_(static_cast<int>(workers_.size())) {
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

// A thread has the same share each time, and starts where it last ended, which its cache still holds. Then it
// helps with the others' shares. Worlds are claimed a run at a time, so that they can be prefetched.
void Batch::for_each_world(const auto& work) {
  const int threads = static_cast<int>(workers_.size());
  for (Worker& worker : workers_) worker.taken = 0;
  backwards_ = !backwards_;
  const int run = threads == 1 ? size() : kWorldsInARun;
  threads_.run([&](int thread) {
    Worker& worker = workers_[thread];
    for (int turn = 0; turn < threads; ++turn) {
      const int owner = (thread + turn) % threads;
      const int first = size() * owner / threads;
      const Share share{first, size() * (owner + 1) / threads - first, backwards_};
      std::atomic<int>& taken = workers_[owner].taken;
      for (int place = 0; (place = taken.fetch_add(run)) < share.size;) {
        for (const int end = std::min(place + run, share.size); place < end; ++place) {
          prefetch_after(worlds_, share, place, end);
          worlds_[share[place]].stage = lend_stage(worker, share[place]);
          work(worker, share[place]);
        }
      }
    }
  });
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
  worker.observer.write(agents_, observations + index * agents_.size() * kObservationSize);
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
