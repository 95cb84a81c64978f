#include "client-cli/terminal/solo_view.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "client-cli/terminal/draw/hud.h"
#include "client-cli/terminal/draw/objectives.h"
#include "codec/teams.h"

namespace sortie::terminal {
namespace {

// A frame that comes later than this slows the game, rather than play ticks that nobody sees.
constexpr double kLongestFrameSeconds = 0.5;
// For which the end of a level is in plain sight, and keys that were meant for the plane are ignored.
constexpr double kAftermathTicks = 15;

// In two columns, with the player's own entry picked out.
std::vector<Line> high_score_lines(const solo::HighScores& table, const std::optional<solo::HighScore>& own) {
  std::vector<Line> lines;
  for (const solo::HighScore& entry : table.entries()) {
    const std::string text =
        fmt::format("{:>2} {:<3} {:>7} {:<3}", lines.size() + 1, entry.name, codec::points_text(entry.score),
                    std::string(std::clamp(entry.medals, 0, 3), '*'));
    lines.push_back(
        {{text, entry == own ? kKeyStyle : TextStyle{entry.was_played() ? colour::kWhite : colour::kDim}}});
  }
  const auto middle = lines.begin() + std::ssize(lines) / 2;
  return side_by_side({lines.begin(), middle}, 0, {middle, lines.end()});
}

}  // namespace

SoloView::SoloView(solo::Session& session, const Preferences& preferences, Options options)
    : session_(session),
      bindings_(preferences.bindings),
      options_(std::move(options)),
      view_(preferences),
      roster_{.mission = session.world().stage->mission().name, .rules = "solo"},
      before_(session.world()) {
  for (const std::string& name : session.names()) {
    roster_.places.push_back(
        {.occupant = roster_.places.empty() ? client::Occupant::Player : client::Occupant::Bot,
         .name = name});
  }
}

void SoloView::on_key(const KeyEvent& event, wire::Time now) {
  const std::optional<Action> action = bindings_.action_of(event, Activity::Flying);
  const sim::Input control = action ? all_actions()[static_cast<int>(*action)].bits : 0;
  if (event.state == KeyState::Release) return controls_.release(event);
  if (session_.world().over() && fraction_ < kAftermathTicks && event.key != key::kEnter) return;
  if (phase_ == Phase::Signing) return sign(event.key);
  if (event.key == key::kFocusLost || event.key == key::kEscape) {
    controls_.release_all();
    if (!view_.close_panel() && phase_ == Phase::Flying) phase_ = Phase::Paused;
  } else if (control != 0 && phase_ == Phase::Flying) {
    controls_.press(event, control, now);
    view_.follow(solo::kPlayer);
  } else if (action && event.state != KeyState::Repeat) {
    act(*action);
  }
}

void SoloView::act(Action action) {
  if (action == Action::Ready) return go_on();
  if (action == Action::Quit) return end_game();
  if (action == Action::Help && phase_ == Phase::Flying) phase_ = Phase::Paused;
  view_.act(action);
}

void SoloView::go_on() {
  view_.close_panel();
  controls_.release_all();
  keys_.drop_taps();
  if (phase_ == Phase::LevelWon) {
    session_.next_level();
    before_ = session_.world();
    fraction_ = 0;
    view_.clear_history();
  }
  phase_ = phase_ == Phase::Over ? Phase::Done : (phase_ == Phase::Flying ? Phase::Paused : Phase::Flying);
}

// Quitting a game that earns no high score leaves at once.
void SoloView::end_game() {
  view_.close_panel();
  const bool qualifies =
      options_.high_scores && options_.high_scores->place_for(session_.game().high_score());
  phase_ = qualifies && phase_ != Phase::Over ? Phase::Signing : Phase::Done;
}

void SoloView::sign(char32_t key) {
  if (key == key::kBackspace && !initials_.empty()) initials_.pop_back();
  if (key < key::kBackspace) initials_ = solo::initials(initials_ + static_cast<char>(key));
  if (key != key::kEnter) return;
  phase_ = Phase::Over;
  if (initials_.empty()) return;
  signed_ = session_.game().high_score();
  signed_->name = initials_;
  options_.high_scores->add(*signed_);
}

void SoloView::play_for(double seconds) {
  const sim::World& world = session_.world();
  if (phase_ == Phase::Flying || world.over()) fraction_ += seconds * options_.tick_rate;
  for (; fraction_ >= 1 && phase_ == Phase::Flying; --fraction_) {
    before_ = world;
    session_.step(keys_.take());
    view_.observe(world, session_.events(), session_.names());
    has_flown_ |= !world.seats[solo::kPlayer].parked;
    if (!sim::is_alive(world.plane_of(solo::kPlayer)) || world.over()) controls_.set_homing(false);
    if (solo::is_won(world)) {
      phase_ = Phase::LevelWon;
    } else if (world.over()) {
      end_game();
      phase_ = phase_ == Phase::Done ? Phase::Over : phase_;
    }
  }
}

Line SoloView::headline() const {
  const solo::Game& game = session_.game();
  Line line{{fmt::format("Level {}  ", game.level()), {colour::kText}},
            {codec::points_text(game.career().score()) + "  ", {.foreground = colour::kWhite, .bold = true}}};
  for (const solo::Award award : game.career().awards()) {
    line.push_back(
        {std::string(solo::mark_of(award)), {solo::is_medal(award) ? colour::kGold : colour::kWarning}});
  }
  return line;
}

Line SoloView::prompt() const {
  if (phase_ != Phase::Flying || has_flown_) return {};
  return take_off_hints(bindings_);
}

std::vector<Line> SoloView::career_lines(Size room) const {
  const solo::Game& game = session_.game();
  std::vector<Line> lines;
  for (const std::string& piece :
       wrapped(solo::career_text(game.career(), game.level()), std::min(room.columns, kBriefingCells))) {
    lines.push_back({{piece, {colour::kWhite}}});
  }
  return lines;
}

std::optional<Panel> SoloView::panel(Size room) const {
  const sim::Stage& stage = *session_.world().stage;
  const auto keys = [&](std::string_view go_on) {
    return key_hints(bindings_,
                     {{Action::Ready, go_on}, {Action::Help, "keys"}, {Action::Quit, "end the game"}});
  };
  if (session_.world().over() && fraction_ < kAftermathTicks) return std::nullopt;
  Panel panel{.title = "Game over", .lines = career_lines(room)};
  switch (phase_) {
    case Phase::Briefing:
      return Panel{
          "Solo: " + stage.mission().name,
          briefing_lines(stage.mission(), {std::min(room.columns, kBriefingCells), room.rows - kFooterRows}),
          keys("start")};
    case Phase::Paused:
      return Panel{"Paused", panel.lines, keys("fly on")};
    case Phase::LevelWon:
      panel.lines.insert(
          panel.lines.begin(),
          {{fmt::format("{} for the planes that you have left.", session_.game().career().bonus())}});
      return Panel{fmt::format("Level {} is won", session_.game().level()), panel.lines, keys("next level")};
    case Phase::Signing:
      panel.footer = {{"A high score! Your initials, then enter: "}, {initials_ + "▏", kKeyStyle}};
      return panel;
    case Phase::Over:
      if (options_.high_scores) {
        panel.lines.emplace_back();
        std::ranges::move(high_score_lines(*options_.high_scores, signed_), std::back_inserter(panel.lines));
      }
      panel.footer = key_hints(bindings_, {{Action::Quit, "quit"}});
      return panel;
    default:
      return std::nullopt;
  }
}

Screen SoloView::draw(Size size, wire::Time now) {
  controls_.advance(now);
  const double seconds =
      std::min(std::chrono::duration<double>(now - last_frame_.value_or(now)).count(), kLongestFrameSeconds);
  last_frame_ = now;
  view_.feed().advance(seconds);
  play_for(seconds);

  const sim::World& world = session_.world();
  Line status{{clock_text(world.tick) + "  ", {colour::kWhite}}};
  std::ranges::move(key_hints(bindings_, {{Action::Ready, "pause"}, {Action::Help, "keys "}}),
                    std::back_inserter(status));
  return view_.draw(size, {.interpolation = {before_, world, std::min(fraction_, 1.0)},
                           .roster = roster_,
                           .now = world.tick + fraction_,
                           .seconds = seconds,
                           .headline = headline(),
                           .status = status,
                           .prompt = prompt(),
                           .panel = [&](Size room) { return panel(room); }});
}

}  // namespace sortie::terminal
