// One seat flown by a person and the rest by bots, or by anything else, from any world. It is recorded in
// memory.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "client/local_game.h"
#include "pilot/pilot.h"
#include "recording/writer.h"
#include "sim/step.h"

namespace sortie::client {

// Fills in what the seats press on the world's next tick. It is called once for each tick, and what it gives
// the player's seat is ignored.
using OtherSeats = std::function<void(const sim::World&, recording::TickInputs&)>;

OtherSeats bots_of_skill(pilot::Skill skill);

struct PracticeOptions {
  sim::World start;
  int seat = 0;
  recording::Lineup lineup;
  recording::Label label;
  std::optional<recording::Ledger> ledger;  // Of the ticks before `start`.
  OtherSeats others = bots_of_skill(pilot::kDefaultSkill);
};

class Practice final : public LocalGame {
 public:
  // Throws std::out_of_range if the world has no such seat.
  explicit Practice(PracticeOptions options);

  void step(sim::Input keys) override;
  std::vector<sim::Input> next_inputs(sim::Input keys) override;

  [[nodiscard]] const sim::World& world() const override { return world_; }
  [[nodiscard]] const sim::Events& events() const override { return events_; }
  [[nodiscard]] int seat() const override { return seat_; }
  [[nodiscard]] std::vector<std::string> names() const override { return writer_.lineup().names; }
  [[nodiscard]] v1::Scoreboard scoreboard() const override;
  std::string recording() override;

 private:
  const recording::TickInputs& inputs_with(sim::Input keys);

  sim::World world_;
  int seat_;
  OtherSeats others_;
  std::optional<recording::TickInputs> next_;
  sim::Scratch scratch_;
  sim::Events events_;
  std::shared_ptr<recording::ByteSink> sink_ = std::make_shared<recording::ByteSink>();
  recording::Writer writer_;
};

}  // namespace sortie::client
