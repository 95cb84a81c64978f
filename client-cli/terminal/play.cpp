// `sortie play`, and the terminal view of `sortie watch`.
#include <iostream>
#include <random>
#include <set>

#include <fmt/format.h>

#include "client-cli/html/export.h"
#include "client-cli/html/practice.h"
#include "client-cli/net/desync_report.h"
#include "client-cli/net/identity.h"
#include "client-cli/net/server_connection.h"
#include "client-cli/online/connect_options.h"
#include "client-cli/online/follow.h"
#include "client-cli/solo/game_options.h"
#include "client-cli/terminal/briefing_view.h"
#include "client-cli/terminal/frame_loop.h"
#include "client-cli/terminal/live_view.h"
#include "client-cli/terminal/preferences.h"
#include "client-cli/terminal/solo_play.h"
#include "codec/scoreboard.h"
#include "command_line/setup_flags.h"
#include "disk/whole_file.h"
#include "host/server.h"
#include "page/page.h"
#include "sortie/v1/world.pb.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

constexpr int kLocalMatchTicks = 3000;
// The connection and the keyboard take turns, so this is the longest that a key waits.
constexpr wire::Duration kKeyLatency = std::chrono::milliseconds(4);

struct PlaySettings {
  std::optional<std::string> server;
  std::optional<std::string> match;
  ConnectOptions remote;  // Only for its TLS and credentials.
  std::string name;
  std::optional<int> seat;
  std::string team;
  TerminalOptions terminal;

  mission::SetupOptions choices;
  std::optional<solo::Mode> solo;
  int bots = 3;
  pilot::Skill skill = pilot::Skill::Novice;
  double tick_rate = wire::kDefaultTickRate;
  std::filesystem::path record_dir;
  std::optional<std::filesystem::path> html;
  std::set<std::string> local_options;  // Those given that only a local match can use.
};

// The round that is being played or, between rounds, the last.
std::string final_report(const client::Client& client, const std::optional<terminal::RoundResult>& result) {
  if (client.roster().phase == wire::MatchPhase::Running && client.world() != nullptr &&
      client.world()->tick > 0) {
    const recording::Lineup lineup = client::lineup_of(client.roster());
    v1::Scoreboard board;
    codec::encode_scoreboard(*client.world(), lineup.names, lineup.late_ticks, board);
    *board.mutable_players() = client.scores().players();
    *board.mutable_teams() = client.scores().teams();
    return codec::scoreboard_text(board);
  }
  if (!result) return {};
  return outcome_text(result->outcome) +
         (result->replay.empty() ? "" : text::printable(result->replay) + '\n');
}

using DescribeReplay = std::function<std::string(const std::string& recording)>;

// The server's page plays its recordings.
std::string replay_link(const net::Address& server, const std::string& recording) {
  return fmt::format("Replay: {}://{}/#replay={}", server.tls ? "https" : "http", to_string(server),
                     recording);
}

// Returns what to print once the terminal has been restored.
std::string fly_or_watch(terminal::Tty& tty, const net::Address& server, client::Options options,
                         const terminal::Preferences& preferences, DescribeReplay describe_replay) {
  std::string reports;
  const auto report_desync = [&](const client::Desync& desync, const client::Client& client) {
    const std::string report = client::save_desync_report(desync, describe_desync(desync, client), ".");
    reports += report + '\n';
    return report;
  };
  terminal::LiveView view(std::move(options), preferences, {report_desync, std::move(describe_replay)});
  net::ServerConnection connection(server, view.client());
  terminal::run_frames(tty, view, [&](wire::Duration longest) {
    connection.poll(std::clamp(longest, wire::Duration::zero(), kKeyLatency));
    return tty.read_keys({});
  });
  reports += final_report(view.client(), view.result());
  // A terminal that was closed or lost is like a dropped connection: the seat is kept.
  if (!tty.hung_up()) view.client().leave();
  return reports;
}

