#include "recording/writer.h"

#include <stdexcept>
#include <utility>

#include "codec/scoreboard.h"
#include "recording/format/snapshot.h"
#include "recording/playback.h"
#include "recording/reader.h"
#include "sim/step.h"
#include "sim/world/hash.h"
#include "sortie/v1/recording.pb.h"
#include "text/text.h"

namespace sortie::recording {
namespace {

std::size_t bytes_held_by(const sim::World& world) {
  return world.things.size() * sizeof(sim::Thing) + world.explosions.size() * sizeof(sim::Explosion) +
         world.ground.size() * sizeof(std::int16_t);
}

}  // namespace

template <typename... Entry>
void Writer::enqueue(Entry&&... entry) {
  if (sink_) sink_->update([&](ChunkQueue& queue) { queue.add(std::forward<Entry>(entry)...); });
}

Writer::Writer(std::shared_ptr<Sink> sink, const sim::World& start, Lineup lineup, Label label,
               std::optional<Ledger> ledger)
    : sink_(std::move(sink)), lineup_(std::move(lineup)), last_snapshot_(start.tick) {
  lineup_.names.resize(start.stage->seats());
  lineup_.late_ticks.resize(start.stage->seats());
  lineup_.ids.resize(start.stage->seats());
  lineup_.away = lineup_.away & sim::SeatSet::first(start.stage->seats());
  for (std::string& name : lineup_.names) name = text::utf8_or_latin1(name);
  for (std::string& id : lineup_.ids) id = text::utf8_or_latin1(id);
  ledger_ = ledger ? std::move(*ledger) : Ledger(start, lineup_);

  sink_->update([&](ChunkQueue& queue) { queue.start(start.tick, start.stage->seats()); });
  enqueue(
      [header = Header{std::move(label), {start, lineup_, ledger_}}](ChunkEncoder& encoder) {
        v1::RecordingHeader message;
        encode(header, message);
        encoder.add(ChunkKind::Header, header.start.world.tick, message);
      },
      bytes_held_by(start));
  flush();
}

Writer::Writer(std::shared_ptr<Sink> sink, Playback& playback)
    : sink_(std::move(sink)), lineup_(playback.lineup()), ledger_(playback.ledger()) {
  const ChunkIndex& index = playback.reader().index();
  last_snapshot_ = (index.snapshots.empty() ? index.first : index.snapshots.back()).tick;
  const sim::World& world = playback.world();
  sink_->update([&](ChunkQueue& queue) { queue.start(world.tick, world.stage->seats()); });
}

Writer::~Writer() {
  try {
    if (sink_) sink_->close({});
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): to be told, call `finish`.
  }
}

void Writer::add(const TickInputs& inputs, const sim::World& after, std::uint64_t hash) {
  enqueue(inputs, hash);
  ledger_.add(inputs, lineup_, after);
  const sim::SeatSet late = inputs.late & sim::SeatSet::first(after.stage->seats());
  for (const int seat : late) ++lineup_.late_ticks[seat];
  if (after.tick - last_snapshot_ >= kSnapshotTicks) add_snapshot(after);
}

void Writer::add_snapshot(const sim::World& after) {
  if (std::exchange(last_snapshot_, after.tick) == after.tick) return;
  enqueue(
      [snapshot = Snapshot{after, lineup_, ledger_}](ChunkEncoder& encoder) {
        v1::RecordedSnapshot message;
        encode(snapshot, message);
        encoder.add(ChunkKind::Snapshot, snapshot.world.tick, message);
      },
      bytes_held_by(after));
}

void Writer::set_lineup(const Lineup& lineup) {
  for (int seat = 0; seat < std::ssize(lineup_.names); ++seat) {
    const auto entry = [&](const std::vector<std::string>& by_seat) {
      return seat < std::ssize(by_seat) ? text::utf8_or_latin1(by_seat[seat]) : "";
    };
    NameChange change{.seat = seat,
                      .name = entry(lineup.names),
                      .id = entry(lineup.ids),
                      .away = lineup.away.contains(seat)};
    if (change.name == lineup_.names[seat] && change.id == lineup_.ids[seat] &&
        change.away == lineup_.away.contains(seat)) {
      continue;
    }
    apply_change(change, lineup_);
    enqueue(std::move(change));
  }
}

void Writer::rename(int seat, const std::string& name) {
  Lineup renamed = lineup_;
  renamed.names.at(seat) = name;
  set_lineup(renamed);
}

void Writer::chat(int seat, const std::string& name, const std::string& text) {
  if (seat < sim::kNone || seat >= std::ssize(lineup_.names))
    throw std::out_of_range("chat from no seat of the match");
  enqueue(Chat{.seat = seat, .name = name, .text = text});
}

void Writer::flush() {
  if (sink_) sink_->flush();
}

void Writer::finish(const sim::World& last, const std::string& reason,
                    std::function<void(const Closed&)> done) {
  v1::RecordedResult result;
  codec::encode_scoreboard(last, lineup_.names, lineup_.late_ticks, *result.mutable_scoreboard());
  ledger_.encode(*result.mutable_ledger());
  result.set_reason(text::utf8_or_latin1(reason));
  enqueue(
      [result = std::move(result)](ChunkEncoder& encoder) {
        encoder.add(ChunkKind::Result, result.scoreboard().ticks(), result);
        encoder.add_payload(ChunkKind::End, result.scoreboard().ticks(), "");
      },
      std::size_t{0});
  if (sink_) std::exchange(sink_, nullptr)->close(std::move(done));
}

void record(std::shared_ptr<Sink> sink, sim::World start, std::span<const std::vector<sim::Input>> inputs,
            const sim::Schedule& schedule, Lineup lineup, Label label) {
  Writer writer(std::move(sink), start, std::move(lineup), std::move(label));
  sim::World world = std::move(start);
  sim::Scratch scratch;
  sim::Events events;
  TickInputs tick{.schedule = schedule};
  for (const std::vector<sim::Input>& keys : inputs) {
    tick.inputs = keys;
    sim::step(world, keys, schedule, scratch, events);
    writer.add(tick, world, sim::state_hash(world));
  }
  writer.finish(world);
}

}  // namespace sortie::recording
