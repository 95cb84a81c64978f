#include "fuzz/explain/facts.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "fuzz/explain/names.h"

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

std::string times_text(int count) {
  return count == 1 ? "" : count == 2 ? " twice" : fmt::format(" {} times", count);
}

std::optional<Fact> fact_of_event(const sim::World& before, const sim::Events& events, int index) {
  const Event& event = events[index];
  const std::string thing = name_of(before, event.thing, event.kind);
  const std::string other = name_of(before, event.other, event.other_kind);
  const auto explosion = [&] { return name_of_explosion_behind(before, events, index); };
  const sim::Objectives& objectives = before.stage->objectives;
  const auto trigger = [&] {
    return fmt::format("the trigger \"{}\"", objectives.triggers[event.number].name);
  };
  switch (event.type) {
    case EventType::Count:
      return Fact{Aspect::Score,
                  fmt::format("the counter \"{}\" of {} becomes {}", objectives.counters[event.number].name,
                              seats_text(event.blame), event.amount)};
    case EventType::Collect:
    case EventType::Carry:
      return Fact{Aspect::Score, thing + " is taken by " + seats_text(event.blame)};
    case EventType::Recall:
      return Fact{Aspect::Trajectory, thing + " is put back"};
    case EventType::Remove:
      return Fact{Aspect::Harm, thing + " is removed"};
    case EventType::End:
      return Fact{Aspect::Winner, "the game is won by " + seats_text(event.blame)};
    case EventType::Kill:
      return Fact{Aspect::Harm,
                  thing +
                      (before.stage->kinds[event.kind].category == sim::Category::Plane ? " is downed"
                                                                                        : " is destroyed") +
                      (event.blame.empty() ? " with nobody to blame" : " by " + seats_text(event.blame))};
    case EventType::Score:
      return Fact{Aspect::Score,
                  fmt::format("seat {} {} {} for {}", event.seat, event.amount < 0 ? "pays" : "gets",
                              sim::magnitude(event.amount),
                              event.credit == sim::Credit::Trigger ? trigger()
                              : event.thing                        ? thing
                                            : "the last " + before.stage->kinds[event.kind].name)};
    case EventType::Damage:
      return Fact{Aspect::Harm, fmt::format("{} loses {} health to {}", thing, event.amount,
                                            event.explosion == kNone && event.other ? other : explosion())};
    case EventType::Wound:
      return Fact{Aspect::Harm, thing + " is wounded"};
    case EventType::Crash:
      return Fact{Aspect::Ground, thing + " crashes"};
    case EventType::Breach:
      return Fact{Aspect::Ground, fmt::format("wall {} breaks", event.number)};
    case EventType::Spawn:
      return event.other ? std::optional(Fact{Aspect::Things, other + " launches " + thing}) : std::nullopt;
    case EventType::Explosion:
      return event.thing
                 ? std::optional(Fact{Aspect::Things, thing + " sets off its " +
                                                          before.stage->explosions[event.explosion].name})
                 : std::nullopt;
    case EventType::Dropped:
      return Fact{Aspect::Explosions, explosion() + " finds no slot"};
    case EventType::Burn:
      return Fact{Aspect::Cosmetic, fmt::format("{} burns in slot {}", explosion(), event.number)};
    default:
      return std::nullopt;
  }
}

// How a field that often matters is put into words. Any other goes by its name.
struct Wording {
  std::string_view field;
  Aspect aspect;
  std::string_view verb;
  std::string_view unit;
};

constexpr std::array<Wording, 7> kWordings{{{"health", Aspect::Harm, "is left with", "health point"},
                                            {"dents", Aspect::Harm, "has", "dent"},
                                            {"grace", Aspect::Harm, "is safe from fireballs for", "tick"},
                                            {"deaths", Aspect::Harm, "has lost", "plane"},
                                            {"score", Aspect::Score, "has", "point"},
                                            {"kills", Aspect::Score, "is credited with", "kill"},
                                            {"shots_hit", Aspect::Trajectory, "has hit with", "shot"}}};

template <typename Number>
Fact fact_of_field(const std::string& subject, std::string_view field, Number value) {
  std::string words(field);
  std::ranges::replace(words, '_', ' ');
  if constexpr (std::is_same_v<Number, bool>) {
    return {Aspect::Trajectory, fmt::format("{} is {}{}", subject, value ? "" : "not ", words)};
  } else {
    const auto known = std::ranges::find(kWordings, field, &Wording::field);
    if (known == kWordings.end())
      return {Aspect::Trajectory, fmt::format("the {} of {} is {}", words, subject, value)};
    return {known->aspect,
            fmt::format("{} {} {} {}{}", subject, known->verb, value, known->unit, value == 1 ? "" : "s")};
  }
}

// Every field that is a number or a set of seats, so that a difference in a new one can be described too.
template <typename Record>
void add_field_facts(const std::string& subject, const Record& record, std::vector<Fact>& facts) {
  Record::fields([&]<typename Value>(std::string_view name, Value Record::* member, sim::FieldInfo /*info*/) {
    if constexpr (std::is_integral_v<Value>) {
      facts.push_back(fact_of_field(subject, name, record.*member));
    } else if constexpr (std::is_same_v<Value, sim::SeatSet>) {
      facts.push_back(
          {Aspect::Score, fmt::format("{} is blamed on {}", subject, seats_text(record.*member))});
    }
  });
}

void add_thing_facts(const sim::World& before, const Thing& thing, std::vector<Fact>& facts) {
  const std::string name = name_of(before, thing.id, thing.kind);
  if (thing.id || !sim::is_alive(thing))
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

std::vector<Fact> facts_of_events(const sim::World& before, const sim::Events& events) {
  std::map<Fact, int> counts;
  for (int index = 0; index < events.size(); ++index)
    if (const std::optional<Fact> fact = fact_of_event(before, events, index)) ++counts[*fact];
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
      {Aspect::Ground, fmt::format("craters take {} pixels out of the ground",
                                   std::reduce(before.ground.begin(), before.ground.end(), 0) -
                                       std::reduce(after.ground.begin(), after.ground.end(), 0))},
      {Aspect::Ground, fmt::format("{} walls are broken", after.broken_walls.size())},
      {Aspect::DebrisSeed, fmt::format("the debris seed becomes {}", after.debris_seed)}};
  add_table_facts(before, after, other_outcome, facts);
  for (std::size_t seat = 0; seat < after.seats.size(); ++seat)
    if (after.seats[seat] != other_outcome.seats[seat])
      add_field_facts(fmt::format("seat {}", seat), after.seats[seat], facts);
  for (const sim::Explosion& explosion : after.explosions) {
    if (is_cosmetic(before.stage->explosions[explosion.type])) continue;
    const std::string name = name_of_explosion(before, explosion);
    facts.push_back({Aspect::Explosions, name + (explosion.running ? " burns on" : " is yet to go off")});
    facts.push_back({Aspect::Score, name + " is blamed on " + seats_text(explosion.blame)});
    for (const sim::ThingId id : explosion.reached)
      if (const Thing* thing = before.find(id))
        facts.push_back({Aspect::Explosions, name + " has passed " + name_of(before, id, thing->kind)});
  }
  return facts;
}

}  // namespace sortie::fuzz