std::string player_name(const PlaySettings& settings) {
  if (settings.name.size() > wire::kMaxPlayerNameBytes)
    throw std::invalid_argument(fmt::format("--name may have at most {} bytes", wire::kMaxPlayerNameBytes));
  const std::string login = text::utf8_or_latin1(terminal::environment("USER"));
  return settings.name.empty()
             ? std::string(text::truncate(login.empty() ? "player" : login, wire::kMaxPlayerNameBytes))
             : text::utf8_or_latin1(settings.name);
}

std::shared_ptr<const sim::Stage> local_stage(const PlaySettings& settings) {
  mission::SetupOptions choices = settings.choices;
  choices.seed = choices.seed.value_or(std::random_device()());
  sim::Setup setup =
      mission::make_setup(choices, command_line::load_mission(choices, std::cerr), settings.bots + 1);
  sim::Game& game = setup.mission.game;
  const bool endless =
      game.goal == sim::Goal::Score && game.score_limit == 0 && game.lives == 0 && game.time_limit == 0;
  if (endless && !choices.ticks) game.time_limit = kLocalMatchTicks;
  return sim::make_stage(std::move(setup));
}

std::string write_page(const std::filesystem::path& path, std::string_view page) {
  web::prepare_to_export(path);
  disk::write_file(path, page);
  return fmt::format("Wrote {}. Open it in a browser.\n", text::printable(path.string()));
}

std::string write_practice_page(const PlaySettings& settings, const std::filesystem::path& path) {
  if (!settings.record_dir.empty()) {
    throw std::invalid_argument(
        "--record-dir does not go with --html: the page has a button to save its recording");
  }
  const std::string page =
      web::export_practice({.stage = local_stage(settings),
                            .name = settings.name.empty() ? "player" : player_name(settings),
                            .skill = settings.skill,
                            .tick_rate = settings.tick_rate,
                            .reseed = !settings.choices.seed});
  return write_page(path, page);
}

std::string host_local_match(const PlaySettings& settings) {
  if (settings.seat || !settings.team.empty()) {
    throw std::invalid_argument(
        fmt::format("{} needs --server or --match: in a local match the first seat is yours",
                    settings.seat ? "--seat" : "--team"));
  }
  if (settings.html) return write_practice_page(settings, *settings.html);
  const terminal::Preferences preferences = terminal::read_preferences(settings.terminal);
  const std::string name = player_name(settings);
  const auto stage = local_stage(settings);
  terminal::require_terminal();
  const host::Server server({.listen = {.port = 0},
                             .defaults = {.stage = stage,
                                          .tick_rate = settings.tick_rate,
                                          .bots = settings.bots,
                                          .skill = settings.skill},
                             .record_dir = settings.record_dir,
                             .resume = false,
                             .threads = 1});

  const std::string secret = net::user_secret({.port = 0});  // The same on whichever port.
  const auto replay_command = [&](const std::string& recording) {
    return "sortie replay play " + (settings.record_dir / recording).string();
  };

  terminal::Tty tty(preferences.in_colour);
  terminal::BriefingView briefing(sim::make_world(stage), preferences, name);
  terminal::run_frames(tty, briefing);
  if (!briefing.accepted()) return {};
  return fly_or_watch(tty, server.address(),
                      {.match = "local",
                       .name = name,
                       .readiness = client::Readiness::Ready,
                       .credentials = {.secret = secret}},
                      preferences, replay_command);
}

void write_solo_page(const PlaySettings& settings, const std::filesystem::path& path) {
  if (settings.local_options != std::set<std::string>{"--solo", "--html"})
    throw std::invalid_argument("--solo with --html takes no settings: the map is chosen in the page");
  std::cout << write_page(
      path, web::standalone_page(web::gzip(sim::name_of(*settings.solo)), "live/solo.js", "solo.wasm.gz"));
}

void play_alone(const PlaySettings& settings) {
  if (settings.seat || !settings.team.empty() || settings.local_options.contains("--bots")) {
    throw std::invalid_argument(
        "--bots, --seat and --team do not go with --solo, where the map places the planes");
  }
  if (settings.html) return write_solo_page(settings, *settings.html);
  mission::SetupOptions choices = settings.choices;
  choices.seed = choices.seed.value_or(std::random_device()());
  play_solo(make_solo_game(choices, *settings.solo, settings.skill), player_name(settings),
            settings.tick_rate, settings.record_dir, terminal::read_preferences(settings.terminal));
}

