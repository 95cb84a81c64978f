#include "recording/writer.h"

#include <utility>

#include "codec/scoreboard.h"
#include "recording/format/snapshot.h"
#include "recording/playback.h"
#include "recording/reader.h"
#include "recording/write_queue.h"
#include "recording/writer_thread.h"
#include "sim/step.h"
#include "sim/world/hash.h"
#include "sortie/v1/recording.pb.h"
#include "text/text.h"

namespace sortie::recording {
namespace {

std::function<void(const std::string&)> failure_handler(WriterOptions options) {
  if (options.on_failure || options.writer_thread != nullptr) return std::move(options.on_failure);
  return [](const std::string& cause) { throw FileError(cause); };
}

std::size_t bytes_held_by(const sim::World& world) {
  return world.things.size() * sizeof(sim::Thing) + world.explosions.size() * sizeof(sim::Explosion) +
         world.ground.size() * sizeof(std::int16_t);
}

// Plays the file's last stretch, and returns the offset at which to go on.
std::uint64_t resume_point(Playback& playback) {
  const auto refusal = [&](const std::string& cause) {
    return FileError(disk::about_file(playback.reader().file().path(), "cannot be resumed: " + cause));
  };
  const ChunkIndex& survey = playback.reader().survey();
  if (survey.finished) throw refusal("it is finished");
  std::error_code error;
  if (std::filesystem::file_size(playback.reader().file().path(), error) != playback.reader().file().size())
    throw refusal("it has changed since it was read");
  playback.seek(playback.last_tick());
  playback.step();  // Finds no tick, but reads the names that came after the last.
  if (playback.flaw() && playback.flaw()->kind != Flaw::Kind::Cut) throw refusal(playback.flaw()->message);
  return survey.result.value_or(survey.last).offset;
}

}  // namespace

Writer::Writer(const std::filesystem::path& path, const sim::World& start, Lineup lineup, Label label,
               WriterOptions options)
    : writer_thread_(options.writer_thread), lineup_(std::move(lineup)), last_snapshot_(start.tick) {
  lineup_.names.resize(start.stage->seats());
  lineup_.late_ticks.resize(start.stage->seats());
  for (std::string& name : lineup_.names) name = text::utf8_or_latin1(name);

  queue_ = std::make_shared<WriteQueue>(std::make_unique<OutputFile>(path, OutputFile::Opening::New),
                                        ChunkEncoder(), start, failure_handler(std::move(options)));
  queue_->add(
      [header = Header{std::move(label), {start, lineup_}}](ChunkEncoder& encoder) {
        v1::RecordingHeader message;
        encode(header, message);
        encoder.add(ChunkKind::Header, header.start.world.tick, message);
      },
      bytes_held_by(start));
  if (writer_thread_ != nullptr) writer_thread_->tend(queue_);
  flush();
}

Writer::Writer(Playback& playback, WriterOptions options) : writer_thread_(options.writer_thread) {
  const std::filesystem::path& path = playback.reader().file().path();
  auto file = std::make_unique<OutputFile>(path, OutputFile::Opening::Existing);
  const std::uint64_t offset = resume_point(playback);
  const ChunkEncoder encoder(ChunkFile(path).word_before(offset));
  file->keep(offset);

  const ChunkIndex& survey = playback.reader().survey();
  lineup_ = playback.lineup();
  last_snapshot_ = (survey.snapshots.empty() ? survey.first : survey.snapshots.back()).tick;
  queue_ = std::make_shared<WriteQueue>(std::move(file), encoder, playback.world(),
                                        failure_handler(std::move(options)));
  if (writer_thread_ != nullptr) writer_thread_->tend(queue_);
}

Writer::~Writer() {
  try {
    queue_->close({});
    flush();
  } catch (const FileError&) {  // NOLINT(bugprone-empty-catch): whoever needs to know calls `finish`.
  }
}

void Writer::add(const TickInputs& turn, const sim::World& after, std::uint64_t hash) {
  queue_->add(turn, hash);
  for (const int seat : turn.late& sim::SeatSet::first(after.stage->seats())) ++lineup_.late_ticks[seat];
  if (after.tick - last_snapshot_ >= kSnapshotTicks) {
    last_snapshot_ = after.tick;
    queue_->add(
        [snapshot = Snapshot{after, lineup_}](ChunkEncoder& encoder) {
          v1::RecordedSnapshot message;
          encode(snapshot, message);
          encoder.add(ChunkKind::Snapshot, snapshot.world.tick, message);
        },
        bytes_held_by(after));
  }
  keep_up();
}

void Writer::rename(int seat, const std::string& name) {
  std::string valid = text::utf8_or_latin1(name);
  if (lineup_.names.at(seat) == valid) return;
  lineup_.names[seat] = valid;
  queue_->add(NameChange{.seat = seat, .name = std::move(valid)});
  keep_up();
}

void Writer::chat(int seat, const std::string& name, const std::string& text) {
  if (seat < sim::kNone || seat >= std::ssize(lineup_.names))
    throw std::out_of_range("chat from no seat of the match");
  queue_->add(Chat{.seat = seat, .name = name, .text = text});
  keep_up();
}

void Writer::keep_up() {
  if (writer_thread_ == nullptr && queue_->has_jobs()) write_now();
}

void Writer::write_now() {
  if (queue_->empty()) queue_->put_away();
}

void Writer::flush() {
  queue_->end_run();
  if (writer_thread_ != nullptr)
    writer_thread_->hurry(queue_);
  else
    write_now();
}

void Writer::finish(const sim::World& last, const std::string& reason,
                    std::function<void(const Closed&)> done) {
  v1::RecordedResult result;
  codec::encode_scoreboard(last, lineup_.names, lineup_.late_ticks, *result.mutable_scoreboard());
  result.set_reason(text::utf8_or_latin1(reason));
  queue_->add(
      [result = std::move(result)](ChunkEncoder& encoder) {
        encoder.add(ChunkKind::Result, result.scoreboard().ticks(), result);
        encoder.add_payload(ChunkKind::End, result.scoreboard().ticks(), "");
      },
      0);
  queue_->close(std::move(done));
  flush();
}

void record(const std::filesystem::path& path, sim::World start,
            std::span<const std::vector<sim::Input>> inputs, const sim::Schedule& schedule, Lineup lineup,
            Label label) {
  Writer writer(path, start, std::move(lineup), std::move(label));
  sim::World world = std::move(start);
  sim::Scratch scratch;
  sim::Events events;
  TickInputs turn{.schedule = schedule};
  for (const std::vector<sim::Input>& keys : inputs) {
    turn.inputs = keys;
    sim::step(world, keys, schedule, scratch, events);
    writer.add(turn, world, sim::state_hash(world));
  }
  writer.finish(world);
}

}  // namespace sortie::recording
