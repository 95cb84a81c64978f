// The settings of each round of a match: its own, with the round's entry of its playlist laid over them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "match/settings.h"

namespace sortie::match {

// Rounds count from 0, and wrap round the playlist.
class Playlist {
 public:
  explicit Playlist(Settings base) : base_(std::move(base)) {}

  // It has `seed` unless one was asked for.
  [[nodiscard]] Settings settings_of(std::uint32_t round, std::uint64_t seed) const;
  // Changes that round, and with no playlist all after it. Seats and bots change for every round, and a new
  // playlist starts at that round. Throws std::invalid_argument.
  [[nodiscard]] Playlist changed(std::uint32_t round, const Request& changes) const;

  [[nodiscard]] const Settings& base() const { return base_; }
  // "depot, teams, 600 ticks" for each entry.
  [[nodiscard]] std::vector<std::string> describe() const;

 private:
  Settings base_;
};

}  // namespace sortie::match
