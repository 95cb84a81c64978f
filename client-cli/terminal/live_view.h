// A match as a player or spectator sees it: the lobby, the flight, chat and the result. Keys and the time go
// in and screens come out; it does no input or output of its own.
#pragma once

#include "client-cli/terminal/keys/controls.h"
#include "client-cli/terminal/view.h"

namespace sortie::terminal {

class LiveView {
 public:
  // Each desync is passed to `report_desync`, which returns a line for the user.
  using DesyncReporter = std::function<std::string(const client::Desync&, const client::Client&)>;
  LiveView(client::Options options, const Preferences& preferences, DesyncReporter report_desync);

  client::Client& client() { return client_; }
  [[nodiscard]] bool done() const { return done_; }

  void on_key(const KeyEvent& event, wire::Time now);
  Screen draw(Size size, wire::Time now);

 private:
  client::Listeners listeners(DesyncReporter report_desync);
  void type(char32_t key);
  void act(Action action);
  double effects_time(const sim::World& world, wire::Time now);
  [[nodiscard]] Line status() const;
  [[nodiscard]] Line prompt() const;
  [[nodiscard]] Line footer(std::string_view ready_words) const;

  const Bindings& bindings_;
  Activity activity_;
  View view_;
  client::Client client_;
  Controls controls_;
  std::optional<std::u32string> chat_;  // while it is being typed
  bool done_ = false;
  bool has_flown_ = false;
  int seat_ = sim::kNone;
  sim::Tick latest_tick_ = 0;
  wire::Time latest_tick_seen_;
  std::optional<wire::Time> last_frame_;
};

}  // namespace sortie::terminal
