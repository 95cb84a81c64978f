// Advancing a thing by its velocity, up to a wall, and what else the moves of all categories share.
#pragma once

#include "sim/flight/motion.h"
#include "sim/tick/context.h"
#include "sim/world/sight.h"

namespace sortie::sim {

// How a move ends.
enum class MoveResult : std::uint8_t { Stays, Leaves };

// Advances the thing, unless its centre would run into a wall.
inline bool try_to_advance(const World& world, Thing& thing) {
  const Vector to = advanced(*world.stage, thing.position(), thing.velocity());
  if (world.stage->has_walls &&
      runs_into_any_wall(world, world.centre_of(thing), to + world.half_size(thing))) {
    return false;
  }
  thing.set_position(to);
  return true;
}

// For what the kill table handles: a wall stops it dead, and the hit is judged with the contacts.
inline void advance_or_hit_wall(TickContext& ctx, Thing& thing) {
  if (!try_to_advance(ctx.world, thing)) {
    thing.set_velocity({});
    ctx.scratch.stopped_by_walls.push_back(thing.id);
  }
}

inline bool is_underground(const World& world, const Thing& thing) {
  return thing.y.whole() <= world.ground_at(thing.x.whole());
}

// Changes the picture of something that stands, keeping it centred and its foot where it was.
inline void show_standing(const Stage& stage, Thing& thing, int picture) {
  if (picture == thing.picture) return;
  const Picture& before = stage.pictures[thing.picture];
  const Picture& after = stage.pictures[picture];
  thing.set_position(thing.position() +
                     Vector::of((before.width - after.width) / 2, after.height - before.height));
  thing.picture = picture;
}

}  // namespace sortie::sim
