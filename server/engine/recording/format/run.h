// A run of ticks, which is what most chunks hold, and the seal that ties each tick to its inputs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "recording/format/chunk.h"

namespace sortie::v1 {
class RecordedTicks;
}

namespace sortie::recording {

inline constexpr sim::Tick kMaxRunTicks = 4096;

struct NameChange {
  sim::Tick tick = 0;
  int seat = 0;
  std::string name;
  std::string id;
  bool away = false;
};

void apply_change(const NameChange& change, Lineup& lineup);

struct Run {
  sim::Tick first = 0;
  int seats = 0;
  std::vector<sim::Input> inputs;  // At [(tick - first) * seats + seat].
  std::vector<sim::SeatSet> late;  // By tick, as are the next two.
  std::vector<sim::SeatSet> autopilot;
  std::vector<std::uint16_t> checks;
  std::uint64_t seal = 0;  // After the last tick.
  sim::Schedule schedule;
  std::vector<NameChange> names;
  std::vector<Chat> chat;

  [[nodiscard]] sim::Tick end() const { return first + static_cast<sim::Tick>(late.size()); }
  [[nodiscard]] bool empty() const { return late.empty() && names.empty() && chat.empty(); }

  void reserve(std::size_t ticks);
  // Adds the tick `end()`, but not its check.
  void add(const TickInputs& tick_inputs);
  // Fills in `tick_inputs`, whose memory is used again.
  void get(sim::Tick tick, TickInputs& tick_inputs) const;
  // Works out `checks` and `seal` from the state hash after each tick.
  void seal_with(const std::vector<std::uint64_t>& hashes);
};

// The seal after a tick. It covers the inputs as well as the state hash, so that an input which made no
// difference to the world cannot be changed unseen. A run starts from 0.
std::uint64_t next_seal(std::uint64_t seal, const TickInputs& tick_inputs, std::uint64_t hash);

void encode(const Run& run, v1::RecordedTicks& out);
// The ticks from `first` to the chunk's. Throws BadChunk or sim::InvalidData.
Run decode_run(const Chunk& chunk, sim::Tick first, int seats);

}  // namespace sortie::recording
