#include "sim/damage/debris.h"

#include "sim/core/random.h"
#include "sim/damage/explode.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

constexpr int kUsualSide = 16;  // a bigger sprite spreads its debris out
constexpr int kDebrisFrames = 8;
constexpr int kFierceBoost = 4;

// Sopwith's generator, which mixes in each piece's position.
std::uint32_t next_debris_seed(std::uint32_t seed, Pixel at) {
  const std::uint32_t next =
      seed * static_cast<std::uint32_t>(at.x) * static_cast<std::uint32_t>(at.y) + 7491;
  return next == 0 ? 74'917'777 : next;
}

int stride_of(const Stage& stage, const Explosion& explosion) {
  const int given = stage.explosions[explosion.type].debris.stride;
  if (given > 0) return given;
  const int wreck = explosion.kind == kNone ? kNone : stage.kinds[explosion.kind].first_wreck_picture;
  const int pixels = wreck == kNone ? explosion.width * explosion.height : stage.pictures[wreck].solid_pixels;
  return 110 / std::clamp(pixels, 10, 64);
}

int debris_speed(const Stage& stage, const DebrisOptions& options, std::uint32_t seed) {
  if (options.fierce) return stage.speeds.min + (stage.game().big_explosions ? kFierceBoost : 0);
  return seed % 8 == 7 ? stage.speeds.min : stage.speeds.min / 2;
}

}  // namespace

void scatter_debris(TickContext& ctx, Explosion& explosion) {
  const Stage& stage = ctx.stage;
  const StagedExplosion& type = stage.explosions[explosion.type];
  const Pixel corner = pixel_of(explosion.origin() -
                                Vector{Fixed::ratio(explosion.width, 2), Fixed::ratio(-explosion.height, 2)});
  const Pixel spread{std::max(explosion.width - kUsualSide, 0), std::max(explosion.height - kUsualSide, 0)};
  // Half a sprite above the top, as in Sopwith.
  const Pixel origin{corner.x + explosion.width / 2, corner.y + explosion.height / 2 - spread.y};
  const int stride = stride_of(stage, explosion);
  report_explosion(ctx, explosion, explosion.origin(), (kAngles - 2) / stride + 1);

  auto own_seed = static_cast<std::uint32_t>(
      random_bits(stage.setup.seed, {ctx.world.tick, explosion.kind, origin.x, origin.y}));
  std::uint32_t& seed = stage.on(Switch::ChainedDebrisSeed) ? ctx.world.debris_seed : own_seed;
  FAULT_POINT(seed_debris, ctx, seed);
  const int speed = debris_speed(stage, type.debris, seed);
  bool pilot_aboard = explosion.piloted;
  for (int angle = 1; angle < kAngles; angle += stride) {
    const Vector velocity = polar(speed, angle) + Vector::of(explosion.drift_x, explosion.drift_y);
    const Pixel at{origin.x + velocity.x.whole() + cosine(angle) * spread.x / (2 * kUnit),
                   origin.y + velocity.y.whole() + sine(angle) * spread.y / (2 * kUnit)};
    seed = next_debris_seed(seed, at);

    Thing piece = make_thing(stage, type.debris_kind, Vector::of(at.x, at.y));
    piece.set_velocity(velocity);
    piece.frame = static_cast<int>(seed / 64 % kDebrisFrames);
    if (pilot_aboard && (piece.frame == 0 || piece.frame == kDebrisFrames - 1)) {
      pilot_aboard = false;
      piece.frame = 0;
      piece.set_velocity(
          {velocity.x.with_whole(explosion.drift_x), velocity.y.with_whole(-stage.speeds.min)});
    }
    piece.picture = stage.kinds[piece.kind].picture(piece.frame);
    piece.blame = explosion.blame;
    piece.cause = explosion.cause;
    ctx.scratch.spawns.push_back(piece);
  }
}

}  // namespace sortie::sim
