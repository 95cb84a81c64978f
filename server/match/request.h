// What someone asks of a new match, on a command line or over the wire, and the settings that follow.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "match/settings.h"
#include "mission/setup_options.h"

namespace sortie::v1 {
class CreateMatch;
}

namespace sortie::match {

inline constexpr int kDefaultSeats = 2;

struct Request {
  mission::SetupOptions choices;
  std::optional<int> seats;
  std::optional<wire::Pacing> pacing;
  std::optional<double> tick_rate;
  std::optional<int> bots;
  std::optional<bool> fill;
  std::optional<pilot::Skill> skill;
};

// Whatever the request leaves out is as in `defaults`, which need have no stage. Opens no file. Throws
// std::invalid_argument, naming the setting that is wrong.
Settings make_settings(const Request& request, sim::Mission mission, const Settings& defaults = {});

// All but the missions, which a client uploads or names as it sees fit.
void encode(const Request& request, v1::CreateMatch& out);

// For a request from anyone. Adds what the mission's reader had to say to `warnings`. Throws
// wire::ProtocolError.
Settings read_request(const v1::CreateMatch& message, const Settings& defaults,
                      std::vector<std::string>& warnings);

}  // namespace sortie::match
