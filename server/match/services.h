// What a match needs of the world outside it.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "match/seating.h"
#include "recording/file.h"

namespace sortie::match {

// None of these may call back into the match.
struct Services {
  // Text that nobody can guess, for ids and tokens.
  std::function<std::string()> make_secret;
  std::function<void(const std::string&)> log = [](const std::string&) {};

  // How long after its time each realtime tick started.
  std::function<void(wire::Duration)> note_lateness = [](wire::Duration) {};

  // The rest are needed only for recording. This one may throw recording::FileError.
  std::function<std::unique_ptr<recording::Writer>(const sim::World&, const recording::Lineup&,
                                                   recording::Label)>
      open_recording;
  std::function<void(const Claims&)> save_claims;
  // Has the writer finish, and later calls Match::recorded.
  std::function<void(recording::Writer&, const sim::World&, const std::string& reason)> close_recording;
};

}  // namespace sortie::match
