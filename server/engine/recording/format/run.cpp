#include "recording/format/run.h"

#include <algorithm>
#include <limits>
#include <utility>

#include <xxhash.h>

#include "codec/state.h"
#include "recording/format/little_endian.h"
#include "sortie/v1/recording.pb.h"
#include "text/text.h"

namespace sortie::recording {
namespace {

using Marks = google::protobuf::RepeatedField<std::uint64_t>;

// Marks seldom change, so the repeats at the end are left out.
void encode_marks(const std::vector<sim::SeatSet>& marks, Marks& out) {
  std::size_t count = marks.size();
  while (count > 0 && marks[count - 1] == (count > 1 ? marks[count - 2] : sim::SeatSet{})) --count;
  for (std::size_t index = 0; index < count; ++index) out.Add(marks[index].bits);
}

void require(bool holds, const char* cause) {
  if (!holds) throw BadChunk(cause);
}

std::vector<sim::SeatSet> decode_marks(const Marks& marks, int ticks, int seats) {
  require(marks.size() <= ticks, "a run has more marks than ticks");
  std::vector<sim::SeatSet> sets;
  for (const std::uint64_t bits : marks) {
    sets.push_back({bits});
    require((sets.back() - sim::SeatSet::first(seats)).empty(),
            "a run marks a seat that the match does not have");
  }
  sets.resize(ticks, sets.empty() ? sim::SeatSet{} : sim::SeatSet{sets.back()});
  return sets;
}

void encode_inputs(const Run& run, v1::RecordedTicks& out) {
  std::uint32_t unchanged = 0;
  for (int seat = 0; seat < run.seats; ++seat) {
    sim::Input before = 0;
    for (std::size_t index = seat; index < run.inputs.size(); index += run.seats) {
      if (const std::uint32_t change = std::exchange(before, run.inputs[index]) ^ run.inputs[index]) {
        out.add_input_changes(std::exchange(unchanged, 0));
        out.add_input_changes(change);
      } else {
        ++unchanged;
      }
    }
  }
}

std::vector<sim::Input> decode_inputs(const v1::RecordedTicks& message, int ticks, int seats) {
  std::vector<sim::Input> inputs(ticks * seats);
  require(message.input_changes_size() % 2 == 0, "a run's changes of input are not in pairs");
  std::uint64_t position = 0;
  for (int pair = 0; pair < message.input_changes_size(); pair += 2, ++position) {
    position += message.input_changes(pair);
    const std::uint32_t change = message.input_changes(pair + 1);
    require(position < inputs.size() && change <= std::numeric_limits<sim::Input>::max(),
            "a change of input is beyond its run, or has more than 16 bits");
    inputs[position % ticks * seats + position / ticks] = static_cast<sim::Input>(change);
  }
  for (std::size_t index = seats; index < inputs.size(); ++index) inputs[index] ^= inputs[index - seats];
  return inputs;
}

std::vector<std::uint16_t> decode_checks(const std::string& bytes, int ticks) {
  require(std::ssize(bytes) == 2 * ticks, "a run does not have a check for each tick");
  std::vector<std::uint16_t> checks(ticks);
  for (int tick = 0; tick < ticks; ++tick) checks[tick] = little_endian_at<std::uint16_t>(bytes, 2 * tick);
  return checks;
}

// Whether the entries' ticks rise, from `first` to less than `limit`.
template <typename Entry>
bool in_order(const std::vector<Entry>& entries, sim::Tick first, std::uint64_t limit) {
  return entries.empty() || (std::ranges::is_sorted(entries, {}, &Entry::tick) &&
                             entries.front().tick >= first && entries.back().tick < limit);
}

void decode_notes(const v1::RecordedTicks& message, Run& run) {
  const auto known_seat = [&](std::uint32_t seat) {
    require(std::cmp_less(seat, run.seats), "a run names a seat that the match does not have");
    return static_cast<int>(seat);
  };
  for (const v1::Reordering& each : message.schedule())
    run.schedule.push_back(codec::decode_reordering(each));
  for (const v1::RecordedName& each : message.names())
    run.names.push_back({each.tick(), known_seat(each.seat()), each.name(), each.id(), each.away()});
  for (const v1::RecordedChat& each : message.chat()) {
    run.chat.push_back(
        {each.tick(), each.has_seat() ? known_seat(each.seat()) : sim::kNone, each.name(), each.text()});
  }
  const std::uint64_t end = run.end();
  require(in_order(run.schedule, run.first, end) && in_order(run.names, run.first, end + 1) &&
              in_order(run.chat, run.first, end + 1),
          "a run's schedule, names or chat are not in the order of its ticks");
}

}  // namespace

void apply_change(const NameChange& change, Lineup& lineup) {
  lineup.names[change.seat] = change.name;
  lineup.ids[change.seat] = change.id;
  lineup.away = (lineup.away - sim::SeatSet::of(change.seat)) |
                sim::SeatSet::of(change.away ? change.seat : sim::kNone);
}

void Run::reserve(std::size_t ticks) {
  inputs.reserve(ticks * seats);
  late.reserve(ticks);
  autopilot.reserve(ticks);
}

void Run::add(const TickInputs& tick_inputs) {
  for (const sim::Reordering& reordering : tick_inputs.schedule)
    if (reordering.tick == end()) schedule.push_back(reordering);
  const std::size_t size = inputs.size() + seats;
  inputs.insert(inputs.end(), tick_inputs.inputs.begin(), tick_inputs.inputs.end());
  inputs.resize(size);
  late.push_back(tick_inputs.late & sim::SeatSet::first(seats));
  autopilot.push_back(tick_inputs.autopilot & sim::SeatSet::first(seats));
}

void Run::get(sim::Tick tick, TickInputs& tick_inputs) const {
  const std::ptrdiff_t index = tick - first;
  tick_inputs.inputs.assign(inputs.begin() + index * seats, inputs.begin() + (index + 1) * seats);
  tick_inputs.late = late[index];
  tick_inputs.autopilot = autopilot[index];
  const auto own = std::ranges::equal_range(schedule, tick, {}, &sim::Reordering::tick);
  tick_inputs.schedule.assign(own.begin(), own.end());
}

void Run::seal_with(const std::vector<std::uint64_t>& hashes) {
  TickInputs tick_inputs;
  checks.clear();
  seal = 0;
  for (sim::Tick tick = first; tick < end(); ++tick) {
    get(tick, tick_inputs);
    seal = next_seal(seal, tick_inputs, hashes[tick - first]);
    checks.push_back(static_cast<std::uint16_t>(seal));
  }
}

std::uint64_t next_seal(std::uint64_t seal, const TickInputs& tick_inputs, std::uint64_t hash) {
  thread_local std::string bytes;
  bytes.clear();
  append_little_endian(bytes, hash);
  append_little_endian(bytes, tick_inputs.late.bits);
  append_little_endian(bytes, tick_inputs.autopilot.bits);
  for (const sim::Input input : tick_inputs.inputs) append_little_endian(bytes, input);
  const auto add = [&](auto number) { append_little_endian(bytes, static_cast<std::uint32_t>(number)); };
  for (const sim::Reordering& reordering : tick_inputs.schedule) {
    add(reordering.point);
    add(reordering.occurrence);
    add(reordering.permutation.size());
    std::ranges::for_each(reordering.permutation, add);
  }
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seal);
}

