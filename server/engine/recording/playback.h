// Plays a recording: forwards a tick at a time, or from any tick. Every tick is checked against the file, so
// it never shows another match than the one that was recorded.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "recording/ledger.h"
#include "recording/recording.h"
#include "recording/source.h"
#include "sim/world/event.h"
#include "sim/world/world.h"

namespace sortie::recording {

class Reader;

class Playback {
 public:
  // Stands before the first tick. Throws BadRecording if not even the start can be read.
  explicit Playback(Source source);
  Playback(Playback&&) noexcept;
  Playback& operator=(Playback&&) noexcept;
  ~Playback();

  [[nodiscard]] const Label& label() const;
  // The range of `world().tick`. The end comes nearer if playing finds a flaw.
  [[nodiscard]] sim::Tick first_tick() const;
  [[nodiscard]] sim::Tick last_tick() const;
  // Whether its writer closed it.
  [[nodiscard]] bool finished() const;
  // The earliest that is known. Cuts and failed checksums are known from the start.
  [[nodiscard]] const std::optional<Flaw>& flaw() const;

  // Plays a tick. At the end it returns false, and the world stays as it was.
  bool step();
  // Makes `world().tick` this, or the nearest that there is. It costs at most the ticks between two
  // snapshots, and much less for a short way back.
  void seek(sim::Tick tick);
  // The start of a seek, for a caller that plays the rest a little at a time: goes to the latest world that
  // is known from before this tick, and plays nothing. `events` says nothing of that world.
  void jump_before(sim::Tick tick);
  // Goes to the last tick, reads the names that came after it, and checks the result.
  void seek_to_end();

  [[nodiscard]] const sim::World& world() const;
  [[nodiscard]] const Lineup& lineup() const;
  // Of the tick that led to the present world, after a seek too; empty before the first.
  [[nodiscard]] const sim::Events& events() const;
  [[nodiscard]] const TickInputs& tick_inputs() const;
  // What was said just before that tick or, once `step` has returned false, after it.
  [[nodiscard]] const std::vector<Chat>& chat() const;

  // By seat: who was flying on that tick.
  [[nodiscard]] const std::vector<std::string>& names() const;
  // Up to the present tick. An older recording's snapshots have none, so after a seek this plays it from its
  // start, once; until then `names` may give a bot the name of the player whom it replaced.
  const Ledger& ledger();

  // Since it was opened, by steps and seeks alike.
  [[nodiscard]] std::uint64_t ticks_played() const;
  // For tools that look at the file itself.
  [[nodiscard]] const Reader& reader() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace sortie::recording