command_line::ExitCode play(const PlaySettings& settings) {
  if (!settings.server && !settings.match) {
    if (settings.solo)
      play_alone(settings);
    else
      std::cout << host_local_match(settings);
    return command_line::ExitCode::Fine;
  }
  if (!settings.local_options.empty()) {
    throw std::invalid_argument(
        fmt::format("{} is for a local match; set up one on a server with `sortie match create`",
                    *settings.local_options.begin()));
  }
  return join_in_terminal(settings.remote.address_of(settings.server.value_or(settings.remote.server)),
                          {.match = settings.match.value_or(std::string(wire::kDefaultMatch)),
                           .name = player_name(settings),
                           .seat = settings.seat,
                           .team = settings.team,
                           .credentials = settings.remote.credentials()},
                          settings.terminal);
}

std::vector<command_line::Option> local_options(PlaySettings& settings) {
  using command_line::option;
  std::vector<command_line::Option> options = command_line::setup_flags(
      settings.choices,
      {solo_option(settings.solo),
       option("--bots", settings.bots, "How many bots fly with and against you").range(0, sim::kMaxSeats - 1),
       command_line::choice("--skill", settings.skill, command_line::meanings<pilot::Skill>(), "Of the bots"),
       option("--tick-rate", settings.tick_rate, "Ticks a second; fewer make a slower game").range(1, 100),
       option("--record-dir", settings.record_dir, "Record each match in this folder").value_name("DIR"),
       option("--html", settings.html, "Write a page that plays it in a browser, with no server")
           .value_name("FILE")});
  for (command_line::Option& each : options) {
    each.store = [&settings, name = each.names, store = each.store](const std::string& value) {
      settings.local_options.insert(name);
      return store(value);
    };
  }
  return options;
}

}  // namespace

command_line::ExitCode join_in_terminal(const net::Address& server, client::Options options,
                                        const TerminalOptions& terminal) {
  const terminal::Preferences preferences = terminal::read_preferences(terminal);
  terminal::require_terminal();
  // Watching takes nothing from a player on the same machine.
  const net::Identity identity(server, options.match, options.spectator ? "spectator" : net::kUserRole);
  options.credentials.secret = identity.secret();
  std::string words;
  {
    terminal::Tty tty(preferences.in_colour);
    words = fly_or_watch(tty, server, std::move(options), preferences, std::bind_front(replay_link, server));
  }
  std::cout << words;
  return command_line::ExitCode::Fine;
}

command_line::Command play_command() {
  using command_line::option;
  auto settings = std::make_shared<PlaySettings>();
  std::vector options = settings->terminal.with_options(
      {option("--server", settings->server, "Join a match on this server").value_name("HOST:PORT"),
       option("--match", settings->match, "The match to join, or to make if there is none of that name")
           .value_name("NAME"),
       option("--name", settings->name, "What the others see you as (default: your login)")
           .value_name("NAME"),
       option("--seat", settings->seat, "The seat to take (default: the server chooses)")
           .range(0, sim::kMaxSeats - 1),
       option("--team", settings->team, "The team to join, such as red").value_name("NAME")});
  options = settings->remote.and_access(std::move(options));
  std::ranges::move(local_options(*settings), std::back_inserter(options));
  return {
      .name = "play",
      .summary = "Fly a plane in this terminal, against bots or on a server",
      .details =
          "With neither --server nor --match it hosts a local match, which the options from --mission on\n"
          "set up. That has a new seed each time, and lasts five minutes if nothing else would end it.\n"
          "Press ? for the keys. Set NO_COLOR for no colour.",
      .examples = {"sortie play", "sortie play --solo",
                   "sortie play --mission depot --bots 5 --skill veteran --record-dir matches",
                   "sortie play --html practice.html",
                   "sortie play --server localhost:1984 --match friday --name Ann"},
      .options = std::move(options),
      .run = [settings] { return play(*settings); }};
}

}  // namespace sortie::cli
