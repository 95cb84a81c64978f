#include "client-cli/online/library.h"

#include <chrono>
#include <ctime>
#include <iostream>
#include <memory>
#include <stdexcept>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "client-cli/net/rpc_client.h"
#include "client-cli/online/commands.h"
#include "client-cli/online/connect_options.h"
#include "client-cli/replay/condition.h"
#include "codec/league.h"
#include "codec/scoreboard.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

constexpr std::int64_t kSecondsInADay = 86'400;
constexpr int kMostPlayersShown = 8;

struct LibrarySettings {
  ConnectOptions remote;
  std::string player;
  std::string mission;
  std::optional<std::string> since;
  std::optional<std::string> until;
  std::uint32_t limit = 20;
  std::string page;
  bool json = false;
};

v1::Envelope ask_library(const ConnectOptions& remote, const v1::Envelope& request,
                         v1::Envelope::BodyCase answer) {
  const net::Address address = remote.address();
  return net::RpcClient(address, remote.match, remote.credentials_with_secret(address)).ask(request, answer);
}

// The day's first second, in UTC.
std::int64_t parse_day(std::string_view option, const std::string& text) {
  std::tm day{};
  ::strptime(text.c_str(), "%F", &day);
  const std::time_t seconds = ::timegm(&day);  // It carries 30 February over into March.
  if (fmt::format("{:%F}", day) == text) return seconds;
  throw std::invalid_argument(
      fmt::format("{} must be a date such as 2027-01-31, not {}", option, text::quote(text)));
}

codec::Json summary_json(const v1::RecordingSummary& row) {
  codec::Json players = codec::Json::array();
  for (const v1::PlayerScore& player : row.players()) players.push_back(codec::player_json(player));
  return {{"name", row.name()},       {"bytes", row.bytes()},     {"match", row.match()},
          {"mission", row.mission()}, {"started", row.started()}, {"ticks", row.ticks()},
          {"players", players},       {"summary", row.summary()}, {"private", row.is_private()}};
}

std::string summary_text(const v1::RecordingSummary& row) {
  std::vector<std::string> players;
  for (const v1::PlayerScore& player : row.players()) players.push_back(player.name());
  if (players.size() > kMostPlayersShown) {
    players[kMostPlayersShown] = fmt::format("{} more", players.size() - kMostPlayersShown);
    players.resize(kMostPlayersShown + 1);
  }
  const std::string match = fmt::format(
      "{:%F %R}  {}  {}  {}{}", fmt::gmtime(row.started()), row.mission(), clock_text(row.ticks()),
      row.summary().empty() ? "Undecided" : row.summary(), row.is_private() ? "  (private)" : "");
  return fmt::format("{}\n  {}\n  {}", text::printable(row.name()), text::printable(match),
                     text::printable(fmt::to_string(fmt::join(players, ", "))));
}

command_line::ExitCode search_recordings(const LibrarySettings& settings) {
  v1::Envelope request;
  v1::SearchRecordings& search = *request.mutable_search_recordings();
  search.set_player(text::utf8_or_latin1(settings.player));
  search.set_mission(text::utf8_or_latin1(settings.mission));
  if (settings.since) search.set_since(parse_day("--since", *settings.since));
  if (settings.until) search.set_before(parse_day("--until", *settings.until) + kSecondsInADay);
  search.set_limit(settings.limit);
  search.set_page(text::utf8_or_latin1(settings.page));

  const v1::RecordingPage page =
      ask_library(settings.remote, request, v1::Envelope::kRecordingPage).recording_page();
  for (const v1::RecordingSummary& row : page.recordings()) {
    codec::Json json = summary_json(row);
    if (&row == &*page.recordings().rbegin() && !page.next().empty()) json["next"] = page.next();
    std::cout << (settings.json ? codec::to_line(json) : summary_text(row)) << '\n';
  }
  if (page.recordings().empty()) std::cerr << "No recording was found.\n";
  if (!page.next().empty()) std::cerr << "For more, add --page " << text::printable(page.next()) << '\n';
  return command_line::ExitCode::Fine;
}

command_line::ExitCode show_leaderboard(const LibrarySettings& settings) {
  v1::Envelope request;
  request.mutable_get_leaderboard();
  const v1::League league = ask_library(settings.remote, request, v1::Envelope::kLeaderboard).leaderboard();
  std::cout << (settings.json ? codec::to_line(codec::league_json(league)) + '\n'
                              : codec::league_text(league));
  return command_line::ExitCode::Fine;
}

}  // namespace

command_line::Command recordings_search_command() {
  using namespace command_line;
  auto settings = std::make_shared<LibrarySettings>();
  return {
      .name = "search",
      .summary = "Find a server's recordings by player, mission and date, the newest first",
      .details = "Private matches are there for those who played in them. Dates and times are in UTC.",
      .examples = {"sortie recordings search", "sortie recordings search --player Ann --since 2027-01-01"},
      .options = settings->remote.and_access(
          {option("--player", settings->player, "A player's whole name, or id").value_name("NAME"),
           option("--mission", settings->mission, "A mission's name").value_name("NAME"),
           option("--since", settings->since, "The first day").value_name("YYYY-MM-DD"),
           option("--until", settings->until, "The last day").value_name("YYYY-MM-DD"),
           option("--limit", settings->limit, "Recordings to a page").range(1, 200),
           option("--page", settings->page, "As the page before gave it").value_name("NEXT"),
           settings->remote.server_option(),
           flag("--json", settings->json,
                "A line of JSON for each; the last has \"next\" if there are more")}),
      .run = [settings] { return search_recordings(*settings); }};
}

command_line::Command recordings_leaderboard_command() {
  using namespace command_line;
  auto settings = std::make_shared<LibrarySettings>();
  return {
      .name = "leaderboard",
      .summary = "Show the 100 best players of a server's public recordings",
      .examples = {"sortie recordings leaderboard --server 127.0.0.1:1984"},
      .options = settings->remote.and_access(
          {settings->remote.server_option(), flag("--json", settings->json, "As `sortie standings --json`")}),
      .run = [settings] { return show_leaderboard(*settings); }};
}

}  // namespace sortie::cli
