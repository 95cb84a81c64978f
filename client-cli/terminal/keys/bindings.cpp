#include "client-cli/terminal/keys/bindings.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>
#include <utf8proc.h>

#include "client-cli/terminal/draw/screen.h"
#include "client-cli/terminal/keys/key_decoder.h"
#include "text/text.h"

namespace sortie::terminal {
namespace {

constexpr unsigned kInFlight = 1U << static_cast<int>(Activity::Flying);
constexpr unsigned kInMatch = kInFlight | 1U << static_cast<int>(Activity::Watching);
constexpr unsigned kInReplay = 1U << static_cast<int>(Activity::Replaying);
constexpr unsigned kAnywhere = kInMatch | kInReplay;

constexpr auto kActions = std::to_array<ActionInfo>({
    {Action::PullUp, "pull-up", "pull up", "up ,", kInFlight, sim::input::kPullUp},
    {Action::PushDown, "push-down", "push down", "down /", kInFlight, sim::input::kPushDown},
    {Action::Flip, "flip", "roll over", ". f", kInFlight, sim::input::kFlip},
    {Action::ThrottleUp, "throttle-up", "throttle up", "x right", kInFlight, sim::input::kThrottleUp},
    {Action::ThrottleDown, "throttle-down", "throttle down", "z left", kInFlight, sim::input::kThrottleDown},
    {Action::Gun, "gun", "gun", "space", kInFlight, sim::input::kGun},
    {Action::Bomb, "bomb", "bomb", "b", kInFlight, sim::input::kBomb},
    {Action::Missile, "missile", "missile", "v", kInFlight, sim::input::kMissile},
    {Action::Flare, "flare", "flare", "c", kInFlight, sim::input::kFlare},
    {Action::Home, "home", "fly home and land", "h", kInFlight, sim::input::kHome},
    {Action::Ready, "ready", "ready, or not", "enter r", kInMatch},
    {Action::Team, "team", "switch team", "s", kInMatch},
    {Action::Chat, "chat", "chat, or /help", "t", kInMatch},
    {Action::Pause, "pause", "pause", "space", kInReplay},
    {Action::Faster, "faster", "faster", "up + =", kInReplay},
    {Action::Slower, "slower", "slower", "down -", kInReplay},
    {Action::Step, "step", "one tick on", "right .", kInReplay},
    {Action::StepBack, "step-back", "one tick back", "left ,", kInReplay},
    {Action::Skip, "skip", "ten seconds on", "l pagedown", kInReplay},
    {Action::SkipBack, "skip-back", "ten seconds back", "j pageup", kInReplay},
    {Action::Start, "start", "to the start", "home 0", kInReplay},
    {Action::End, "end", "to the end", "end $", kInReplay},
    {Action::NextKill, "next-kill", "to the next kill", "n", kInReplay},
    {Action::NextPlane, "next-plane", "follow next plane", "]", kAnywhere},
    {Action::PreviousPlane, "previous-plane", "follow previous", "[", kAnywhere},
    {Action::Scores, "scores", "scoreboard", "tab", kAnywhere},
    {Action::Pixels, "pixels", "dots or blocks", "p", kAnywhere},
    {Action::Help, "help", "this help", "?", kAnywhere},
    {Action::Quit, "quit", "quit", "q", kAnywhere},
});

struct NamedKey {
  std::string_view name;
  char32_t key;
};

constexpr auto kNamedKeys = std::to_array<NamedKey>({{"up", key::kUp},
                                                     {"down", key::kDown},
                                                     {"left", key::kLeft},
                                                     {"right", key::kRight},
                                                     {"space", U' '},
                                                     {"enter", key::kEnter},
                                                     {"tab", key::kTab},
                                                     {"backspace", key::kBackspace},
                                                     {"home", key::kHome},
                                                     {"end", key::kEnd},
                                                     {"pageup", key::kPageUp},
                                                     {"pagedown", key::kPageDown}});

// Caps Lock must not ground anyone.
char32_t without_case(char32_t key) {
  return key < key::kUp ? static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(key))) : key;
}

