#include "host/daemon/match_flags.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "command_line/setup_flags.h"

namespace sortie::host {

std::vector<command_line::Option> match_flags(match::Request& request,
                                              std::vector<command_line::Option> own) {
  using command_line::choice;
  using command_line::option;
  std::vector<command_line::Option> hosting{
      option("--seats", request.seats, "How many planes there are").range(1, sim::kMaxSeats),
      choice("--pacing", request.pacing, command_line::meanings<wire::Pacing>(),
             "realtime waits for nobody; lockstep runs as fast as its players answer"),
      option("--tick-rate", request.tick_rate, "Ticks a second in realtime")
          .range(wire::kMinTickRate, wire::kMaxTickRate)
          .value_name("HZ"),
      option("--bots", request.bots, "How many of the last seats the server's bots have")
          .range(0, sim::kMaxSeats),
      choice<bool>("--fill", request.fill, {{"on", true}, {"off", false}},
                   "Bots fly the seats that no player has")
          .if_bare("on"),
      choice("--skill", request.skill, command_line::meanings<pilot::Skill>(), "Of the server's bots")};
  std::ranges::move(command_line::setup_flags(request.choices, std::move(hosting)), std::back_inserter(own));
  return own;
}

}  // namespace sortie::host
