// What a local match opens with: its airfield, its briefing and the keys, until the player is ready.
#pragma once

#include "client-cli/terminal/keys/key_decoder.h"
#include "client-cli/terminal/view.h"

namespace sortie::terminal {

class BriefingView {
 public:
  BriefingView(sim::World world, const Preferences& preferences, const std::string& player);

  [[nodiscard]] bool done() const { return choice_.has_value(); }
  [[nodiscard]] bool accepted() const { return choice_ == Action::Ready; }

  void on_key(const KeyEvent& event, wire::Time now);
  Screen draw(Size size, wire::Time now);

 private:
  sim::World world_;
  const Bindings& bindings_;
  View view_;
  client::Roster roster_;
  std::optional<Action> choice_;
};

}  // namespace sortie::terminal
