// A match as a player or spectator sees it: the lobby, the flight, chat and the result. Keys and the time go
// in and screens come out; it does no input or output of its own.
#pragma once

#include "client-cli/terminal/keys/controls.h"
#include "client-cli/terminal/view.h"

namespace sortie::terminal {

class LiveView {
 public:
  struct Hooks {
    // Returns a line for the user.
    std::function<std::string(const client::Desync&, const client::Client&)> report_desync;
    // How to watch the recording of this name: a link, or a command.
    std::function<std::string(const std::string& recording)> describe_replay;
  };
  LiveView(client::Options options, const Preferences& preferences, Hooks hooks);

  client::Client& client() { return client_; }
  [[nodiscard]] bool done() const { return done_; }
  // Of the last round that ended, dismissed or not.
  [[nodiscard]] const std::optional<RoundResult>& result() const { return result_; }

  void on_key(const KeyEvent& event, wire::Time now);
  Screen draw(Size size, wire::Time now);

 private:
  client::Listeners listeners();
  void on_chat(int seat, const std::string& name, const std::string& text);
  void on_end(const client::Outcome& outcome);
  void on_order_done(const v1::OrderDone& answer);

  [[nodiscard]] Activity activity() const;
  [[nodiscard]] bool is_flying() const;
  void start_typing(std::u32string text);
  void type(char32_t key);
  void submit(const std::string& line);
  void act(Action action);
  void close_panel();
  void get_ready();
  void switch_team();

  void follow_changes(const sim::World& world);
  double effects_time(const sim::World& world, wire::Time now);
  [[nodiscard]] Line status() const;
  [[nodiscard]] Line prompt() const;
  [[nodiscard]] Line result_keys() const;
  [[nodiscard]] Line lobby_keys() const;
  [[nodiscard]] std::optional<Panel> panel(Size room, wire::Time now) const;

  const Bindings& bindings_;
  Hooks hooks_;
  View view_;
  client::Client client_;
  Controls controls_;
  std::optional<std::u32string> chat_;  // while it is being typed
  std::optional<RoundResult> result_;
  bool result_open_ = false;
  bool done_ = false;
  bool has_flown_ = false;
  int seat_ = sim::kNone;
  sim::Tick latest_tick_ = 0;
  wire::Time latest_tick_seen_;
  std::optional<wire::Time> last_frame_;
};

}  // namespace sortie::terminal
