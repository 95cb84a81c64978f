#include "client-cli/terminal/chat_commands.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "client-cli/online/match_request.h"
#include "host/daemon/match_flags.h"
#include "mission/load.h"
#include "text/text.h"

namespace sortie::terminal {
namespace {

std::string_view without_leading_spaces(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

// The first word, and what follows it.
std::pair<std::string_view, std::string_view> split_first_word(std::string_view text) {
  const std::size_t end = std::min(text.find(' '), text.size());
  return {text.substr(0, end), without_leading_spaces(text.substr(end))};
}

std::optional<int> seat_number(std::string_view word) {
  int seat = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), seat);
  const bool whole = error == std::errc{} && end == word.data() + word.size();
  return whole && seat >= 0 && seat < sim::kMaxSeats ? std::optional(seat) : std::nullopt;
}

// The id of the member that `text` starts by naming, and the rest of it. A seat's number and an id come
// first, so that nobody can hide behind one as a name. Then a whole name, which may have spaces; then the
// start of just one.
std::pair<std::string, std::string_view> split_member(const client::Roster& roster, std::string_view text) {
  const auto [word, rest] = split_first_word(text);
  const client::Member* named = nullptr;
  std::vector<const client::Member*> begun;
  for (const client::Member& member : roster.members) {
    if (member.id == word || seat_number(word) == member.seat) return {member.id, rest};
    const std::size_t size = member.name.size();
    const bool whole = text::equal_ignoring_case(text.substr(0, size), member.name) &&
                       (text.size() == size || text[size] == ' ');
    if (whole && (named == nullptr || size > named->name.size())) named = &member;
    if (text::equal_ignoring_case(member.name.substr(0, word.size()), word)) begun.push_back(&member);
  }
  if (named != nullptr) return {named->id, without_leading_spaces(text.substr(named->name.size()))};
  if (begun.size() == 1) return {begun.front()->id, rest};
  throw std::invalid_argument(fmt::format("{} {}; give a name, a seat's number, or an id from /who",
                                          text::quote(word),
                                          begun.empty() ? "is nobody here" : "could be several"));
}

v1::Order order_of_kind(v1::Order::Kind kind) {
  v1::Order order;
  order.set_kind(kind);
  return order;
}

template <v1::Order::Kind kKind>
void order_match(client::Client& client, std::string_view /*text*/) {
  client.order(order_of_kind(kKind));
}

template <v1::Order::Kind kKind>
void order_member(client::Client& client, std::string_view text) {
  const auto [id, reason] = split_member(client.roster(), text);
  v1::Order order = order_of_kind(kKind);
  order.set_id(id);
  order.set_reason(std::string(reason));
  client.order(order);
}

void order_unban(client::Client& client, std::string_view name_or_id) {
  v1::Order order = order_of_kind(v1::Order::UNBAN);
  order.set_id(std::string(name_or_id));
  order.set_name(std::string(name_or_id));
  client.order(order);
}

void order_move(client::Client& client, std::string_view text) {
  const auto [id, place] = split_member(client.roster(), text);
  v1::Order order = order_of_kind(v1::Order::MOVE);
  order.set_id(id);
  if (const auto seat = seat_number(place))
    order.mutable_place()->set_seat(*seat);
  else if (text::equal_ignoring_case(place, "watch"))
    order.mutable_place()->set_watch(true);
  else
    order.mutable_place()->set_team(client.roster().team_named(place).number);
  client.order(order);
}

void order_settings(client::Client& client, const match::Request& request) {
  if (cli::needs_upload(request)) {
    throw std::invalid_argument(fmt::format("the missions here are {}; upload a file with `sortie admin set`",
                                            fmt::join(mission::builtin_names(), ", ")));
  }
  v1::Order order = order_of_kind(v1::Order::CONFIGURE);
  *order.mutable_settings() = cli::encode_request(request);
  client.order(order);
}

void order_playlist(client::Client& client, std::string_view text) {
  match::Request request;
  std::istringstream rounds{std::string(text)};
  for (std::string round; std::getline(rounds, round, ';');)
    request.playlist.push_back(host::parse_settings(round));
  order_settings(client, request);
}

void ask_for_seat(client::Client& client, std::string_view text) {
  const std::optional<int> seat = seat_number(text);
  if (!seat) throw std::invalid_argument(text::quote(text) + " is not the number of a seat");
  client.take_seat(*seat);
}

// A player's would go to everybody, or nowhere.
void tell_spectators(client::Client& client, std::string_view text) {
  if (client.seat() != sim::kNone)
    throw std::invalid_argument("only a spectator can talk to the spectators alone");
  client.say(text, true);
}

struct ChatCommand {
  std::string_view name;
  std::string_view arguments;  // If there are any, they are needed.
  std::string_view help;
  void (*run)(client::Client&, std::string_view arguments);
};

using client::Client;
using std::string_view;

constexpr auto kChatCommands = std::to_array<ChatCommand>({
    {"/name", "NAME", "change your name", [](Client& client, string_view name) { client.rename(name); }},
    {"/team", "TEAM", "join a team",
     [](Client& client, string_view name) { client.join_team(client.roster().team_named(name).number); }},
    {"/seat", "N", "take a seat, or swap", ask_for_seat},
    {"/watch", "", "give up your seat", [](Client& client, string_view /*text*/) { client.spectate(); }},
    {"/bot", "", "add a bot", [](Client& client, string_view /*text*/) { client.add_bot(); }},
    {"/spec", "TEXT", "to spectators only", tell_spectators},
    // The host's.
    {"/set", "SETTINGS", "depot lives=3 bots=2",
     [](Client& client, string_view words) { order_settings(client, host::parse_settings(words)); }},
    {"/rounds", "A; B", "a playlist of those", order_playlist},
    {"/shuffle", "", "the teams", order_match<v1::Order::SHUFFLE>},
    {"/start", "", "the round now", order_match<v1::Order::START>},
    {"/pause", "", "the round", order_match<v1::Order::PAUSE>},
    {"/resume", "", "the round", order_match<v1::Order::RESUME>},
    {"/end", "", "the round", order_match<v1::Order::END_ROUND>},
    {"/lock", "", "keep newcomers out", order_match<v1::Order::LOCK>},
    {"/unlock", "", "let them in", order_match<v1::Order::UNLOCK>},
    {"/who", "", "list ids and bans", order_match<v1::Order::LIST>},
    {"/move", "WHO TO", "a team, seat or watch", order_move},
    {"/mute", "WHO", "drop their chat", order_member<v1::Order::MUTE>},
    {"/unmute", "WHO", "pass it on again", order_member<v1::Order::UNMUTE>},
    {"/kick", "WHO [WHY]", "out for a minute", order_member<v1::Order::KICK>},
    {"/ban", "WHO [WHY]", "out for good", order_member<v1::Order::BAN>},
    {"/unban", "WHO", "lift a ban", order_unban},
    {"/host", "WHO", "hand over", order_member<v1::Order::MAKE_HOST>},
});
constexpr std::size_t kFirstHostCommand = 6;

}  // namespace

