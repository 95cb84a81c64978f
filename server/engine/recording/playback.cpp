#include "recording/playback.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <google/protobuf/util/message_differencer.h>

#include "codec/difference.h"
#include "codec/scoreboard.h"
#include "recording/format/run.h"
#include "recording/reader.h"
#include "sim/mission/validate.h"
#include "sim/step.h"
#include "sim/world/hash.h"
#include "sortie/v1/recording.pb.h"

namespace sortie::recording {
namespace {

// A seek leaves checkpoints on its way, so that stepping backwards does not start from a snapshot each time.
constexpr sim::Tick kCheckpointTicks = 50;
constexpr std::size_t kMaxCheckpoints = kSnapshotTicks / kCheckpointTicks;
// Of those said between two ticks, which may be spread over any number of chunks. The latest are dropped.
constexpr std::size_t kMaxChatLines = 10'000;

// The file is sound, but claims something that playing it does not give.
class FalseClaim : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

void check_snapshot(const Snapshot& claimed, const Snapshot& played) {
  if (const auto difference = codec::first_difference(*played.world.stage, claimed.world, played.world))
    throw FalseClaim("the snapshot is not what the inputs give: " + to_string(*difference));
  if (claimed.lineup.names != played.lineup.names || claimed.lineup.late_ticks != played.lineup.late_ticks)
    throw FalseClaim("the snapshot has other names or late counts than the ticks");
  if (claimed.has_ledger && played.has_ledger &&
      (claimed.lineup != played.lineup || claimed.ledger != played.ledger)) {
    throw FalseClaim("the snapshot has other players, or other figures for them, than the ticks");
  }
}

void check_result(const v1::RecordedResult& result, const Snapshot& played) {
  if (result.has_ledger() && played.has_ledger && Ledger(played.world, result.ledger()) != played.ledger)
    throw FalseClaim("the result has other players, or other figures for them, than the ticks");
  const v1::Scoreboard& claimed = result.scoreboard();
  v1::Scoreboard actual;
  codec::encode_scoreboard(played.world, played.lineup.names, played.lineup.late_ticks, actual);
  std::string report;
  {
    google::protobuf::util::MessageDifferencer differencer;
    // Fields that a later Sortie may add are no claim that we can check.
    differencer.set_message_field_comparison(google::protobuf::util::MessageDifferencer::EQUIVALENT);
    differencer.ReportDifferencesToString(&report);
    if (differencer.Compare(claimed, actual)) return;
  }
  throw FalseClaim("the scoreboard is not what the inputs give (claimed -> played): " +
                   report.substr(0, report.find('\n')));
}

}  // namespace

struct Playback::Impl {
  // All that says where a playback stands.
  struct Cursor : Snapshot {
    std::uint64_t chunk_offset = 0;  // Of the chunk that is being read,
    std::uint64_t next_offset = 0;   // and of the one after it.
    std::shared_ptr<const Run> run;  // Null between runs.
    std::size_t names_read = 0;
    std::size_t chat_read = 0;
    std::uint64_t seal = 0;
  };

  explicit Impl(Source source)
      : reader(std::move(source)), last(reader.index().last), flaw(reader.index().flaw) {
    rewind();
  }

  void rewind() {
    at = {reader.header().start, kFirstChunkOffset, reader.index().first.offset};
    events.start(at.world.tick);
    tick_inputs = {};
    chat.clear();
  }

  void read_notes() {
    const Run& run = *at.run;
    for (; at.names_read < run.names.size() && run.names[at.names_read].tick <= at.world.tick;
         ++at.names_read) {
      apply_change(run.names[at.names_read], at.lineup);
    }
    for (; at.chat_read < run.chat.size() && run.chat[at.chat_read].tick <= at.world.tick; ++at.chat_read)
      if (chat.size() < kMaxChatLines) chat.push_back(run.chat[at.chat_read]);
  }

  Chunk read_chunk(std::uint64_t offset) {
    at.chunk_offset = offset;
    at.run = nullptr;
    Chunk chunk = reader.chunks().read(offset);
    at.next_offset = chunk.end;
    return chunk;
  }

