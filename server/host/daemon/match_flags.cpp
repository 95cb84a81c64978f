#include "host/daemon/match_flags.h"

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "command_line/setup_flags.h"
#include "text/text.h"

namespace sortie::host {
namespace {

command_line::Option round_option(std::vector<match::Request>& playlist) {
  const auto add = [&playlist](const std::string& words) {
    try {
      playlist.push_back(parse_settings(words));
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("--round {}: {}", text::quote(words), error.what()));
    }
    return true;
  };
  return {.names = "--round",
          .help = "Add a round to the playlist, as in --round 'depot ticks=600 mode=teams'",
          .arity = command_line::Option::Arity::Many,
          .store = add,
          .placeholder = "SETTINGS"};
}

}  // namespace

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
      choice("--skill", request.skill, command_line::meanings<pilot::Skill>(), "Of the server's bots"),
      round_option(request.playlist)};
  std::ranges::move(command_line::setup_flags(request.choices, std::move(hosting)), std::back_inserter(own));
  return own;
}

match::Request parse_settings(std::string_view words) {
  match::Request request;
  std::vector<command_line::Option> options = match_flags(request, {});
  std::erase_if(options, [](const command_line::Option& option) { return option.names == "--round"; });
  std::vector<std::string> keys;
  keys.reserve(options.size());
  for (const command_line::Option& option : options) keys.push_back(option.names.substr(2));
  std::istringstream stream{std::string(words)};
  for (std::string word; stream >> std::quoted(word);) {
    if (word.find('=') == std::string::npos) word.insert(0, "mission=");
    std::string key = text::lower_case(word.substr(0, word.find('=')));
    std::ranges::replace(key, '_', '-');
    const auto found = std::ranges::find(keys, key);
    if (found == keys.end()) {
      throw std::invalid_argument(fmt::format("unknown setting {}{}; there are {}", text::quote(key),
                                              text::did_you_mean(key, keys), fmt::join(keys, ", ")));
    }
    const command_line::Option& option = options[found - keys.begin()];
    std::istringstream values(word.substr(key.size() + 1));
    while (!values.eof()) {
      std::string value;
      std::getline(values, value, option.splits_at_commas ? ',' : '\0');
      option.accept(value);
    }
  }
  return request;
}

match::Request with_playlist_loaded(match::Request request) {
  for (match::Request& round : request.playlist) {
    if (!round.choices.missions.empty()) {
      round.mission =
          std::make_shared<const sim::Mission>(command_line::load_mission(round.choices, std::cerr));
    }
  }
  return request;
}

}  // namespace sortie::host