template <typename Table>
std::vector<std::string_view> names_in(const Table& table) {
  std::vector<std::string_view> names;
  names.reserve(table.size());
  for (const auto& entry : table) names.push_back(entry.name);
  return names;
}

char32_t parse_key(const std::string& word) {
  const auto* named = std::ranges::find(kNamedKeys, text::lower_case(word), &NamedKey::name);
  if (named != kNamedKeys.end()) return named->key;
  const std::vector<KeyEvent> typed = KeyDecoder().decode(word);
  if (typed.size() != 1 || !text::is_printable(word)) {
    throw std::invalid_argument(fmt::format("unknown key {}: give one character, or one of {}",
                                            text::quote(word), fmt::join(names_in(kNamedKeys), ", ")));
  }
  return without_case(typed.front().key);
}

std::vector<std::string> words_in(std::string_view text) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

std::string name_of_key(char32_t key) {
  const auto* named = std::ranges::find(kNamedKeys, key, &NamedKey::key);
  return named != kNamedKeys.end() ? std::string(named->name) : to_utf8(key);
}

}  // namespace

std::span<const ActionInfo> all_actions() { return kActions; }

Bindings::Bindings() : keys_(kActions.size()) {
  for (const ActionInfo& info : kActions) bind(fmt::format("{} = {}", info.name, info.default_keys));
}

void Bindings::bind(std::string_view line) {
  const std::size_t equals = line.find('=');
  const std::vector<std::string> left = words_in(line.substr(0, equals));
  if (equals == std::string_view::npos || left.size() != 1)
    throw std::invalid_argument(fmt::format("{} is not of the form ACTION=KEY", text::quote(line)));
  const auto* info = std::ranges::find(kActions, text::lower_case(left[0]), &ActionInfo::name);
  if (info == kActions.end()) {
    const std::string guess = text::did_you_mean(left[0], names_in(kActions));
    throw std::invalid_argument(fmt::format(
        "unknown action {}{}", text::quote(left[0]),
        guess.empty() ? fmt::format(": the actions are {}", fmt::join(names_in(kActions), ", ")) : guess));
  }
  std::vector<char32_t> keys;
  std::ranges::transform(words_in(line.substr(equals + 1)), std::back_inserter(keys), parse_key);
  for (const ActionInfo& other : kActions) {
    if ((other.activities & info->activities) != 0) {
      std::erase_if(keys_[static_cast<int>(other.action)],
                    [&](char32_t key) { return std::ranges::find(keys, key) != keys.end(); });
    }
  }
  keys_[static_cast<int>(info->action)] = keys;
}

void Bindings::bind_all(std::string_view text, std::string_view file) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  std::istringstream lines{
      std::string(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0))};
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const std::vector<std::string> words = words_in(line);
    try {
      if (!words.empty() && !words.front().starts_with('#')) bind(line);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("{}:{}: {}", text::printable(file), number, error.what()));
    }
  }
}

std::optional<Action> Bindings::action_of(char32_t key, Activity activity) const {
  for (const ActionInfo& info : kActions) {
    if (info.serves(activity) &&
        std::ranges::count(keys_[static_cast<int>(info.action)], without_case(key)) > 0) {
      return info.action;
    }
  }
  return std::nullopt;
}

std::optional<Action> Bindings::action_of(const KeyEvent& event, Activity activity) const {
  const std::optional<Action> own = action_of(event.key, activity);
  return own || !key::is_foreign(event.key) ? own : action_of(event.physical, activity);
}

std::string Bindings::keys_of(Action action) const {
  std::vector<std::string> names;
  std::ranges::transform(keys_[static_cast<int>(action)], std::back_inserter(names), name_of_key);
  return names.empty() ? key_of(action) : fmt::to_string(fmt::join(names, " "));
}

std::string Bindings::key_of(Action action) const {
  const std::vector<char32_t>& keys = keys_[static_cast<int>(action)];
  return keys.empty() ? "(no key)" : name_of_key(keys.front());
}

}  // namespace sortie::terminal