void run_chat_command(std::string_view line, client::Client& client) {
  const auto [name, arguments] = split_first_word(line.substr(0, line.find_last_not_of(' ') + 1));
  const auto* command = std::ranges::find(kChatCommands, text::lower_case(name), &ChatCommand::name);
  if (command == kChatCommands.end()) {
    std::vector<std::string_view> names;
    names.reserve(kChatCommands.size());
    for (const ChatCommand& each : kChatCommands) names.push_back(each.name);
    throw std::invalid_argument(fmt::format("unknown command {}{}; see {}", text::quote(name),
                                            text::did_you_mean(name, names), kHelpCommand));
  }
  if (arguments.empty() != command->arguments.empty())
    throw std::invalid_argument(fmt::format("usage: {} {}", command->name, command->arguments));
  if (!client.online()) throw std::invalid_argument("there is no connection");
  // It would close the connection on a message that it does not know.
  if (client.id().empty()) throw std::invalid_argument("this server is too old for commands");
  command->run(client, arguments);
}

Panel chat_commands_panel() {
  std::vector<Line> lines;
  for (const ChatCommand& command : kChatCommands) {
    if (lines.size() == kFirstHostCommand) lines.push_back({{"For the host:", {colour::kDim}}});
    lines.push_back({{fitted(fmt::format("{} {}", command.name, command.arguments), 16), kKeyStyle},
                     {std::string(command.help)}});
  }
  const auto middle = lines.begin() + (std::ssize(lines) + 1) / 2;
  return {.title = "Commands", .lines = side_by_side({lines.begin(), middle}, 38, {middle, lines.end()})};
}

Panel members_panel(const v1::OrderDone& answer, const client::Roster& roster) {
  Panel panel{.title = "Who is in " + roster.match};
  const auto add = [&](const auto& who, const std::string& state) {
    panel.lines.push_back(
        {{who.id() + "  ", {colour::kDim}}, {fitted(who.name(), 24) + " ", {colour::kWhite}}, {state}});
  };
  for (const v1::Ban& ban : answer.bans())
    add(ban, ban.reason().empty() ? "banned" : "banned: " + ban.reason());
  for (const v1::Member& member : answer.members()) {
    add(member,
        fmt::format("{}{}{}{}", member.has_seat() ? fmt::format("seat {}", member.seat()) : "watching",
                    member.id() == roster.host ? ", host" : "", member.muted() ? ", muted" : "",
                    member.away() ? ", away" : ""));
  }
  return panel;
}

}  // namespace sortie::terminal
