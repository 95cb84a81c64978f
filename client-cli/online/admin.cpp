// sortie admin: what a server's operator, or a match's host, can do to a match while it runs.
#include <algorithm>
#include <array>
#include <iostream>
#include <limits>
#include <memory>

#include <fmt/format.h>

#include "client-cli/net/rpc_client.h"
#include "client-cli/online/admin_lists.h"
#include "client-cli/online/commands.h"
#include "client-cli/online/connect_options.h"
#include "client-cli/online/match_request.h"
#include "codec/json.h"
#include "host/daemon/match_flags.h"
#include "sim/core/ids.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

struct OrderSettings {
  ConnectOptions remote;
  std::optional<std::string> match;
  std::optional<int> seat;
  std::optional<std::string> name;
  std::optional<std::string> id;
  std::string address;
  std::string reason;
  std::string duration;
  bool server_wide = false;
  std::optional<int> to_seat;
  std::optional<std::string> to_team;
  bool to_watch = false;
  match::Request changes;
  bool json = false;
};

bool is_about_a_member(v1::Order::Kind kind) {
  return kind == v1::Order::KICK || kind == v1::Order::BAN || kind == v1::Order::MUTE ||
         kind == v1::Order::UNMUTE || kind == v1::Order::MOVE || kind == v1::Order::MAKE_HOST;
}

