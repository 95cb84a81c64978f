// The solo game as its player sees it: the briefing, level after level, and the high scores. Keys and the
// time go in and screens come out; it does no input or output of its own.
#pragma once

#include "client-cli/terminal/keys/controls.h"
#include "client-cli/terminal/view.h"
#include "solo/session.h"

namespace sortie::terminal {

class SoloView {
 public:
  struct Options {
    double tick_rate = wire::kDefaultTickRate;
    std::optional<solo::HighScores> high_scores;  // Empty for a game that can earn none.
  };
  SoloView(solo::Session& session, const Preferences& preferences, Options options);

  [[nodiscard]] bool done() const { return phase_ == Phase::Done; }
  // The entry that the player has signed, if any.
  [[nodiscard]] const std::optional<solo::HighScore>& high_score() const { return signed_; }

  void on_key(const KeyEvent& event, wire::Time now);
  Screen draw(Size size, wire::Time now);

 private:
  enum class Phase : std::uint8_t { Briefing, Flying, Paused, LevelWon, Signing, Over, Done };

  void act(Action action);
  void go_on();
  void end_game();
  void sign(char32_t key);
  void play_for(double seconds);

  [[nodiscard]] Line headline() const;
  [[nodiscard]] Line prompt() const;
  [[nodiscard]] std::optional<Panel> panel(Size room) const;
  [[nodiscard]] std::vector<Line> career_lines(Size room) const;

  solo::Session& session_;
  const Bindings& bindings_;
  Options options_;
  View view_;
  client::Roster roster_;
  client::Keys keys_;
  Controls controls_{keys_};
  Phase phase_ = Phase::Briefing;
  sim::World before_;
  double fraction_ = 0;  // of the tick from `before_`; it runs on once the level is over
  bool has_flown_ = false;
  std::string initials_;
  std::optional<solo::HighScore> signed_;
  std::optional<wire::Time> last_frame_;
};

}  // namespace sortie::terminal
