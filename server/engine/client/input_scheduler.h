// A player's side of the ticks: decides when each input leaves and which tick it names, and predicts the
// world that the inputs in flight will lead to.
#pragma once

#include <optional>

#include "client/client.h"
#include "client/prediction.h"
#include "client/replica.h"
#include "client/server_clock.h"

namespace sortie::client {

class InputScheduler {
 public:
  InputScheduler(const Options& options, const Replica& replica) : options_(options), replica_(replica) {}

  Keys& keys() { return keys_; }
  ServerClock& clock() { return clock_; }
  [[nodiscard]] const ServerClock& clock() const { return clock_; }

  // The server has none of our inputs, and has yet to seal `next`.
  void restart(int seat, const Roster& roster, sim::Tick next, wire::Time now);
  // The replica has changed.
  void on_world(wire::Time now);

  // Appends the inputs that are due to `out`, and says when the next is.
  wire::Time send_inputs(wire::Time now, std::string& out);

  Interpolation interpolation(wire::Time now);
  Interpolation preview(wire::Time now);

 private:
  wire::Time send_in_lockstep(wire::Time now, std::string& out);
  wire::Time send_in_realtime(wire::Time now, std::string& out);
  void send(wire::Time now, std::string& out);
  void predict();
  void forget_guesses();
  [[nodiscard]] double fraction_since(wire::Time then, wire::Time now) const;

  const Options& options_;
  const Replica& replica_;
  int seat_ = sim::kNone;
  wire::Pacing pacing_ = wire::Pacing::Realtime;
  Keys keys_;
  ServerClock clock_;
  Prediction prediction_;

  sim::Tick next_input_ = 0;
  wire::Time last_sent_;
  wire::Time last_seen_;
  // The worlds before and after the last input that was sent, worked out when they are asked for.
  sim::World from_;
  sim::World to_;
  bool predicted_ = false;
  Preview preview_;
  std::optional<sim::Input> previewed_keys_;
};

}  // namespace sortie::client
