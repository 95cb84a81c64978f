// How a match is set up and run, and how long it waits for people.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "mission/setup_options.h"
#include "pilot/pilot.h"
#include "recording/recording.h"
#include "sim/mission/stage.h"
#include "wire/protocol.h"

namespace sortie::match {

struct Timeouts {
  // In lockstep, for a seat's input. Then the autopilot flies it until it speaks again.
  wire::Duration input = std::chrono::seconds(5);
  // For a sign of life from a client that pings, and for a slow reader to catch up.
  wire::Duration peer = wire::kDefaultPeerTimeout;
  // For anyone to come back to a match that its players have dropped out of.
  wire::Duration empty = std::chrono::seconds(30);
  // For a player who dropped, before it loses its seat: in a round with limited lives, or as the next opens.
  wire::Duration away = std::chrono::minutes(2);
  // For anyone to come to a match that was created ahead or resumed, or in which a person has a seat.
  wire::Duration unvisited = std::chrono::minutes(10);
  // After a restart, for the other players once the first is back.
  wire::Duration regroup = std::chrono::seconds(5);
  // After the end, for latecomers who want to know how it went.
  wire::Duration linger = std::chrono::seconds(15);
};

// What was asked for. Whatever is left empty is as the mission or the server has it.
struct Request {
  mission::SetupOptions choices;
  std::optional<int> seats;
  std::optional<wire::Pacing> pacing;
  std::optional<double> tick_rate;
  std::optional<int> bots;
  std::optional<bool> fill;
  std::optional<pilot::Skill> skill;
  std::shared_ptr<const sim::Mission> mission;  // Of a round or a change; null keeps the one before.
  std::vector<Request> playlist;                // The rounds, each laid over the rest.
  bool uploaded = false;                        // A client sent its mission, or a round's.
};

struct Settings {
  std::shared_ptr<const sim::Stage> stage;  // Mission, rules, seed, seats and length.
  wire::Pacing pacing = wire::Pacing::Realtime;
  double tick_rate = wire::kDefaultTickRate;
  int bots = 0;       // The last seats are the server's own.
  bool fill = false;  // Bots also fly the seats that no player has, until one comes.
  pilot::Skill skill = pilot::kDefaultSkill;
  Timeouts timeouts;
  Request request;  // That led to these, without its mission. Later rounds and changes are laid over it.
};

// Throws std::invalid_argument, naming the setting that is wrong.
void check(const Settings& settings);

// All but the stage and the timeouts, as a recording keeps them so that its match can be resumed.
recording::Label make_label(const Settings& settings);
// Throws std::invalid_argument.
Settings read_label(const recording::Label& label, std::shared_ptr<const sim::Stage> stage,
                    const Timeouts& timeouts);

}  // namespace sortie::match
