// Things at rest cost nothing: they are not moved, swept or hashed until something wakes them.
// A thing only sleeps when its moves would change nothing, so waking it never changes a match.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

constexpr bool ever_sleeps(Category category) {
  return category == Category::Target || category == Category::Ox || category == Category::Prop;
}

// Whether the thing's moves would change nothing, as long as no plane comes near.
bool is_at_rest(const World& world, const Thing& thing);

// Keeps a thing from falling asleep on this tick.
inline void keep_awake(TickContext& ctx, ThingId id) {
  std::vector<std::uint64_t>& kept_awake = ctx.scratch.kept_awake;
  if (id.slot() >= kept_awake.size()) [[unlikely]]
    kept_awake.resize(ctx.world.things.size());
  kept_awake[id.slot()] = ctx.scratch.serial;
}

// Wakes every armed target that could have a plane in range once the planes have moved.
void wake_guns(TickContext& ctx);

// Call straight after the search for contacts, which must have kept awake whatever touches, and all that
// could sleep whose boxes overlap: the search never compares two sleepers.
void sleep_things_at_rest(TickContext& ctx);

}  // namespace sortie::sim
