#include "fuzz/explain/facts.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include <fmt/format.h>

namespace sortie::fuzz {
namespace {

using sim::Event;
using sim::EventType;
using sim::kNone;
using sim::Thing;

double in_pixels(sim::Fixed value) { return static_cast<double>(value.raw) / sim::Fixed::kOne; }

std::string pair_text(sim::Vector vector) {
  return fmt::format("({:g}, {:g})", in_pixels(vector.x), in_pixels(vector.y));
}

std::string seats_text(sim::SeatSet seats) {
  std::string text = seats.empty() ? "nobody" : seats.size() == 1 ? "seat " : "seats ";
  for (const char* comma = ""; const int seat : seats)
    text += std::exchange(comma, ", ") + std::to_string(seat);
  return text;
}

std::string times_text(int count) {
  return count == 1 ? "" : count == 2 ? " twice" : fmt::format(" {} times", count);
}

std::string explosion_name(const sim::World& before, int type) {
  return type == kNone ? "explosion" : before.stage->explosions[type].name;
}

std::optional<Fact> fact_of_event(const sim::World& before, const Event& event) {
  const std::string thing = name_of(before, event.thing, event.kind);
  const std::string other = name_of(before, event.other, event.other_kind);
  const std::string explosion = explosion_name(before, event.explosion);
  switch (event.type) {
    case EventType::End:
      return Fact{Aspect::Winner, "the game is won by " + seats_text(event.blame)};
    case EventType::Kill:
      return Fact{Aspect::Harm,
                  thing + (event.kind == before.stage->standard.plane ? " is downed" : " is destroyed")};
    case EventType::Score:
      return Fact{Aspect::Score,
                  fmt::format("seat {} {} {} for {}", event.seat, event.amount < 0 ? "pays" : "gets",
                              sim::magnitude(event.amount),
                              event.thing ? thing : "the last " + before.stage->kinds[event.kind].name)};
    case EventType::Damage:
      return Fact{Aspect::Harm, fmt::format("{} loses {} health to {}", thing, event.amount,
                                            event.explosion != kNone ? "the " + explosion
                                            : event.other            ? other
                                                                     : "fire")};
    case EventType::Wound:
      return Fact{Aspect::Harm, thing + " is wounded"};
    case EventType::Crash:
      return Fact{Aspect::Ground, thing + " crashes"};
    case EventType::Breach:
      return Fact{Aspect::Ground, fmt::format("wall {} breaks", event.number)};
    case EventType::Spawn:
      return event.other ? std::optional(Fact{Aspect::Things, other + " launches " + thing}) : std::nullopt;
    case EventType::Explosion:
      return event.thing ? std::optional(Fact{Aspect::Things, thing + " sets off its " + explosion})
                         : std::nullopt;
    case EventType::Dropped:
      return Fact{Aspect::Explosions,
                  fmt::format("the {} at ({}, {}) finds no slot", explosion, event.x, event.y)};
    case EventType::Burn:
      return Fact{Aspect::Cosmetic, fmt::format("the {} at ({}, {}) burns in slot {}", explosion, event.x,
                                                event.y, event.number)};
    default:
      return std::nullopt;
  }
}

// Every field that is a number or a set of seats, so that a difference in a new one can be described too.
template <typename Record>
void add_field_facts(const std::string& subject, const Record& record, std::vector<Fact>& facts) {
  Record::fields([&](std::string_view name, auto member, sim::FieldInfo /*info*/) {
    const auto& value = record.*member;
    using Value = std::remove_cvref_t<decltype(value)>;
    const Aspect aspect = name == "health" || name == "dents" || name == "grace" ? Aspect::Harm
                          : name == "score" || name == "kills"                   ? Aspect::Score
                                                                                 : Aspect::Trajectory;
    if constexpr (std::is_integral_v<Value>)
      facts.push_back({aspect, fmt::format("{} has {} = {}", subject, name, value)});
    else if constexpr (std::is_same_v<Value, sim::SeatSet>)
      facts.push_back({Aspect::Score, fmt::format("{} is blamed on {}", subject, seats_text(value))});
  });
}

void add_thing_facts(const sim::World& before, const Thing& thing, std::vector<Fact>& facts) {
  const std::string name = name_of(before, thing.id, thing.kind);
  facts.push_back({Aspect::Harm, fmt::format("{} ends the tick {}", name, sim::name_of(thing.status))});
  facts.push_back({Aspect::Trajectory, name + " is at " + pair_text(thing.position())});
  facts.push_back({Aspect::Trajectory, name + " moves at " + pair_text(thing.velocity())});
  if (thing.id) add_field_facts(name, thing, facts);
}

void add_table_facts(const sim::World& before, const sim::State& after, const sim::State& other_outcome,
                     std::vector<Fact>& facts) {
  std::map<int, int> created;
  for (const Thing& thing : after.things) {
    if (!thing.exists()) continue;
    const bool is_new = before.find(thing.id) == nullptr;
    created[thing.kind] += is_new ? 1 : 0;
    // Pieces of debris are many, and described by their number and their seed.
    if (is_new ? thing.category != sim::Category::Debris
               : unlabelled(before, thing) != unlabelled(before, other_outcome.things[thing.id.slot()])) {
      add_thing_facts(before, unlabelled(before, thing), facts);
    }
  }
  for (const auto& [kind, count] : created) {
    if (count > 0) {
      facts.push_back(
          {Aspect::Things, fmt::format("{} appears{}", name_of(before, {}, kind), times_text(count))});
    }
  }
}

}  // namespace

std::string name_of(const sim::World& before, sim::ThingId thing, int kind) {
  if (kind == kNone) return "nothing";
  const Thing* found = before.find(thing);
  if (found != nullptr && found->category == sim::Category::Plane)
    return fmt::format("seat {}'s plane", found->seat);
  const std::string& name = before.stage->kinds[kind].name;
  return found == nullptr ? "a new " + name : fmt::format("{} {}", name, thing.value);
}

std::vector<Fact> facts_of_events(const sim::World& before, const sim::Events& events) {
  std::map<Fact, int> counts;
  for (const Event& event : events)
    if (const std::optional<Fact> fact = fact_of_event(before, event)) ++counts[*fact];
  std::vector<Fact> facts;
  facts.reserve(counts.size());
  for (const auto& [fact, count] : counts) facts.push_back({fact.aspect, fact.text + times_text(count)});
  return facts;
}

std::vector<Fact> facts_of_state(const sim::World& before, const sim::State& after,
                                 const sim::State& other_outcome) {
  std::vector<Fact> facts{
      {Aspect::Winner, after.ending == sim::Ending::None ? "the game goes on"
                                                         : "the game is won by " + seats_text(after.winners)},
      {Aspect::Ground, fmt::format("the heights of the ground add up to {}",
                                   std::reduce(after.ground.begin(), after.ground.end(), 0))},
      {Aspect::Ground, fmt::format("{} walls are broken", after.broken_walls.size())},
      {Aspect::DebrisSeed, fmt::format("the debris seed becomes {}", after.debris_seed)}};
  add_table_facts(before, after, other_outcome, facts);
  for (std::size_t seat = 0; seat < after.seats.size(); ++seat)
    if (after.seats[seat] != other_outcome.seats[seat])
      add_field_facts(fmt::format("seat {}", seat), after.seats[seat], facts);
  for (const sim::Explosion& explosion : after.explosions) {
    if (is_cosmetic(before.stage->explosions[explosion.type])) continue;
    const std::string name =
        fmt::format("the {} at {}", explosion_name(before, explosion.type), pair_text(explosion.origin()));
    facts.push_back({Aspect::Explosions, name + (explosion.running ? " burns on" : " is yet to go off")});
    facts.push_back({Aspect::Score, name + " is blamed on " + seats_text(explosion.blame)});
    for (const sim::ThingId id : explosion.reached)
      if (const Thing* thing = before.find(id))
        facts.push_back({Aspect::Explosions, name + " has passed " + name_of(before, id, thing->kind)});
  }
  return facts;
}

}  // namespace sortie::fuzz
