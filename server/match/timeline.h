// The server's world, its recent past, and the messages that let a client follow it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "match/hello.h"
#include "match/history.h"
#include "recording/recording.h"
#include "sim/step.h"
#include "view/change_tracker.h"
#include "wire/link.h"

namespace sortie::match {

class Timeline {
 public:
  explicit Timeline(sim::World start);

  [[nodiscard]] const sim::World& world() const { return world_; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  // `viewed` says whether anyone will ask what the tick changed.
  void play(const recording::TickInputs& sealed, bool viewed);

  // The message for the tick just played. It is encoded once for each subscription.
  wire::Frames latest(const Subscription& subscription, std::span<const std::string> names);

  struct CatchUp {
    wire::Frames frames;
    sim::Tick tick = 0;  // Of the keyframe.
  };
  // A keyframe of the present or, for a replica, of the tick nearest to `from` and the ticks since.
  [[nodiscard]] CatchUp catch_up(const Subscription& subscription, std::optional<sim::Tick> from,
                                 bool with_setup) const;

 private:
  // It outlasts its tick by one, so that the next can have its memory.
  struct Encoded {
    Subscription subscription;
    bool current = false;
    std::shared_ptr<std::string> frames;
  };

  void write_past(sim::Tick tick, bool with_inputs, v1::SealedTick& out) const;

  sim::World world_;
  std::uint64_t hash_;
  History history_;
  view::ChangeTracker changes_;
  sim::Scratch scratch_;
  sim::Events events_;
  v1::Envelope message_;  // Kept for its memory.
  std::vector<Encoded> encoded_;
};

}  // namespace sortie::match
