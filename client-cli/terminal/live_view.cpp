#include "client-cli/terminal/live_view.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "client-cli/terminal/chat_commands.h"
#include "client-cli/terminal/draw/hud.h"
#include "client-cli/terminal/draw/lobby_panel.h"
#include "sortie/v1/wire.pb.h"
#include "text/text.h"

namespace sortie::terminal {
namespace {

double in_seconds(wire::Duration duration) { return std::chrono::duration<double>(duration).count(); }

std::string typed_text(const std::u32string& characters) {
  std::string text;
  for (const char32_t character : characters) text += to_utf8(character);
  return text;
}

client::Options with_scores(client::Options options) {
  options.scores = true;
  return options;
}

}  // namespace

LiveView::LiveView(client::Options options, const Preferences& preferences, Hooks hooks)
    : bindings_(preferences.bindings),
      hooks_(std::move(hooks)),
      view_(preferences),
      client_(with_scores(std::move(options)), listeners()),
      controls_(client_.keys()) {}

client::Listeners LiveView::listeners() {
  return {
      .on_tick =
          [this](const sim::World& world, const sim::Events& events) {
            view_.observe(world, events, client_.pilot_names());
            if (client_.seat() != sim::kNone && !sim::is_alive(world.plane_of(client_.seat())))
              controls_.set_homing(false);
          },
      .on_chat = std::bind_front(&LiveView::on_chat, this),
      .on_notice = [this](const std::string& text) { view_.feed().add_notice(text); },
      .on_desync =
          [this](const client::Desync& desync) {
            view_.feed().add_notice(hooks_.report_desync(desync, client_));
          },
      .on_end = std::bind_front(&LiveView::on_end, this),
      .on_spectator_chat =
          [this](const std::string& name, const std::string& text) {
            view_.feed().add_chat("[to spectators] " + name, text, colour::kDim);
          },
      .on_order_done = std::bind_front(&LiveView::on_order_done, this),
  };
}

void LiveView::on_chat(int seat, const std::string& name, const std::string& text) {
  if (seat == sim::kNone) return view_.feed().add_chat("[spectator] " + name, text, colour::kDim);
  const sim::World* world = client_.world();
  const bool known = world != nullptr && seat < world->stage->seats();
  view_.feed().add_chat(name, text, known ? seat_colours(*world->stage, seat).main : colour::kWhite);
}

void LiveView::on_end(const client::Outcome& outcome) {
  controls_.set_homing(false);
  view_.close_panel();
  result_ = {.outcome = outcome,
             .roster = client_.roster(),
             .own_id = client_.id(),
             .own_seat = client_.seat(),
             .replay = outcome.recording.empty() ? "" : hooks_.describe_replay(outcome.recording)};
  result_open_ = true;
}

void LiveView::on_order_done(const v1::OrderDone& answer) {
  if (answer.members().empty()) return view_.feed().add_notice(answer.text());
  view_.open_panel(members_panel(answer, client_.roster()));
}

Activity LiveView::activity() const {
  return client_.seat() == sim::kNone ? Activity::Watching : Activity::Flying;
}

bool LiveView::is_flying() const { return client_.seat() != sim::kNone && client_.roster().ticking(); }

void LiveView::on_key(const KeyEvent& event, wire::Time now) {
  if (event.key == key::kFocusLost) {
    controls_.release_all();
  } else if (event.state == KeyState::Release) {
    controls_.release(event);
  } else if (chat_) {
    type(event.key);
  } else if (event.key == key::kEscape) {
    close_panel();
  } else if (event.key == U'/' && !is_flying()) {
    start_typing(U"/");
  } else if (const std::optional<Action> action = bindings_.action_of(event, activity())) {
    const sim::Input control = all_actions()[static_cast<int>(*action)].bits;
    if (control != 0 && is_flying()) {
      result_open_ = false;
      controls_.press(event, control, now);
      view_.follow(seat_);
    } else if (event.state != KeyState::Repeat) {
      act(*action);
    }
  }
}

void LiveView::start_typing(std::u32string text) {
  controls_.release_all();
  chat_ = std::move(text);
}

void LiveView::type(char32_t key) {
  if (key == key::kEnter && !chat_->empty()) submit(typed_text(*chat_));
  if (key == key::kEnter || key == key::kEscape) {
    chat_.reset();
  } else if (key == key::kBackspace) {
    if (!chat_->empty()) chat_->pop_back();
  } else if (key >= U' ' && key < key::kUp && typed_text(*chat_ + key).size() <= wire::kMaxChatBytes) {
    chat_->push_back(key);
  }
}

void LiveView::submit(const std::string& line) try {
  if (!line.starts_with('/')) return client_.say(line);
  if (text::equal_ignoring_case(line, kHelpCommand)) return view_.open_panel(chat_commands_panel());
  run_chat_command(line, client_);
  view_.close_panel();
} catch (const std::invalid_argument& error) {
  view_.feed().add_notice(error.what());
}

void LiveView::act(Action action) {
  switch (action) {
    case Action::Quit:
      done_ = true;
      return;
    case Action::Chat:
      return start_typing({});
    case Action::Ready:
      return get_ready();
    case Action::Team:
      return switch_team();
    case Action::Scores:
      if (!result_ || client_.roster().phase == wire::MatchPhase::Running) return view_.act(action);
      result_open_ = view_.close_panel() || !result_open_;
      return;
    default:
      return view_.act(action);
  }
}

// Closing the result leads to the lobby, without being ready.
void LiveView::close_panel() {
  if (view_.close_panel() || !std::exchange(result_open_, false)) return;
  if (client_.roster().phase == wire::MatchPhase::Ended && client_.seat() != sim::kNone)
    client_.set_ready(false);
}

void LiveView::get_ready() {
  const client::Roster& roster = client_.roster();
  const bool was_reading = std::exchange(result_open_, false);
  if (roster.phase == wire::MatchPhase::Ended || !client_.failure().empty())
    client_.rematch();
  else if (roster.phase == wire::MatchPhase::Lobby && client_.seat() != sim::kNone)
    client_.set_ready(was_reading || !roster.place_at(client_.seat()).ready);
}

void LiveView::switch_team() {
  const client::Roster& roster = client_.roster();
  if (roster.phase != wire::MatchPhase::Lobby || roster.teams.empty()) return;
  const auto own =
      std::ranges::find(roster.teams, roster.place_at(client_.seat()).team, &client::Team::number);
  const bool has_next = own != roster.teams.end() && own + 1 != roster.teams.end();
  client_.join_team((has_next ? own + 1 : roster.teams.begin())->number);
}

void LiveView::follow_changes(const sim::World& world) {
  const bool new_round = world.tick < latest_tick_;
  if (new_round) view_.clear_events();
  if (std::exchange(seat_, client_.seat()) != client_.seat() || new_round) view_.follow(seat_);
  if (client_.roster().paused) controls_.release_all();
  has_flown_ |= seat_ != sim::kNone && !world.seats[seat_].parked;
}

// Effects start when their tick arrives, and never run ahead of the next unless the match is over.
double LiveView::effects_time(const sim::World& world, wire::Time now) {
  if (world.tick != latest_tick_) {
    latest_tick_ = world.tick;
    latest_tick_seen_ = now;
  }
  const double ticks = in_seconds(now - latest_tick_seen_) * client_.roster().tick_rate;
  return world.tick + std::min(ticks, client_.outcome() ? 1e6 : 0.99);
}

Line LiveView::status() const {
  const sim::World& world = *client_.world();
  const auto limit = static_cast<sim::Tick>(world.stage->game().time_limit);
  const auto milliseconds = std::lround(1000 * in_seconds(client_.round_trip()));
  Line line{{limit > 0 ? clock_text(limit - std::min(limit, world.tick)) + " left  "
                       : clock_text(world.tick) + "  ",
             {colour::kWhite}}};
  if (!client_.failure().empty())
    line.push_back({"DISCONNECTED  ", {.foreground = colour::kWarning, .bold = true}});
  else if (!client_.online())
    line.push_back({"RECONNECTING  ", {.foreground = colour::kWarning, .bold = true}});
  else if (client_.roster().paused)
    line.push_back({"PAUSED  ", {.foreground = colour::kGold, .bold = true}});
  else if (milliseconds >= 5)
    line.push_back({fmt::format("{} ms  ", milliseconds), {colour::kDim}});
  std::ranges::copy(key_hints(bindings_, {{Action::Help, "keys "}}), std::back_inserter(line));
  return line;
}

Line LiveView::prompt() const {
  if (chat_) return {{"say: ", {colour::kGold}}, {typed_text(*chat_) + "▏", {colour::kWhite}}};
  const client::Roster& roster = client_.roster();
  if (!client_.failure().empty()) {
    Line line = key_hints(bindings_, {{Action::Ready, "join again"}});
    line.insert(line.begin(), {client_.failure() + "   ", {colour::kWarning}});
    return line;
  }
  if (roster.phase == wire::MatchPhase::Ended && !result_open_)
    return key_hints(bindings_, {{Action::Ready, "next round"}, {Action::Scores, "result"}});
  if (const client::Member* self = roster.find_member(client_.id()); self != nullptr && self->waiting)
    return {{"You fly in the next round.", {colour::kGold}}};
  if (is_flying() && !has_flown_) return take_off_hints(bindings_);
  return {};
}

Line LiveView::result_keys() const {
  const client::Roster& roster = client_.roster();
  const bool running = roster.phase == wire::MatchPhase::Running;
  const bool can_be_ready = client_.seat() != sim::kNone && !running;
  Line line = key_hints(
      bindings_,
      {{Action::Ready, can_be_ready ? "ready" : "close"}, {Action::Chat, "chat"}, {Action::Quit, "quit"}});
  if (can_be_ready) line.insert(line.begin() + 2, {{"   esc", kKeyStyle}, {" lobby"}});
  if (running || roster.starts_at) {
    line.push_back(
        {running ? "   The next round is on!" : "   The next round is about to start", {colour::kWarning}});
  }
  return line;
}

Line LiveView::lobby_keys() const {
  const client::Roster& roster = client_.roster();
  std::vector<std::pair<Action, std::string_view>> hints;
  if (seat_ != sim::kNone)
    hints.emplace_back(Action::Ready, roster.place_at(seat_).ready ? "not ready" : "ready");
  if (!roster.teams.empty()) hints.emplace_back(Action::Team, "team");
  hints.insert(hints.end(), {{Action::Chat, "chat"}, {Action::Quit, "quit"}});
  Line line = key_hints(bindings_, hints);
  line.push_back({fmt::format("   {}", kHelpCommand), kKeyStyle});
  line.push_back({!roster.host.empty() && roster.host == client_.id() ? " host's commands" : " commands"});
  return line;
}

std::optional<Panel> LiveView::panel(Size room, wire::Time now) const {
  if (!result_open_ && client_.roster().phase != wire::MatchPhase::Lobby) return std::nullopt;
  room.rows -= kFooterRows;
  Panel shown = result_open_ ? result_panel(*result_, room)
                             : lobby_panel(client_.roster(), *client_.world()->stage, seat_, now, room);
  shown.footer = result_open_ ? result_keys() : lobby_keys();
  return shown;
}

Screen LiveView::draw(Size size, wire::Time now) {
  controls_.advance(now);
  const double seconds = in_seconds(now - last_frame_.value_or(now));
  last_frame_ = now;
  view_.feed().advance(seconds);
  const std::optional<client::Interpolation> interpolation = client_.interpolation(now);
  if (!interpolation) return message_screen(size, "Connecting…");
  follow_changes(*client_.world());
  return view_.draw(size, {.interpolation = *interpolation,
                           .roster = client_.roster(),
                           .scores = &client_.scores(),
                           .activity = activity(),
                           .now = effects_time(*client_.world(), now),
                           .seconds = seconds,
                           .status = status(),
                           .prompt = prompt(),
                           .panel = [&](Size room) { return panel(room, now); }});
}

}  // namespace sortie::terminal
