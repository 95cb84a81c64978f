// Makes one recording from another: a clip of it, or its inputs under other rules.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "recording/analysis/comparison.h"
#include "recording/sink.h"

namespace sortie::recording {

struct CopyTarget {
  std::shared_ptr<Sink> sink;
  std::string original;  // What the copy's label says that it was made from: a file's SHA-256.
};

// Writes the match from the world of tick `from` to that of `to`, or as far as it is intact, as a new
// recording that needs no other.
void cut_clip(Playback& playback, sim::Tick from, sim::Tick to, const CopyTarget& target);

// The recording is on the left of each difference. Ids, and other bookkeeping that depends on the rules, make
// none.
struct Rerun {
  std::optional<Divergence> first;     // In any thing, explosion or column of ground.
  std::optional<Divergence> of_seats;  // In a plane, its stores or its tallies.
  sim::World last;                     // When the inputs ran out, or its own game was over.
  Ledger ledger;                       // Likewise.
};

// Plays all of the recording, and beside it the same inputs under a ruleset with these switches and no
// others. With a target, writes the new match there.
Rerun rerun(Playback& playback, sim::Ruleset ruleset, std::vector<sim::SwitchSetting> switches,
            const std::optional<CopyTarget>& target = {});

}  // namespace sortie::recording
