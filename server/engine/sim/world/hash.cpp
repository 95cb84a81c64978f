#include "sim/world/hash.h"

#include "sim/core/digest.h"

namespace sortie::sim {
namespace {

// Seeds that keep the terms of the sum apart.
enum Term : std::uint64_t { GlobalsTerm, ThingTerm, StretchTerm };

// As Digest::add would, but with the version a constant, so that no field pays for a test of it.
template <std::uint32_t kVersion>
void add_seats(Digest& digest, const std::vector<Seat>& seats) {
  digest.add(static_cast<std::uint32_t>(seats.size()));
  for (const Seat& seat : seats) {
    Seat::fields([&](std::string_view /*name*/, auto member, FieldInfo info) {
      if (info.hashed_in(kVersion)) digest.add(seat.*member);
    });
  }
}

template <std::uint32_t kVersion>
[[gnu::flatten]] std::uint64_t hash_of_globals_in(const World& world) {
  if constexpr (kVersion < kRulesVersion) {
    if (world.stage->rules_version() > kVersion) return hash_of_globals_in<kVersion + 1>(world);
  }
  Digest digest(GlobalsTerm, kVersion);
  digest.add(world.stage->setup.seed);
  State::fields([&](std::string_view /*name*/, auto member, FieldInfo info) {
    using Member = decltype(member);
    constexpr bool kHasOwnTerms =
        std::is_same_v<Member, decltype(&State::things)> || std::is_same_v<Member, decltype(&State::ground)>;
    if constexpr (std::is_same_v<Member, decltype(&State::seats)>)
      add_seats<kVersion>(digest, world.seats);
    else if (info.hashed_in(kVersion) && !kHasOwnTerms)
      digest.add(world.*member);
  });
  return digest.finish();
}

std::uint64_t hash_of_globals(const World& world) { return hash_of_globals_in<kFirstRulesVersion>(world); }

}  // namespace

std::uint64_t hash_of_thing(const Thing& thing, std::uint32_t rules_version) {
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