// "90s", "30m", "12h" or "7d".
std::uint32_t parse_seconds(const std::string& text) {
  constexpr std::array<std::pair<char, std::uint32_t>, 4> kUnits{
      {{'s', 1}, {'m', 60}, {'h', 3600}, {'d', 86'400}}};
  for (const auto& [letter, unit] : kUnits) {
    std::uint32_t count = 0;
    if (text::lower_case(text).ends_with(letter) &&
        command_line::detail::read(text.substr(0, text.size() - 1), count) && count > 0 &&
        count <= std::numeric_limits<std::uint32_t>::max() / unit) {
      return count * unit;
    }
  }
  throw std::invalid_argument("--for must be a time such as 90s, 30m, 12h or 7d, not " + text::quote(text));
}

v1::Envelope ask_server(const ConnectOptions& remote, const std::string& match, const v1::Envelope& request,
                        v1::Envelope::BodyCase answer) {
  const net::Address address = remote.address();
  const wire::Credentials credentials = remote.credentials();
  return net::RpcClient(
             address, match,
             credentials.admin_token.empty() ? remote.credentials_with_secret(address) : credentials)
      .ask(request, answer);
}

v1::OrderDone send_order(const OrderSettings& settings, const std::string& match, v1::Order order) {
  if (order.whole_server() || order.kind() == v1::Order::DRAIN) settings.remote.require_admin_token();
  v1::Envelope request;
  *request.mutable_order() = std::move(order);
  return ask_server(settings.remote, match, request, v1::Envelope::kOrderDone).order_done();
}

v1::MatchList fetch_matches(const OrderSettings& settings) {
  v1::Envelope request;
  request.mutable_list_matches();
  return ask_server(settings.remote, settings.match.value_or(settings.remote.match), request,
                    v1::Envelope::kMatchList)
      .match_list();
}

std::uint32_t find_team(const OrderSettings& settings) {
  const v1::MatchList list = fetch_matches(settings);
  const auto roster =
      std::ranges::find(list.matches(), text::utf8_or_latin1(*settings.match), &v1::Roster::match);
  if (roster == list.matches().end())
    throw std::invalid_argument("there is no match named " + text::quote(*settings.match));
  std::vector<std::string> names;
  for (const v1::Team& team : roster->teams()) {
    if (text::equal_ignoring_case(team.name(), *settings.to_team)) return team.team();
    names.push_back(text::printable(team.name()));
  }
  if (names.empty()) throw std::invalid_argument("this match has no teams: use --to-seat");
  throw std::invalid_argument(fmt::format("--to-team must be one of {}, not {}", fmt::join(names, ", "),
                                          text::quote(*settings.to_team)));
}

void add_place(const OrderSettings& settings, v1::TakeSeat& place) {
  if (settings.to_seat.has_value() + settings.to_team.has_value() + settings.to_watch != 1)
    throw std::invalid_argument("say where with one of --to-seat, --to-team and --to-watch");
  if (settings.to_seat) place.set_seat(*settings.to_seat);
  if (settings.to_watch) place.set_watch(true);
  if (settings.to_team) place.set_team(find_team(settings));
}

v1::Order make_order(v1::Order::Kind kind, const OrderSettings& settings) {
  v1::Order order;
  order.set_kind(kind);
  const bool about_bans = kind == v1::Order::BAN || kind == v1::Order::UNBAN;
  order.set_whole_server(about_bans && (settings.server_wide || !settings.match));
  const bool needs_match = order.whole_server() ? kind == v1::Order::BAN && (settings.seat || settings.name)
                                                : kind != v1::Order::DRAIN;
  if (needs_match && !settings.match) throw std::invalid_argument("name the match");
  if (!order.whole_server() && !(settings.address.empty() && settings.duration.empty()))
    throw std::invalid_argument("--address and --for are for the whole server: add --server-wide");
  const int named = settings.seat.has_value() + settings.name.has_value() + settings.id.has_value();
  if ((is_about_a_member(kind) || about_bans) && (named > 1 || (named == 0 && settings.address.empty()))) {
    throw std::invalid_argument(fmt::format("say whom with one of {}--name or --id{}",
                                            kind == v1::Order::UNBAN ? "" : "--seat, ",
                                            about_bans ? ", or give --address" : ""));
  }
  if (settings.seat) order.set_seat(*settings.seat);
  order.set_name(text::utf8_or_latin1(settings.name.value_or("")));
  order.set_id(text::lower_case(text::utf8_or_latin1(settings.id.value_or(""))));
  order.set_address(text::utf8_or_latin1(settings.address));
  order.set_reason(text::utf8_or_latin1(settings.reason));
  if (!settings.duration.empty()) order.set_seconds(parse_seconds(settings.duration));
  if (kind == v1::Order::MOVE) add_place(settings, *order.mutable_place());
  if (kind == v1::Order::CONFIGURE) {
    *order.mutable_settings() = encode_request(settings.changes);
    if (order.settings().ByteSizeLong() == 0)
      throw std::invalid_argument("say what to change, such as --mission depot");
  }
  return order;
}

command_line::ExitCode give_order(v1::Order::Kind kind, const OrderSettings& settings) {
  const v1::OrderDone done =
      send_order(settings, settings.match.value_or(settings.remote.match), make_order(kind, settings));
  std::cout << (settings.json ? codec::to_line({{"text", done.text()}}) : text::printable(done.text()))
            << '\n';
  return command_line::ExitCode::Fine;
}

v1::OrderDone fetch_list(const OrderSettings& settings, const std::optional<std::string>& match) {
  v1::Order order;
  order.set_kind(v1::Order::LIST);
  order.set_whole_server(!match);
  return send_order(settings, match.value_or(settings.remote.match), order);
}

command_line::ExitCode list_members(const OrderSettings& settings) {
  std::vector<MatchMembers> all;
  if (settings.match) {
    all.push_back({*settings.match, fetch_list(settings, settings.match)});
  } else {
    settings.remote.require_admin_token();
    const v1::MatchList list = fetch_matches(settings);
    for (const v1::Roster& roster : list.matches()) {
      try {
        all.push_back({roster.match(), fetch_list(settings, roster.match())});
      } catch (const std::runtime_error& error) {  // It may have closed since the list was made.
        std::cerr << error.what() << '\n';
      }
    }
  }
  print_members(all, settings.json, std::cout);
  return command_line::ExitCode::Fine;
}

command_line::ExitCode list_bans(const OrderSettings& settings) {
  print_bans(fetch_list(settings, settings.match), settings.json, std::cout);
  return command_line::ExitCode::Fine;
}

std::vector<command_line::Option> order_options(v1::Order::Kind kind, OrderSettings& settings) {
  using command_line::flag;
  using command_line::option;
  std::vector<command_line::Option> options{settings.remote.server_option()};
  const auto add = [&options](std::initializer_list<command_line::Option> more) {
    options.insert(options.end(), more);
  };
  if (kind != v1::Order::DRAIN) {
    add({option("MATCH", settings.match, "The match's name"),
         option("--match", settings.match, "The same, as an option").value_name("NAME")});
  }
  if (is_about_a_member(kind))
    add({option("--seat", settings.seat, "The player in this seat").range(0, sim::kMaxSeats - 1)});
  if (is_about_a_member(kind) || kind == v1::Order::UNBAN) {
    add({option("--name", settings.name, "The player or spectator of this name"),
         option("--id", settings.id, "The one with this id, as `who` shows it").value_name("ID")});
  }
  if (kind == v1::Order::BAN || kind == v1::Order::UNBAN) {
    add({flag("--server-wide", settings.server_wide, "For the whole server, as it is when no match is named"),
         option("--address", settings.address, "An address, or a network such as 192.0.2.0/24")
             .value_name("ADDRESS")});
  }
  if (kind == v1::Order::BAN) {
    add({option("--for", settings.duration,
                "How long a ban from the server lasts: 90s, 30m, 12h, 7d (default: for good)")
             .value_name("TIME")});
  }
  if (kind == v1::Order::BAN || kind == v1::Order::KICK)
    add({option("--reason", settings.reason, "Told to whoever is removed")});
  if (kind == v1::Order::MOVE) {
    add({option("--to-seat", settings.to_seat, "To this seat").range(0, sim::kMaxSeats - 1),
         option("--to-team", settings.to_team, "To this team, such as red").value_name("TEAM"),
         flag("--to-watch", settings.to_watch, "To the spectators")});
  }
  add({flag("--json", settings.json, "Print JSON, one object a line")});
  if (kind == v1::Order::CONFIGURE) options = host::match_flags(settings.changes, std::move(options));
  return settings.remote.and_access(std::move(options));
}

// Its name is the first word of its first example.
command_line::Command order_command(v1::Order::Kind kind, std::vector<std::string> examples,
                                    std::string summary,
                                    command_line::ExitCode (*list)(const OrderSettings&) = nullptr) {
  auto settings = std::make_shared<OrderSettings>();
  std::string name = examples.front().substr(0, examples.front().find(' '));
  for (std::string& example : examples) example.insert(0, "sortie admin ");
  return {.name = std::move(name),
          .summary = std::move(summary),
          .examples = std::move(examples),
          .options = order_options(kind, *settings),
          .run = [kind, settings, list] {
            return list != nullptr ? list(*settings) : give_order(kind, *settings);
          }};
}

}  // namespace

command_line::Command admin_command() {
  using v1::Order;
  return {
      .name = "admin",
      .summary = "Run a match or a server: start, pause, change settings, kick, ban or drain",
      .details =
          "With the server's admin token, in SORTIE_ADMIN_TOKEN or --admin-token, each works on any match.\n"
          "Without it, you can give orders to the matches whose host you are.",
      .examples = {"sortie admin set friday --mission depot",
                   "SORTIE_ADMIN_TOKEN=$(cat admin.token) sortie admin kick duel --seat 1"},
      .subcommands = {
          list_command("admin"),
          order_command(Order::LIST, {"who duel", "who --json"},
                        "List who is in a match, or in all, with ids and addresses", list_members),
          order_command(Order::CONFIGURE, {"set duel --mission depot --mode teams --bots 2"},
                        "Change the settings of the round in the lobby, or of the next"),
          order_command(Order::SHUFFLE, {"shuffle duel"}, "Deal the players out to the teams at random"),
          order_command(Order::MOVE, {"move duel --name Ann --to-team blue"},
                        "Put someone in another seat or team, or among the spectators"),
          order_command(Order::START, {"start duel"}, "Start the round, whoever is not ready"),
          order_command(Order::PAUSE, {"pause duel"}, "Stop a match's clock"),
          order_command(Order::RESUME, {"resume duel"}, "Start a paused match's clock again"),
          order_command(Order::END_ROUND, {"end-round duel"},
                        "End the round; the match goes on to its result"),
          order_command(Order::END, {"end duel"}, "End a match, and close its recording whole"),
          order_command(Order::LOCK, {"lock duel"}, "Keep out all who have not been in the match"),
          order_command(Order::UNLOCK, {"unlock duel"}, "Let newcomers in again"),
          order_command(Order::MUTE, {"mute duel --name Eve"}, "Let someone's chat reach nobody"),
          order_command(Order::UNMUTE, {"unmute duel --name Eve"}, "Let it through again"),
          order_command(Order::KICK, {"kick duel --seat 1"}, "Remove someone, and free the seat"),
          order_command(Order::BAN,
                        {"ban duel --name Eve", "ban duel --name Eve --server-wide --for 7d --reason spam",
                         "ban --address 192.0.2.0/24 --for 12h"},
                        "Remove someone, and keep them out of a match or the server"),
          order_command(Order::UNBAN, {"unban duel --name Eve", "unban --address 192.0.2.0/24"},
                        "Lift a ban from a match or the server"),
          order_command(Order::LIST, {"bans", "bans duel"}, "List the server's bans, or a match's",
                        list_bans),
          order_command(Order::MAKE_HOST, {"host duel --name Ann"}, "Make someone the match's host"),
          order_command(Order::DRAIN, {"drain"}, "Refuse new matches until the server is restarted")}};
}

}  // namespace sortie::cli
