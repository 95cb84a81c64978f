// Replaces the global allocation functions of this test program, to count the calls.
#include <atomic>
#include <cstdlib>
#include <new>

#include "fixtures.h"
#include "mission/load.h"
#include "sim/world/hash.h"

namespace {

std::atomic<int> allocations = 0;

[[maybe_unused]] void* count_allocation(void* memory) {
  ++allocations;
  return memory != nullptr ? memory : throw std::bad_alloc();
}

}  // namespace

// The sanitizers have allocation functions of their own, which check more than these.
#ifndef __SANITIZE_ADDRESS__
void* operator new(std::size_t size) { return count_allocation(std::malloc(size)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return count_allocation(std::aligned_alloc(static_cast<std::size_t>(alignment), size));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
#endif

namespace sortie::sim {
namespace {

TEST_P(BothRulesets, ATickAllocatesNothingOnceItsBuffersHaveGrown) {
  allocations = 0;
  const World start =
      make_world(make_stage(make_setup(mission::load_builtin("dogfight").mission, GetParam(), 4, 1)));
  if (allocations == 0) GTEST_SKIP() << "allocations are not counted in this build";
  World world;
  Scratch scratch;
  Events events;
  const auto play_match = [&] {
    world = start;
    allocations = 0;
    int kills = 0;
    for (int tick = 0; tick < 500; ++tick) {
      const auto bits = static_cast<Input>(input::kThrottleUp | input::kGun | input::kBomb |
                                           (tick % 9 == 0 ? input::kPullUp : 0));
      step(world, std::array{bits, bits, bits, bits}, {}, scratch, events);
      state_hash(world);
      kills += static_cast<int>(std::ranges::count(events, EventType::Kill, &Event::type));
    }
    return kills;
  };
  play_match();
  play_match();  // Some buffers trade places, so each must have had both jobs.
  const int kills = play_match();
  const int counted = allocations;
  EXPECT_EQ(counted, 0);
  EXPECT_GT(kills, 10);
}

}  // namespace
}  // namespace sortie::sim
