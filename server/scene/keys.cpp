#include "scene/keys.h"

#include <algorithm>

#include "scene/forms.h"

namespace sortie::scene {
namespace {

// `members` lead from the object to the value.
template <typename T>
Key<T> make_key(std::string_view name, auto form, auto... members) {
  return {
      .name = name,
      .read = [=](const Field& value, const sim::World& start,
                  T& object) { form.read(value, start, (object.*....*members)); },
      .write = [=](const sim::World& start,
                   const T& object) { return form.write(start, (object.*....*members)); },
      .same = [=](const T& one, const T& another) { return (one.*....*members) == (another.*....*members); },
      .schema = form.schema()};
}

template <typename T, typename V>
Key<T> plain_key(std::string_view name, V T::* member, sim::FieldInfo info = sim::kAnyValue) {
  return make_key<T>(name, Plain<V>{info}, member);
}

// Seats, things and explosions have keys of their own, and events before a scene are no part of it.
template <typename V>
constexpr bool kHasOwnKey =
    sim::Record<V> || std::is_same_v<V, std::vector<sim::Seat>> ||
    std::is_same_v<V, std::vector<sim::Thing>> || std::is_same_v<V, std::vector<sim::Explosion>>;

// A key for each field of the record at `path`, but for those that are `implied` by the rest.
template <sim::Record R, typename T>
void add_fields(Keys<T>& keys, std::span<const std::string_view> implied, auto... path) {
  R::fields([&]<typename V>(std::string_view name, V R::* member, sim::FieldInfo info) {
    if (mission::find_word(implied, name)) return;
    if constexpr (std::is_same_v<V, int>) {
      if (name == "kind") return keys.push_back(make_key<T>(name, kKindName, path..., member));
      if (name == "type") return keys.push_back(make_key<T>(name, kExplosionName, path..., member));
      if (name == "seat") return keys.push_back(make_key<T>(name, SeatNumber{}, path..., member));
      if (name == "picture") return keys.push_back(make_key<T>(name, PictureName{}, path..., member));
    }
    if constexpr (std::is_same_v<V, decltype(sim::State::ground)>)
      keys.push_back(make_key<T>(name, GroundChanges{}, path..., member));
    else if constexpr (!kHasOwnKey<V>)
      keys.push_back(make_key<T>(name, Plain<V>{info}, path..., member));
  });
}

template <sim::Record T>
Keys<T> keys_of_fields() {
  Keys<T> keys;
  add_fields<T>(keys, {});
  return keys;
}

// The ids that free rows will give out next, where a row has been used before or ends the table.
std::vector<sim::ThingId> free_ids_of(const sim::State& state) {
  std::vector<sim::ThingId> ids;
  for (const sim::Thing& row : state.things)
    if (!row.exists() && (row.id.generation() > 0 || &row == &state.things.back())) ids.push_back(row.id);
  return ids;
}

Key<sim::State> free_ids_key() {
  using Ids = Plain<std::vector<sim::ThingId>>;
  const auto read = [](const Field& value, const sim::World& start, sim::State& state) {
    std::vector<sim::ThingId> ids;
    Ids{}.read(value, start, ids);
    for (const sim::ThingId id : ids) {
      while (state.things.size() <= id.slot())
        state.things.push_back({.id = {static_cast<std::uint32_t>(state.things.size())}});
      if (!state.things[id.slot()].exists()) state.things[id.slot()].id = id;
    }
  };
  return {.name = "free_ids",
          .read = read,
          .write = [](const sim::World& start,
                      const sim::State& state) { return Ids{}.write(start, free_ids_of(state)); },
          .same = [](const sim::State& one,
                     const sim::State& another) { return free_ids_of(one) == free_ids_of(another); },
          .schema = Ids{}.schema()};
}

}  // namespace

const Keys<Entry>& thing_keys() {
  static const Keys<Entry> kKeys = [] {
    Keys<Entry> keys;
    add_fields<sim::Thing>(keys, sim::words("category"), &Entry::thing);
    return keys;
  }();
  return kKeys;
}

const Keys<Entry>& plane_keys() {
  static const Keys<Entry> kKeys = [] {
    Keys<Entry> keys = thing_keys();
    add_fields<sim::Seat>(keys, sim::words("plane"), &Entry::seat);
    keys.push_back(make_key<Entry>("keys", KeyNames{}, &Entry::keys));
    return keys;
  }();
  return kKeys;
}

const Keys<sim::Explosion>& explosion_keys() {
  static const Keys<sim::Explosion> kKeys = keys_of_fields<sim::Explosion>();
  return kKeys;
}

const Keys<sim::State>& state_keys() {
  static const Keys<sim::State> kKeys = [] {
    Keys<sim::State> keys = keys_of_fields<sim::State>();
    keys.push_back(free_ids_key());
    return keys;
  }();
  return kKeys;
}

const Keys<sim::Berth>& berth_keys() {
  static const Keys<sim::Berth> kKeys = keys_of_fields<sim::Berth>();
  return kKeys;
}

const Keys<sim::Event>& event_keys() {
  using sim::Event;
  static const Keys<Event> kKeys{plain_key("type", &Event::type),
                                 plain_key("thing", &Event::thing),
                                 make_key<Event>("kind", kKindName, &Event::kind),
                                 make_key<Event>("seat", SeatNumber{}, &Event::seat),
                                 plain_key("other", &Event::other),
                                 make_key<Event>("other_kind", kKindName, &Event::other_kind),
                                 make_key<Event>("other_seat", SeatNumber{}, &Event::other_seat),
                                 make_key<Event>("explosion", kExplosionName, &Event::explosion),
                                 plain_key("result", &Event::result),
                                 plain_key("credit", &Event::credit),
                                 plain_key("amount", &Event::amount),
                                 plain_key("blame", &Event::blame)};
  return kKeys;
}

const Keys<fuzz::Search>& search_keys() {
  using fuzz::Search;
  static const Keys<Search> kKeys{
      plain_key("seed", &Search::seed),
      plain_key("points", &Search::points),
      plain_key("prune", &Search::prune),
      plain_key("enumerate", &Search::enumerate, sim::between(1, fuzz::kLargestEnumerable)),
      plain_key("samples", &Search::samples, sim::between(0, fuzz::kMostSamples)),
      plain_key("cosmetic", &Search::cosmetic)};
  return kKeys;
}

}  // namespace sortie::scene
