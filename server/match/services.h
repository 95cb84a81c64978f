// What a match needs of the world outside it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "match/tick_budget.h"
#include "recording/writer.h"
#include "wire/protocol.h"

namespace sortie::match {

// By seat: its player's key, kAddedBotClaim, or nothing.
using Claims = std::vector<std::string>;
inline constexpr std::string_view kAddedBotClaim = "bot";

enum class SavedPart : std::uint8_t {
  Settings,  // Large, and seldom changes.
  State,
};

// The latest of each part.
struct Saved {
  std::string settings;
  std::string state;
};

// None of these may call back into the match.
struct Services {
  // Text that nobody can guess, for ids, tokens and seeds.
  std::function<std::string()> make_secret;
  std::function<void(const std::string&)> log = [](const std::string&) {};

  // How long after its time each realtime tick started.
  std::function<void(wire::Duration)> note_lateness = [](wire::Duration) {};

  // What a tick may cost on average, by the clock below; 0 is no limit.
  wire::Duration tick_budget{};
  // The thread's CPU time. It may stand still through a tick that is known to be cheap.
  std::function<wire::Duration()> cpu_time = [] { return wire::Duration{}; };
  // The match has just been slowed or ended for that cost.
  std::function<void(const TickBudget&)> note_overrun = [](const TickBudget&) {};

  // The rest may be empty. This one is given each part whenever it changes.
  std::function<void(SavedPart, std::string bytes)> save;
  // It has a ledger if it starts in mid-round.
  std::function<std::unique_ptr<recording::Writer>(const sim::World&, const recording::Lineup&,
                                                   recording::Label, std::optional<recording::Ledger>)>
      open_recording;
  std::function<void(const Claims&)> save_claims;
  // Has the writer finish once what was saved is safe, and later calls Match::recorded.
  std::function<void(std::unique_ptr<recording::Writer>, const sim::World&, const std::string& reason)>
      close_recording;
  // The round's result is told, whether or not its recording has closed, so it must never be resumed.
  std::function<void()> release_recording = [] {};
};

}  // namespace sortie::match
