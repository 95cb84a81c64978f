// Practice against bots, as `sortie play --html` sets it up: with a recording that has yet to play a tick.
#include "client/practice.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "entries/entry.h"
#include "entries/local_game.h"
#include "recording/playback.h"

namespace sortie::web {

SORTIE_ENTRY(start_practice) {
  const recording::Playback opening(recording::from_bytes(std::move(call.bytes), "the page"));
  recording::Label label = opening.label();
  label.started = call.args.at("started");
  sim::Setup setup = opening.world().stage->setup;
  if (label.properties.erase("reseed") > 0) setup.seed = call.args.at("seed");
  const auto skills = names(pilot::Skill{});
  const auto skill = std::ranges::find(skills, label.properties["skill"]) - skills.begin();
  if (skill == std::ssize(skills)) throw std::invalid_argument("the page names no skill for its bots");
  reply.add("tickRate", label.tick_rate);
  start_local_game(std::make_unique<client::Practice>(
      client::PracticeOptions{.start = sim::make_world(sim::make_stage(std::move(setup))),
                              .lineup = opening.lineup(),
                              .label = std::move(label),
                              .others = client::bots_of_skill(static_cast<pilot::Skill>(skill))}));
}

}  // namespace sortie::web