void encode(const Run& run, v1::RecordedTicks& out) {
  out.Clear();
  encode_inputs(run, out);
  for (const std::uint16_t check : run.checks) append_little_endian(*out.mutable_checks(), check);
  out.set_seal(run.seal);
  encode_marks(run.late, *out.mutable_late());
  encode_marks(run.autopilot, *out.mutable_autopilot());
  for (const sim::Reordering& reordering : run.schedule) codec::encode(reordering, *out.add_schedule());
  for (const NameChange& change : run.names) {
    v1::RecordedName& entry = *out.add_names();
    entry.set_tick(change.tick);
    entry.set_seat(change.seat);
    entry.set_name(change.name);
    entry.set_id(change.id);
    entry.set_away(change.away);
  }
  for (const Chat& line : run.chat) {
    v1::RecordedChat& entry = *out.add_chat();
    entry.set_tick(line.tick);
    if (line.seat != sim::kNone) entry.set_seat(line.seat);
    entry.set_name(text::utf8_or_latin1(line.name));
    entry.set_text(text::utf8_or_latin1(line.text));
  }
}

Run decode_run(const Chunk& chunk, sim::Tick first, int seats) {
  require(chunk.tick >= first && chunk.tick - first <= kMaxRunTicks, "a run has too many ticks");
  v1::RecordedTicks message;
  unpack(chunk, message);
  const auto ticks = static_cast<int>(chunk.tick - first);
  Run run{.first = first,
          .seats = seats,
          .inputs = decode_inputs(message, ticks, seats),
          .late = decode_marks(message.late(), ticks, seats),
          .autopilot = decode_marks(message.autopilot(), ticks, seats),
          .checks = decode_checks(message.checks(), ticks),
          .seal = message.seal()};
  decode_notes(message, run);
  return run;
}

}  // namespace sortie::recording
