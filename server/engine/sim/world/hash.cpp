#include "sim/world/hash.h"

#include <bit>
#include <cstddef>

#include <xxhash.h>

#include "sim/core/digest.h"

namespace sortie::sim {
namespace {

// Seeds that keep the terms of the sum apart.
enum Term : std::uint64_t { GlobalsTerm, ThingTerm, StretchTerm };

// A row starts with its hashed fields, in order and with no padding. A test holds it to that.
constexpr std::size_t kHashedBytesOfThing = offsetof(Thing, cause);

// Flattening turns the lists of fields into plain copies.
[[gnu::flatten]] std::uint64_t hash_of_globals(const World& world) {
  Digest digest(GlobalsTerm, world.stage->rules_version());
  digest.add(world.stage->setup.seed);
  State::fields([&](std::string_view /*name*/, auto member, FieldInfo info) {
    using Member = decltype(member);
    if constexpr (!std::is_same_v<Member, decltype(&State::things)> &&
                  !std::is_same_v<Member, decltype(&State::ground)>) {
      if (info.hashed_in(world.stage->rules_version())) digest.add(world.*member);
    }
  });
  return digest.finish();
}

}  // namespace

// Flattening gives XXH3 a constant length and seed.
[[gnu::flatten]] std::uint64_t hash_of_thing(const Thing& thing, std::uint32_t rules_version) {
  // There the row is its own encoding.
  if constexpr (std::endian::native == std::endian::little) {
    return thing.exists() ? XXH3_64bits_withSeed(&thing, kHashedBytesOfThing, ThingTerm)
                          : XXH3_64bits_withSeed(&thing.id, sizeof thing.id, ThingTerm);
  }
  Digest digest(ThingTerm, rules_version);
  if (thing.exists())
    digest.add(thing);
  else
    digest.add(thing.id);
  return digest.finish();
}

std::uint64_t hash_of_stretch(const State& state, int stretch) {
  Digest digest(StretchTerm);
  digest.add(stretch);
  const int end = std::min((stretch + 1) * kStretchColumns, static_cast<int>(state.ground.size()));
  for (int column = stretch * kStretchColumns; column < end; ++column) digest.add(state.ground[column]);
  return digest.finish();
}

std::uint64_t resting_hash_of(const State& state, std::uint32_t rules_version) {
  std::uint64_t sum = 0;
  for (const Thing& thing : state.things) sum += thing.asleep ? hash_of_thing(thing, rules_version) : 0;
  for (int stretch = 0; stretch * kStretchColumns < std::ssize(state.ground); ++stretch)
    sum += hash_of_stretch(state, stretch);
  return sum;
}

std::uint64_t state_hash(const World& world) {
  std::uint64_t sum = hash_of_globals(world) + world.resting_hash;
  for (const std::uint32_t slot : world.awake)
    sum += hash_of_thing(world.things[slot], world.stage->rules_version());
  return sum;
}

std::uint64_t full_hash(const World& world) {
  std::uint64_t sum = hash_of_globals(world) + resting_hash_of(world);
  for (const Thing& thing : world.things)
    sum += thing.asleep ? 0 : hash_of_thing(thing, world.stage->rules_version());
  return sum;
}

}  // namespace sortie::sim
