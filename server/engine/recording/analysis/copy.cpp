#include "recording/analysis/copy.h"

#include <algorithm>
#include <iterator>

#include "recording/reader.h"
#include "recording/writer.h"
#include "sim/step.h"
#include "sim/world/hash.h"

namespace sortie::recording {
namespace {

// A copy is no longer the server's match, so it says where it came from and keeps no id.
Label label_of_copy(const Playback& playback, const std::string& how, const CopyTarget& target) {
  Label label = playback.label();
  label.match_id.clear();
  label.properties[how] = target.original;
  return label;
}

void copy_notes(const Playback& playback, Writer& writer) {
  writer.set_lineup(playback.lineup());
  for (const Chat& line : playback.chat()) writer.chat(line.seat, line.name, line.text);
}

sim::Thing without_labels(sim::Thing thing) {
  thing.id = thing.source = thing.struck = {};
  thing.rank = 0;
  thing.linked = 0;
  thing.cause = {};
  thing.asleep = false;
  return thing;
}

std::vector<sim::Thing> things_by_content(const sim::World& world) {
  std::vector<sim::Thing> things;
  std::ranges::copy_if(world.things, std::back_inserter(things), &sim::Thing::exists);
  std::ranges::sort(things, {}, without_labels);
  return things;
}

// The two go by the left one's id, or by the right one's if the left is gone.
std::optional<codec::Difference> thing_difference(const sim::Stage& stage, const sim::Thing& left,
                                                  const sim::Thing& right) {
  sim::State a{.things = {without_labels(left)}};
  sim::State b{.things = {without_labels(right)}};
  a.things[0].id = b.things[0].id = left.exists() ? left.id : right.id;
  return codec::first_difference(stage, a, b);
}

// Sets aside the things that have their like on the other side, and pairs the first of the rest with the
// nearest of its kind.
std::optional<codec::Difference> things_difference(const sim::World& left, const sim::World& right) {
  const std::vector<sim::Thing> a = things_by_content(left);
  const std::vector<sim::Thing> b = things_by_content(right);
  std::vector<sim::Thing> only_a;
  std::vector<sim::Thing> only_b;
  std::ranges::set_difference(a, b, std::back_inserter(only_a), {}, without_labels, without_labels);
  std::ranges::set_difference(b, a, std::back_inserter(only_b), {}, without_labels, without_labels);
  if (only_a.empty()) return only_b.empty() ? std::nullopt : thing_difference(*left.stage, {}, only_b[0]);

  const sim::Thing& odd = only_a[0];
  std::erase_if(only_b, [&](const sim::Thing& thing) { return thing.kind != odd.kind; });
  const auto nearest = std::ranges::min_element(only_b, {}, [&](const sim::Thing& thing) {
    return sim::length(thing.x.whole() - odd.x.whole(), thing.y.whole() - odd.y.whole());
  });
  return thing_difference(*left.stage, odd, nearest == only_b.end() ? sim::Thing{} : *nearest);
}

std::optional<codec::Difference> seats_difference(const sim::World& left, const sim::World& right) {
  for (int seat = 0; seat < left.stage->seats(); ++seat)
    if (auto found = thing_difference(*left.stage, left.plane_of(seat), right.plane_of(seat))) return found;
  const auto seats_of = [](const sim::World& world) {
    sim::State state{.ending = world.ending, .winners = world.winners, .seats = world.seats};
    for (sim::Seat& seat : state.seats) seat.plane = {};
    return state;
  };
  return codec::first_difference(*left.stage, seats_of(left), seats_of(right));
}

std::optional<codec::Difference> scenery_difference(const sim::World& left, const sim::World& right) {
  const auto scenery_of = [](const sim::World& world) {
    sim::State state{.ground = world.ground, .broken_walls = world.broken_walls};
    for (const sim::Explosion& each : world.explosions) {
      state.explosions.push_back(
          {.type = each.type, .x = each.x, .y = each.y, .delay = each.delay, .age = each.age});
    }
    std::ranges::sort(state.explosions);
    return state;
  };
  return codec::first_difference(*left.stage, scenery_of(left), scenery_of(right));
}

void note_divergences(const sim::World& recorded, sim::Tick tick, Rerun& outcome) {
  if (outcome.of_seats) return;
  if (auto found = seats_difference(recorded, outcome.last)) outcome.of_seats = {tick, std::move(*found)};
  if (outcome.first) return;
  auto found = things_difference(recorded, outcome.last);
  if (!found) found = scenery_difference(recorded, outcome.last);
  outcome.first = found ? Divergence{tick, std::move(*found)} : outcome.of_seats;
}

}  // namespace

void cut_clip(Playback& playback, sim::Tick from, sim::Tick to, const CopyTarget& target) {
  playback.seek(from);
  const Ledger& ledger = playback.ledger();
  Writer writer(target.sink, playback.world(), playback.lineup(), label_of_copy(playback, "cut_from", target),
                ledger);
  // The step that finds the end reads what was said after the last tick.
  while (playback.world().tick < to || to >= playback.last_tick()) {
    const bool played = playback.step();
    copy_notes(playback, writer);
    if (!played) break;
    writer.add(playback.tick_inputs(), playback.world(), sim::state_hash(playback.world()));
  }
  writer.finish(playback.world(), playback.world().over() ? "" : "the end of the clip");
}

Rerun rerun(Playback& playback, sim::Ruleset ruleset, std::vector<sim::SwitchSetting> switches,
            const std::optional<CopyTarget>& target) {
  playback.seek(playback.first_tick());
  sim::Setup setup = playback.world().stage->setup;
  setup.ruleset = ruleset;
  setup.mission.switches = std::move(switches);
  const auto stage = sim::make_stage(std::move(setup));
  Rerun outcome{.last = playback.reader().header().from_setup
                            ? sim::make_world(stage)
                            : sim::restore(stage, playback.world().state())};
  sim::World& world = outcome.last;
  outcome.ledger = playback.ledger();
  std::optional<Writer> writer;
  if (target) {
    writer.emplace(target->sink, world, playback.lineup(), label_of_copy(playback, "rerun_of", *target),
                   outcome.ledger);
  }

  sim::Scratch scratch;
  sim::Events events;
  note_divergences(playback.world(), world.tick, outcome);
  while (playback.step()) {
    if (world.over() && outcome.of_seats) continue;  // Its own game has ended another way.
    sim::step(world, playback.tick_inputs().inputs, playback.tick_inputs().schedule, scratch, events);
    outcome.ledger.add(playback.tick_inputs(), playback.lineup(), world);
    note_divergences(playback.world(), events.tick(), outcome);
    if (writer) {
      copy_notes(playback, *writer);
      writer->add(playback.tick_inputs(), world, sim::state_hash(world));
    }
  }
  if (writer) {
    copy_notes(playback, *writer);
    writer->finish(world, world.over() ? "" : "the inputs ran out");
  }
  return outcome;
}

}  // namespace sortie::recording
