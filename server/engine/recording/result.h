// A match's result in terms of people: each player's and team's figures, who has won, and a sentence that
// says so. The simulation's own verdict stands unless it favours a seat that nobody has, or points that its
// pilot did not earn.
#pragma once

#include "recording/ledger.h"
#include "recording/playback.h"
#include "sortie/v1/world.pb.h"

namespace sortie::recording {

// As the match stands in this world.
v1::Scoreboard make_scoreboard(const sim::World& world, const Lineup& lineup, const Ledger& ledger);
// As it stands at the present tick.
v1::Scoreboard make_scoreboard(Playback& playback);

// How it ends, as far as it is intact. This takes the recording's word, and plays no tick, if the recording
// stores its ledger; otherwise it plays it to the end.
v1::Scoreboard read_result(Playback& playback);

}  // namespace sortie::recording
