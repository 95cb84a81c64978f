// Writes a recording as its match is played.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "recording/ledger.h"
#include "recording/recording.h"
#include "recording/sink.h"
#include "sim/world/world.h"

namespace sortie::recording {

class Playback;

// It lets through what its sink throws. One that is destroyed without `finish` writes what it has, and leaves
// a recording that can be resumed.
class Writer {
 public:
  // Starts a recording, from any world. A clip brings the ledger of the ticks before it.
  Writer(std::shared_ptr<Sink> sink, const sim::World& start, Lineup lineup, Label label = {},
         std::optional<Ledger> ledger = {});
  // Goes on from a playback that stands at its end, into a sink that holds what it has played.
  Writer(std::shared_ptr<Sink> sink, Playback& playback);

  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer();

  // `after` is the world that the inputs left, and `hash` its state hash.
  void add(const TickInputs& inputs, const sim::World& after, std::uint64_t hash);
  // Adds one before it is due, of the world that `add` was last given.
  void add_snapshot(const sim::World& after);
  // Records whatever has changed, but for the late ticks, which the writer counts itself.
  void set_lineup(const Lineup& lineup);
  void rename(int seat, const std::string& name);
  void chat(int seat, const std::string& name, const std::string& text);

  // Ends the present chunk.
  void flush();

  // Adds the scoreboard and closes the sink, which calls `done`. `reason` says why a match was cut short.
  // Whatever comes afterwards is ignored.
  void finish(const sim::World& last, const std::string& reason = "",
              std::function<void(const Closed&)> done = {});

  // As last given, and the late ticks counted.
  [[nodiscard]] const Lineup& lineup() const { return lineup_; }
  [[nodiscard]] const Ledger& ledger() const { return ledger_; }

 private:
  template <typename... Entry>
  void enqueue(Entry&&... entry);

  std::shared_ptr<Sink> sink_;  // Null once it is closed.
  Lineup lineup_;
  Ledger ledger_;
  sim::Tick last_snapshot_ = 0;
};

// Plays one tick for each entry of `inputs` from `start`, and writes them as a whole recording.
void record(std::shared_ptr<Sink> sink, sim::World start, std::span<const std::vector<sim::Input>> inputs,
            const sim::Schedule& schedule = {}, Lineup lineup = {}, Label label = {});

}  // namespace sortie::recording
