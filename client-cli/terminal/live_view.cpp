#include "client-cli/terminal/live_view.h"

#include <fmt/format.h>

#include "client-cli/terminal/draw/hud.h"

namespace sortie::terminal {
namespace {

double in_seconds(wire::Duration duration) { return std::chrono::duration<double>(duration).count(); }

std::string typed_text(const std::u32string& characters) {
  std::string text;
  for (const char32_t character : characters) text += to_utf8(character);
  return text;
}

std::string result_title(const client::Client& client) {
  const sim::World& world = *client.world();
  if (!client.outcome()->reason.empty()) return "The match was cut short: " + client.outcome()->reason;
  if (world.winners.empty()) return "A draw";
  if (world.winners.contains(client.seat())) return "You win!";
  const std::string name = names_of(client.roster(), world.stage->seats())[*world.winners.begin()];
  return name + (world.winners.size() > 1 ? "'s team wins" : " wins");
}

}  // namespace

LiveView::LiveView(client::Options options, const Preferences& preferences, DesyncReporter report_desync)
    : bindings_(preferences.bindings),
      activity_(options.spectator ? Activity::Watching : Activity::Flying),
      view_(preferences, activity_),
      client_(std::move(options), listeners(std::move(report_desync))),
      controls_(client_.keys()) {}

client::Listeners LiveView::listeners(DesyncReporter report_desync) {
  return {
      .on_tick =
          [this](const sim::World& world, const sim::Events& events) {
            view_.observe(world, events, client_.roster());
            if (client_.seat() != sim::kNone && !sim::is_alive(world.plane_of(client_.seat())))
              controls_.set_homing(false);
          },
      .on_chat =
          [this](int seat, const std::string& name, const std::string& text) {
            const sim::World* world = client_.world();
            const bool seated = world != nullptr && seat >= 0 && seat < world->stage->seats();
            view_.feed().add_chat(name, text,
                                  seated ? seat_colours(*world->stage, seat).main : colour::kWhite);
          },
      .on_notice = [this](const std::string& text) { view_.feed().add_notice(text); },
      .on_desync = [this, report = std::move(report_desync)](
                       const client::Desync& desync) { view_.feed().add_notice(report(desync, client_)); },
      .on_end = [this](const client::Outcome& /*outcome*/) { controls_.set_homing(false); },
  };
}

void LiveView::on_key(const KeyEvent& event, wire::Time now) {
  if (event.key == key::kFocusLost) {
    controls_.release_all();
  } else if (event.state == KeyState::Release) {
    controls_.release(event);
  } else if (chat_) {
    type(event.key);
  } else if (event.key == key::kEscape) {
    view_.close_panel();
  } else if (const std::optional<Action> action = bindings_.action_of(event.key, activity_)) {
    const sim::Input control = all_actions()[static_cast<int>(*action)].bits;
    if (control != 0 && client_.roster().phase == wire::Phase::Running) {
      controls_.press(event, control, now);
      view_.follow(seat_);
    } else if (event.state != KeyState::Repeat) {
      act(*action);
    }
  }
}

void LiveView::type(char32_t key) {
  if (key == key::kEnter && !chat_->empty()) client_.say(typed_text(*chat_));
  if (key == key::kEnter || key == key::kEscape) {
    chat_.reset();
  } else if (key == key::kBackspace) {
    if (!chat_->empty()) chat_->pop_back();
  } else if (key >= U' ' && key < key::kUp && typed_text(*chat_ + key).size() <= wire::kMaxChatBytes) {
    chat_->push_back(key);
  }
}

void LiveView::act(Action action) {
  const client::Roster& roster = client_.roster();
  if (action == Action::Quit) {
    done_ = true;
  } else if (action == Action::Chat) {
    controls_.release_all();
    chat_.emplace();
  } else if (action != Action::Ready) {
    view_.act(action);
  } else if (roster.phase == wire::Phase::Ended) {
    client_.rematch();
  } else if (roster.phase == wire::Phase::Lobby && client_.seat() != sim::kNone) {
    client_.set_ready(!roster.place_at(client_.seat()).ready);
  }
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
  Line line{
      {clock_text(limit > 0 ? limit - std::min(limit, world.tick) : world.tick) + "  ", {colour::kWhite}}};
  if (!client_.online())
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
  if (activity_ == Activity::Flying && !has_flown_ && client_.roster().phase == wire::Phase::Running) {
    return key_hints(bindings_, {{Action::ThrottleUp, "four times for full throttle, then"},
                                 {Action::PullUp, "to climb"},
                                 {Action::Gun, "to fire"}});
  }
  return {};
}

Line LiveView::footer(std::string_view ready_words) const {
  std::vector<std::pair<Action, std::string_view>> hints{
      {Action::Chat, "chat"}, {Action::Help, "keys"}, {Action::Quit, "quit"}};
  if (activity_ == Activity::Flying) hints.insert(hints.begin(), {Action::Ready, ready_words});
  return key_hints(bindings_, hints);
}

Screen LiveView::draw(Size size, wire::Time now) {
  controls_.advance(now);
  const double seconds = in_seconds(now - last_frame_.value_or(now));
  last_frame_ = now;
  view_.feed().advance(seconds);
  const std::optional<client::Interpolation> interpolation = client_.interpolation(now);
  if (!interpolation) return message_screen(size, "Connecting…");
  const sim::World& world = *client_.world();
  const client::Roster& roster = client_.roster();
  if (seat_ != client_.seat()) {
    seat_ = client_.seat();
    view_.follow(seat_);
  }
  has_flown_ |= seat_ != sim::kNone && !world.seats[seat_].parked;
  if (world.tick < latest_tick_) {  // A rematch.
    view_.clear_history();
    view_.close_panel();
    view_.follow(seat_);
  }

  FrameContent content{*interpolation, roster, effects_time(world, now), seconds, status(), prompt()};
  if (roster.phase == wire::Phase::Lobby) {
    content.panel = lobby_panel(roster, *world.stage, seat_);
    content.panel->footer = footer(roster.place_at(seat_).ready ? "not ready" : "ready");
  } else if (client_.outcome()) {
    content.result = {.title = result_title(client_), .footer = footer("rematch")};
  }
  return view_.draw(size, content);
}

}  // namespace sortie::terminal
