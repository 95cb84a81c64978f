// One duel with a program in it, on a server of its own in lockstep.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "pilot/duel.h"
#include "wire/protocol.h"

namespace sortie::cli {

struct Duellist {
  std::string text;                   // A skill's name, or a shell command.
  std::optional<pilot::Skill> skill;  // Empty for a command.
};

struct OnlineDuel {
  std::shared_ptr<const sim::Stage> stage;
  std::array<Duellist, 2> duellists;  // By seat.
  wire::Duration join_timeout;
  wire::Duration tick_timeout;
  // It must exist. The programs' logs go there, and with `record` the recording.
  std::filesystem::path folder;
  bool record = false;
  std::function<bool()> interrupted;
};

struct OnlineResult {
  pilot::DuelReferee referee;
  std::string forfeit;  // Its cause, if there was one. Safe to print.
};

OnlineResult fight_online(const OnlineDuel& duel);

}  // namespace sortie::cli
