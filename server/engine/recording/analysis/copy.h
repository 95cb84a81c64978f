// Makes one recording from another: a clip of it, or its inputs under other rules.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "recording/analysis/comparison.h"

namespace sortie::recording {

// Writes the match from the world of tick `from` to that of `to`, or as far as it is intact, as a new file
// that needs no other. Throws FileError.
void cut_clip(Playback& playback, sim::Tick from, sim::Tick to, const std::filesystem::path& path);

// The recording is on the left of each difference. Ids, and other bookkeeping that depends on the rules, make
// none.
struct Rerun {
  std::optional<Divergence> first;     // In any thing, explosion or column of ground.
  std::optional<Divergence> of_seats;  // In a plane, its stores or its tallies.
  sim::World last;                     // When the inputs ran out, or its own game was over.
};

// Plays all of the recording, and beside it the same inputs under a ruleset with these switches and no
// others. With a path, writes the new match there.
Rerun rerun(Playback& playback, sim::Ruleset ruleset, std::vector<sim::SwitchSetting> switches,
            const std::optional<std::filesystem::path>& path = {});

}  // namespace sortie::recording