  [[nodiscard]] Snapshot snapshot_in(const Chunk& chunk) const {
    v1::RecordedSnapshot message;
    unpack(chunk, message);
    if (message.state().tick() != chunk.tick) throw BadChunk("a snapshot is of another tick than its chunk");
    Snapshot snapshot = decode_snapshot(at.world.stage, message);
    if (const auto known = ledgers.find(chunk.tick); !snapshot.has_ledger && known != ledgers.end()) {
      snapshot.ledger = known->second;
      snapshot.has_ledger = true;
    }
    return snapshot;
  }

  void pass_snapshot(const Snapshot& snapshot) {
    check_snapshot(snapshot, at);
    const bool due = ledgers.empty() || at.world.tick >= ledgers.rbegin()->first + kSnapshotTicks;
    if (at.has_ledger && !snapshot.has_ledger && due) ledgers.emplace(at.world.tick, at.ledger);
  }

  void apply_chunk(const Chunk& chunk) {
    if (chunk.kind == ChunkKind::Ticks) {
      at.run = std::make_shared<Run>(decode_run(chunk, at.world.tick, at.world.stage->seats()));
      at.names_read = at.chat_read = 0;
      at.seal = 0;
    } else if (chunk.kind == ChunkKind::Snapshot) {
      pass_snapshot(snapshot_in(chunk));
    } else if (chunk.kind == ChunkKind::Result) {
      v1::RecordedResult message;
      unpack(chunk, message);
      check_result(message, at);
    }
  }

  // Reads all that lies before the next tick, and says whether there is one.
  bool find_tick() {
    while (true) {
      if (at.run) read_notes();
      if (at.run && at.world.tick < at.run->end()) return at.world.tick < last.tick;
      if (at.next_offset >= last.offset) return false;
      apply_chunk(read_chunk(at.next_offset));
    }
  }

  void play_tick() {
    const Run& run = *at.run;
    const sim::Tick tick = at.world.tick;
    run.get(tick, tick_inputs);
    sim::step(at.world, tick_inputs.inputs, tick_inputs.schedule, scratch, events);
    ++ticks_played;
    for (const int seat : tick_inputs.late) ++at.lineup.late_ticks[seat];
    at.ledger.add(tick_inputs, at.lineup, at.world);
    at.seal = next_seal(at.seal, tick_inputs, sim::state_hash(at.world));
    if (static_cast<std::uint16_t>(at.seal) != run.checks[tick - run.first] ||
        (at.world.tick == run.end() && at.seal != run.seal)) {
      throw FalseClaim("its inputs do not give its hash");
    }
  }

  // If `action` meets a flaw, the recording ends at `tick` from now on, and the cursor is of no more use.
  bool succeeds(sim::Tick tick, auto&& action) {
    const auto end_here = [&](Flaw::Kind kind, const std::exception& error) {
      flaw = make_flaw(kind, {tick, at.chunk_offset}, error.what());
      // The ticks of a run that come before the bad one are still good.
      last = {tick, at.run ? at.next_offset : at.chunk_offset};
    };
    try {
      action();
      return true;
    } catch (const FalseClaim& error) {
      end_here(Flaw::Kind::Mismatch, error);
    } catch (const BadChunk& error) {
      end_here(Flaw::Kind::Damaged, error);
    } catch (const sim::InvalidData& error) {
      end_here(Flaw::Kind::Damaged, error);
    }
    return false;
  }

  // Goes to the latest position that is known from before the tick, so that playing on gives that tick's
  // events.
  bool start_before(sim::Tick tick, bool cursor_is_good) {
    if (!cursor_is_good || at.world.tick >= tick) rewind();
    const auto checkpoint = checkpoints.lower_bound(tick);
    if (checkpoint != checkpoints.begin() && std::prev(checkpoint)->first > at.world.tick)
      at = std::prev(checkpoint)->second;

    const std::vector<Position>& snapshots = reader.index().snapshots;
    const auto later = std::ranges::lower_bound(snapshots, tick, {}, &Position::tick);
    if (later == snapshots.begin() || std::prev(later)->tick <= at.world.tick) return true;
    const Position position = *std::prev(later);
    return succeeds(position.tick,
                    [&] { static_cast<Snapshot&>(at) = snapshot_in(read_chunk(position.offset)); });
  }

