// The keys of each object in a scene file. They come from the simulation's field lists, and the reader, the
// writer, the schema and the expectations all go by them.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "fuzz/order/explorer.h"
#include "mission/json/values.h"

namespace sortie::scene {

using mission::Field;
using mission::Json;

// One of a scene's "things". A plane brings its seat's fields, and the keys that its pilot holds.
struct Entry {
  sim::Thing thing;
  sim::Seat seat;
  sim::Input keys = 0;
};

// `start` is the mission's first world, which gives names and seat numbers their meaning.
template <typename T>
struct Key {
  std::string_view name;
  std::function<void(const Field& value, const sim::World& start, T& object)> read;
  std::function<Json(const sim::World& start, const T& object)> write;
  std::function<bool(const T&, const T&)> same;
  Json schema;
};

template <typename T>
using Keys = std::vector<Key<T>>;

const Keys<Entry>& plane_keys();
const Keys<Entry>& thing_keys();  // those of any other thing
const Keys<sim::Explosion>& explosion_keys();
const Keys<sim::State>& state_keys();  // but for things, seats and explosions
const Keys<sim::Event>& event_keys();
const Keys<sim::Berth>& berth_keys();
const Keys<fuzz::Search>& search_keys();

// The keys of the file's own object, and of its "expect".
inline constexpr auto kSceneKeys =
    sim::words("$schema", "version", "description", "mission", "game", "rules", "switches", "seed", "seats",
               "berths", "ticks", "mission_things", "things", "explosions", "state", "search", "expect");
inline constexpr auto kExpectKeys = sim::words("findings", "scores", "things", "events", "state");

std::uint64_t read_unsigned(const Field& value, std::uint64_t max);
Json unsigned_json(std::uint64_t number);

// Fails for a key that is none of these, nor among `also`.
template <typename T>
void expect_keys(const Field& object, const Keys<T>& keys, std::vector<std::string_view> required = {},
                 std::vector<std::string_view> also = {}) {
  for (const Key<T>& key : keys) also.push_back(key.name);
  object.expect_keys(also, required);
}

// Sets what the object gives, and leaves the rest.
template <typename T>
void overlay(const Field& object, const Keys<T>& keys, const sim::World& start, T& value) {
  for (const Key<T>& key : keys)
    if (const auto given = object.member(key.name)) key.read(*given, start, value);
}

}  // namespace sortie::scene
