// Works a plane's controls from key events, and makes up for the releases that most terminals never report.
#pragma once

#include <map>
#include <optional>

#include "client-cli/terminal/keys/key_decoder.h"
#include "client/keys.h"
#include "wire/protocol.h"

namespace sortie::terminal {

// Without releases, the gun key fires for this long: enough to steer meanwhile, or for a held key to start
// repeating.
inline constexpr wire::Duration kGunBurst = std::chrono::milliseconds(500);
// And a flip key that comes again this soon is taken to be held down.
inline constexpr wire::Duration kKeyRepeatGap = std::chrono::milliseconds(110);

class Controls {
 public:
  explicit Controls(client::Keys& keys) : keys_(keys) {}

  // A key went down, or repeated, that is bound to this control.
  void press(const KeyEvent& event, sim::Input control, wire::Time now);
  // Any key came up.
  void release(const KeyEvent& event);
  // Lets go of all but the autopilot.
  void release_all();
  void advance(wire::Time now);

  // The home key turns the autopilot on, and it or any steering turns it off.
  void set_homing(bool on);

 private:
  client::Keys& keys_;
  std::map<char32_t, sim::Input> held_;  // by physical key
  std::optional<wire::Time> burst_ends_;
  std::optional<std::pair<char32_t, wire::Time>> last_typed_;
  bool homing_ = false;
};

}  // namespace sortie::terminal