  void save_checkpoint() {
    const sim::Tick tick = at.world.tick;
    checkpoints.try_emplace(tick, at);
    if (checkpoints.size() <= kMaxCheckpoints) return;
    const bool first_is_furthest = tick - checkpoints.begin()->first > checkpoints.rbegin()->first - tick;
    checkpoints.erase(first_is_furthest ? checkpoints.begin() : std::prev(checkpoints.end()));
  }

  bool play_to(sim::Tick tick) {
    while (at.world.tick < tick) {
      chat.clear();
      const bool played = succeeds(at.world.tick, [&] {
        if (!find_tick()) throw BadChunk("the file has changed since it was opened");
        play_tick();
      });
      if (!played) return false;
      if (at.world.tick % kCheckpointTicks == 0) save_checkpoint();
    }
    return true;
  }

  // Each flaw that it meets brings the end nearer, so it does stop.
  void seek(sim::Tick wanted, bool cursor_is_good) {
    while (true) {
      const sim::Tick tick = std::clamp(wanted, reader.index().first.tick, last.tick);
      if (start_before(tick, cursor_is_good) && play_to(tick)) return;
      cursor_is_good = false;
    }
  }

  void complete_ledger() {
    const sim::Tick tick = at.world.tick;
    checkpoints.clear();
    rewind();
    if (!play_to(tick)) seek(tick, /*cursor_is_good=*/false);
    if (at.world.tick == last.tick) succeeds(last.tick, [&] { find_tick(); });
  }

  Reader reader;
  Position last;
  std::optional<Flaw> flaw;
  Cursor at;
  std::map<sim::Tick, Cursor> checkpoints;
  std::map<sim::Tick, Ledger> ledgers;  // Worked out for the snapshots that store none.
  sim::Scratch scratch;
  sim::Events events;
  TickInputs tick_inputs;
  std::vector<Chat> chat;
  std::uint64_t ticks_played = 0;
};

Playback::Playback(Source source) : impl_(std::make_unique<Impl>(std::move(source))) {}
Playback::Playback(Playback&&) noexcept = default;
Playback& Playback::operator=(Playback&&) noexcept = default;
Playback::~Playback() = default;

const Label& Playback::label() const { return impl_->reader.header().label; }
sim::Tick Playback::first_tick() const { return impl_->reader.index().first.tick; }
sim::Tick Playback::last_tick() const { return impl_->last.tick; }
bool Playback::finished() const { return impl_->reader.index().finished; }
const std::optional<Flaw>& Playback::flaw() const { return impl_->flaw; }
const sim::World& Playback::world() const { return impl_->at.world; }
const Lineup& Playback::lineup() const { return impl_->at.lineup; }
const sim::Events& Playback::events() const { return impl_->events; }
const TickInputs& Playback::tick_inputs() const { return impl_->tick_inputs; }
const std::vector<Chat>& Playback::chat() const { return impl_->chat; }
std::uint64_t Playback::ticks_played() const { return impl_->ticks_played; }
const Reader& Playback::reader() const { return impl_->reader; }
const std::vector<std::string>& Playback::names() const { return impl_->at.ledger.names(); }

const Ledger& Playback::ledger() {
  if (!impl_->at.has_ledger) impl_->complete_ledger();
  return impl_->at.ledger;
}

bool Playback::step() {
  const sim::Tick tick = world().tick;
  bool found = false;
  impl_->chat.clear();
  if (!impl_->succeeds(tick, [&] { found = impl_->find_tick(); }) || !found) return false;
  if (impl_->succeeds(tick, [&] { impl_->play_tick(); })) return true;
  impl_->seek(tick, /*cursor_is_good=*/false);
  impl_->chat.clear();
  return false;
}

void Playback::seek(sim::Tick tick) {
  if (std::clamp(tick, first_tick(), last_tick()) != world().tick) impl_->seek(tick, /*cursor_is_good=*/true);
}

void Playback::jump_before(sim::Tick tick) {
  bool cursor_is_good = true;
  while (!impl_->start_before(std::clamp(tick, first_tick(), last_tick()), cursor_is_good))
    cursor_is_good = false;
}

void Playback::seek_to_end() {
  seek(last_tick());
  step();
}

}  // namespace sortie::recording
