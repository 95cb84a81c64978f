#include "recording/format/snapshot.h"

#include <algorithm>
#include <cmath>

#include "codec/state.h"
#include "recording/format/chunk.h"
#include "sim/world/hash.h"
#include "sortie/v1/recording.pb.h"
#include "text/text.h"

namespace sortie::recording {
namespace {

Snapshot checked_snapshot(sim::World world, const v1::RecordedSnapshot& message) {
  const int seats = world.stage->seats();
  if (message.names_size() != seats || message.late_ticks_size() != seats)
    throw BadChunk("a snapshot does not have a name and a late count for each seat");
  if (sim::state_hash(world) != message.hash())
    throw BadChunk("a snapshot does not have the hash that it claims");
  Lineup lineup{.names = {message.names().begin(), message.names().end()},
                .late_ticks = {message.late_ticks().begin(), message.late_ticks().end()},
                .ids = {message.ids().begin(), message.ids().end()},
                .away = sim::SeatSet{message.away()} & sim::SeatSet::first(seats)};
  lineup.ids.resize(seats);
  Ledger ledger = message.has_ledger() ? Ledger(world, message.ledger()) : Ledger(world, lineup);
  return {std::move(world), std::move(lineup), std::move(ledger), message.has_ledger()};
}

}  // namespace

void encode(const Snapshot& snapshot, v1::RecordedSnapshot& out) {
  codec::encode(snapshot.world.state(), *out.mutable_state());
  out.set_hash(sim::state_hash(snapshot.world));
  out.mutable_names()->Assign(snapshot.lineup.names.begin(), snapshot.lineup.names.end());
  out.mutable_late_ticks()->Assign(snapshot.lineup.late_ticks.begin(), snapshot.lineup.late_ticks.end());
  if (!std::ranges::all_of(snapshot.lineup.ids, &std::string::empty))
    out.mutable_ids()->Assign(snapshot.lineup.ids.begin(), snapshot.lineup.ids.end());
  out.set_away(snapshot.lineup.away.bits);
  snapshot.ledger.encode(*out.mutable_ledger());
}

void encode(const Header& header, v1::RecordingHeader& out) {
  const sim::World& start = header.start.world;
  out.Clear();
  out.set_rules_version(start.stage->rules_version());
  out.set_program("Sortie " SORTIE_VERSION);
  codec::encode(start.stage->setup, *out.mutable_setup());
  encode(header.start, *out.mutable_start());
  if (start.tick == 0 && start.state() == sim::make_world(start.stage).state())
    out.mutable_start()->clear_state();
  if (!out.start().has_state()) out.mutable_start()->clear_ledger();
  out.set_match(text::utf8_or_latin1(header.label.match));
  out.set_match_id(text::utf8_or_latin1(header.label.match_id));
  out.set_tick_rate(header.label.tick_rate);
  out.set_started(header.label.started);
  for (const auto& [key, value] : header.label.properties) {
    v1::RecordedProperty& property = *out.add_properties();
    property.set_key(text::utf8_or_latin1(key));
    property.set_value(text::utf8_or_latin1(value));
  }
}

Snapshot decode_snapshot(std::shared_ptr<const sim::Stage> stage, const v1::RecordedSnapshot& message) {
  return checked_snapshot(codec::decode_world(std::move(stage), message.state()), message);
}

Header decode_header(const v1::RecordingHeader& message) {
  if (!std::isfinite(message.tick_rate()) || message.tick_rate() < 0)
    throw BadChunk("the tick rate is no rate");
  const auto stage = codec::decode_stage(message.setup());
  if (stage->rules_version() != message.rules_version())
    throw BadChunk("the header and its setup are of different rules versions");
  const bool from_setup = !message.start().has_state();
  Header header{.label = {.match = message.match(),
                          .match_id = message.match_id(),
                          .tick_rate = message.tick_rate(),
                          .started = message.started()},
                .start = from_setup ? checked_snapshot(sim::make_world(stage), message.start())
                                    : decode_snapshot(stage, message.start()),
                .program = message.program(),
                .from_setup = from_setup};
  header.start.has_ledger = true;  // There is nothing before it to learn more from.
  for (const v1::RecordedProperty& property : message.properties())
    header.label.properties[property.key()] = property.value();
  return header;
}

}  // namespace sortie::recording
