#include "sim/world/hash.h"

#include <array>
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

std::uint64_t hash_of_globals(const World& world) {
  const std::uint32_t version = world.stage->rules_version();
  Digest digest(GlobalsTerm, version);
  digest.add(world.stage->setup.seed);
  State::fields([&](std::string_view /*name*/, auto member, FieldInfo info) {
    using Member = decltype(member);
    if constexpr (!std::is_same_v<Member, decltype(&State::things)> &&
                  !std::is_same_v<Member, decltype(&State::ground)>) {
      if (info.hashed_in(version)) digest.add(world.*member);
    }
  });
  return digest.finish();
}

// Inlined beside the hash of a whole row, it makes GCC spill that one's products: 2% of a tick.
[[gnu::noinline, gnu::flatten]] std::uint64_t hash_of_free_row(ThingId id) {
  const auto byte = [id](int index) { return static_cast<std::uint8_t>(id.value >> (8 * index)); };
  const std::array bytes{byte(0), byte(1), byte(2), byte(3)};
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), ThingTerm);
}

}  // namespace

// Flattening gives XXH3 a constant length and seed: 4% of a blast's tick.
[[gnu::flatten]] std::uint64_t hash_of_thing(const Thing& thing, std::uint32_t rules_version) {
  if (!thing.exists()) return hash_of_free_row(thing.id);
  // There a row is its own encoding.
  if (std::endian::native == std::endian::little)
    return XXH3_64bits_withSeed(&thing, kHashedBytesOfThing, ThingTerm);
  Digest digest(ThingTerm, rules_version);
  digest.add(thing);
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

// Flattening turns the lists of fields into plain copies: 11% of a tick.
[[gnu::flatten]] std::uint64_t state_hash(const World& world) {
  std::uint64_t sum = hash_of_globals(world) + world.resting_hash;
  const Thing* const things = world.things.data();
  const std::uint32_t version = world.stage->rules_version();
  for (const std::uint32_t slot : world.awake) sum += hash_of_thing(things[slot], version);
  return sum;
}

std::uint64_t full_hash(const World& world) {
  std::uint64_t sum = hash_of_globals(world) + resting_hash_of(world);
  for (const Thing& thing : world.things)
    sum += thing.asleep ? 0 : hash_of_thing(thing, world.stage->rules_version());
  return sum;
}

}  // namespace sortie::sim
