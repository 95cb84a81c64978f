// What each key does, and how a player changes that.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client-cli/terminal/keys/key_decoder.h"
#include "sim/world/input.h"

namespace sortie::terminal {

enum class Action : std::uint8_t {
  PullUp,
  PushDown,
  Flip,
  ThrottleUp,
  ThrottleDown,
  Gun,
  Bomb,
  Missile,
  Flare,
  Home,
  Ready,
  Team,
  Chat,
  Pause,
  Faster,
  Slower,
  Step,
  StepBack,
  Skip,
  SkipBack,
  Start,
  End,
  NextKill,
  NextPlane,
  PreviousPlane,
  Scores,
  Pixels,
  Help,
  Quit,
};

// What the user is doing. A key can mean something else in each.
enum class Activity : std::uint8_t { Flying, Watching, Replaying };

struct ActionInfo {
  Action action;
  std::string_view name;
  std::string_view help;
  std::string_view default_keys;
  unsigned activities = 0;  // a bit for each
  sim::Input bits = 0;      // of a control of the plane

  [[nodiscard]] bool serves(Activity activity) const {
    return (activities >> static_cast<int>(activity) & 1) != 0;
  }
};

// In the order of Action.
std::span<const ActionInfo> all_actions();

class Bindings {
 public:
  Bindings();

  // Reads "ACTION = KEY KEY ...". The keys replace the action's own, and are taken from any action that they
  // would clash with. Throws std::invalid_argument.
  void bind(std::string_view line);
  // One such line after another; blank ones and those that start with # are skipped. Errors name `file`.
  void bind_all(std::string_view text, std::string_view file);

  [[nodiscard]] std::optional<Action> action_of(char32_t key, Activity activity) const;
  // A letter of another alphabet that has no action takes that of its place on the keyboard.
  [[nodiscard]] std::optional<Action> action_of(const KeyEvent& event, Activity activity) const;
  // For help: all of an action's keys, or the first.
  [[nodiscard]] std::string keys_of(Action action) const;
  [[nodiscard]] std::string key_of(Action action) const;

 private:
  std::vector<std::vector<char32_t>> keys_;  // by action
};

}  // namespace sortie::terminal
