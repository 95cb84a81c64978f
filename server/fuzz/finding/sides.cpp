#include "fuzz/finding/sides.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "codec/event.h"
#include "fuzz/check/relabel.h"
#include "fuzz/explain/explain.h"
#include "fuzz/explain/names.h"

namespace sortie::fuzz {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t kMostLines = 10;
// Of two orders longer than this, only the swap that decides is shown.
constexpr std::size_t kMostSteps = 6;
// In a scene with more than this, only what the words speak of is labelled.
constexpr std::size_t kMostLabels = 12;

// "ox 12" does not mention "ox 1".
bool mentions(const Lines& lines, const std::string& name) {
  return std::ranges::any_of(lines, [&](const std::string& line) {
    const auto in_word = [&](std::size_t at) {
      return at < line.size() && (std::isalnum(static_cast<unsigned char>(line[at])) != 0 || line[at] == '-');
    };
    for (std::size_t at = line.find(name); at != std::string::npos; at = line.find(name, at + 1))
      if (!in_word(at - 1) && !in_word(at + name.size())) return true;
    return false;
  });
}

void shorten(Lines& lines) {
  if (lines.size() <= kMostLines) return;
  lines[kMostLines - 1] = fmt::format("and {} more", lines.size() - kMostLines + 1);
  lines.resize(kMostLines);
}

std::vector<Label> labels_of(const sim::World& world, const std::vector<Side>& sides) {
  std::vector<Label> labels;
  const auto add = [&](std::string name, sim::ThingId id, sim::Vector centre, sim::SeatSet blame) {
    const bool differs =
        std::ranges::any_of(sides, [&](const Side& side) { return mentions(side.outcome, name); });
    if (differs || std::cmp_less_equal(population(world), kMostLabels) || mentions(sides[0].order, name)) {
      labels.push_back({std::move(name), id.value, centre.x.whole(), centre.y.whole(), differs,
                        blame.empty() ? "" : "of " + seats_text(blame)});
    }
  };
  for (const sim::Thing& thing : world.things) {
    if (in_play(thing)) {
      add(name_of(world, thing.id, thing.kind), thing.id, world.centre_of(thing),
          thing.category == sim::Category::Plane ? sim::SeatSet{} : thing.blame);
    }
  }
  for (int index = 0; index < std::ssize(world.explosions); ++index)
    add(name_of_explosion(world, index), {}, world.explosions[index].origin(), world.explosions[index].blame);
  return labels;
}

std::vector<Side> sides_of_orders(const Scene& scene, const Witness& witness) {
  Contrast outcomes = contrast(scene, witness);
  Side natural{.title = "Natural order", .outcome = std::move(outcomes.one)};
  Side other{.title = "The other order", .outcome = std::move(outcomes.another)};
  if (const std::optional<sim::LimitMet> limit = limit_met(scene, witness))
    for (Side* side : {&natural, &other})
      side->title += fmt::format(", at the limit on {}", sim::name_of(*limit));
  sim::Scratch scratch;
  Outcome outcome;
  sim::Trace trace;
  play(scene, witness.schedule, scratch, outcome, &trace);
  const auto takes_part = [&](const sim::Item& item) {
    const sim::Thing* thing = scene.world.find(item.thing);
    return thing == nullptr || in_play(*thing);
  };
  for (const sim::Choice& choice : trace.choices) {
    const auto reordering = std::ranges::find_if(witness.schedule, [&](const sim::Reordering& each) {
      return each.point == choice.point && each.occurrence == choice.occurrence &&
             each.permutation.size() == choice.items.size();
    });
    if (reordering == witness.schedule.end()) continue;
    const Lines steps = steps_of(scene.world, choice.point, choice.items);
    // An item keeps its place among the others only if it is in it, and all before it were before it.
    int highest = -1;
    for (int place = 0; place < std::ssize(steps); ++place) {
      const int item = reordering->permutation[place];
      highest = std::max(highest, item);
      if (item == place && highest == place) continue;
      if (takes_part(choice.items[place])) natural.order.push_back(steps[place]);
      if (takes_part(choice.items[item])) other.order.push_back(steps[item]);
    }
  }
  if (natural.order.size() > kMostSteps) {
    const std::string rest = fmt::format("and {} more change places", natural.order.size() - 2);
    const auto& [point, first, second] = witness.decisive;
    const Lines steps = steps_of(scene.world, point, std::array{first, second});
    natural.order = {steps[0], steps[1], rest};
    other.order = {steps[1], steps[0], rest};
  }
  return {natural, other};
}

Lines creation_order_of(const sim::World& world) {
  std::vector<sim::Thing> things;
  std::ranges::copy_if(world.things, std::back_inserter(things), in_play);
  std::ranges::sort(things, {}, &sim::Thing::rank);
  Lines order;
  for (const sim::Thing& thing : things)
    order.push_back(name_of(world, thing.id, thing.kind) + " is created");
  return order;
}

// The twin is spoken of in the scene's own ids and seat numbers.
std::vector<Side> sides_of_twins(const Scene& scene, const Witness& witness) {
  sim::Scratch scratch;
  Outcome own;
  Outcome twins;
  play(scene, {}, scratch, own);
  play(*witness.twin, {}, scratch, twins);
  std::vector<Side> sides{{.title = "The scene"}, {.title = "With everything awake"}};
  if (witness.signature.rule == kCreationOrder) {
    sim::World renamed = witness.twin->world;
    for (sim::World* world : {&renamed, &twins.world}) relabel_things(*world, mirrored_ids(scene.world));
    sides[0].order = creation_order_of(scene.world);
    sides[1] = {.title = "Created in the opposite order, planes still first",
                .order = creation_order_of(renamed)};
  } else if (witness.signature.rule == kSeatNumbers) {
    reverse_seats(*scene.world.stage, twins.world);
    sides[1].title = "With the seats numbered from the other end";
  }
  const Aspect aspect = state_differences(scene.world, own.world, twins.world).most_severe();
  Contrast outcomes = contrast(scene.world, own.world, twins.world, aspect);
  sides[0].outcome = std::move(outcomes.one);
  sides[1].outcome = std::move(outcomes.another);
  return sides;
}

// What befalls the things that the violation names.
Side side_of_violation(const Scene& scene, const Witness& witness) {
  Side side{.title = "Natural order", .outcome = {witness.violation}};
  sim::Scratch scratch;
  Outcome outcome;
  try {
    play(scene, {}, scratch, outcome);
  } catch (const sim::AssertionFailure&) {  // The violation is that the tick cannot be played.
    return side;
  }
  for (int index = 0; index < outcome.events.size(); ++index) {
    using enum sim::EventType;
    const sim::Event& event = outcome.events[index];
    const bool harms = event.type == Collision || event.type == Damage || event.type == Kill;
    if (harms && mentions(side.outcome, name_of(scene.world, event.thing, event.kind)))
      side.order.push_back(codec::sentence(*scene.world.stage, outcome.events, index));
  }
  return side;
}

}  // namespace

std::vector<Side> sides_of(const Scene& scene, const Witness& witness) {
  std::vector<Side> sides = witness.twin ? sides_of_twins(scene, witness)
                            : witness.signature.is_invariant()
                                ? std::vector{side_of_violation(scene, witness)}
                                : sides_of_orders(scene, witness);
  const std::vector<Label> labels = labels_of(scene.world, sides);
  for (Side& side : sides) {
    side.labels = labels;
    shorten(side.order);
  }
  if (witness.signature.rule == kCreationOrder) {
    const auto twins_id = mirrored_ids(scene.world);
    for (Label& label : sides[1].labels) label.thing = twins_id({label.thing}).value;
  }
  return sides;
}

}  // namespace sortie::fuzz
