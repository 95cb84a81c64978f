// sortie admin: what a server's host can do to its matches while it runs.
#include <iostream>
#include <memory>

#include "client-cli/net/rpc_client.h"
#include "client-cli/online/commands.h"
#include "client-cli/online/server_options.h"
#include "sim/core/ids.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

struct OrderSettings {
  ServerOptions remote;
  std::optional<std::string> match;
  std::optional<int> seat;
  std::optional<std::string> name;
};

command_line::ExitCode give_order(v1::Order::Kind kind, const OrderSettings& settings) {
  if (kind != v1::Order::DRAIN && !settings.match) throw std::invalid_argument("name the match");
  if (kind == v1::Order::KICK && settings.seat.has_value() == settings.name.has_value())
    throw std::invalid_argument("say whom to kick with either --seat or --name");
  const ServerOptions& remote = settings.remote;
  remote.require_admin_token();
  v1::Envelope request;
  v1::Order& order = *request.mutable_order();
  order.set_kind(kind);
  order.set_name(text::utf8_or_latin1(settings.name.value_or("")));
  if (settings.seat) order.set_seat(*settings.seat);
  net::RpcClient rpc(remote.address(), settings.match.value_or(remote.match), remote.credentials());
  std::cout << text::printable(rpc.ask(request, v1::Envelope::kOrderDone).order_done().text()) << '\n';
  return command_line::ExitCode::Fine;
}

command_line::Command order_command(v1::Order::Kind kind, const std::string& arguments, std::string summary) {
  using command_line::option;
  auto settings = std::make_shared<OrderSettings>();
  std::vector<command_line::Option> options{settings->remote.server_option()};
  if (kind != v1::Order::DRAIN) {
    options.push_back(option("MATCH", settings->match, "The match's name"));
    options.push_back(option("--match", settings->match, "The same, as an option").value_name("NAME"));
  }
  if (kind == v1::Order::KICK) {
    options.push_back(
        option("--seat", settings->seat, "The player in this seat").range(0, sim::kMaxSeats - 1));
    options.push_back(option("--name", settings->name, "Every player and spectator of this name"));
  }
  const std::string name = text::lower_case(v1::Order::Kind_Name(kind));
  return {.name = name,
          .summary = std::move(summary),
          .examples = {"sortie admin " + name + arguments},
          .options = settings->remote.and_access(std::move(options)),
          .run = [kind, settings] { return give_order(kind, *settings); }};
}

}  // namespace

command_line::Command admin_command() {
  return {.name = "admin",
          .summary = "List, pause or end a server's matches, kick a client, or drain the server",
          .details = "Each needs the server's admin token, in SORTIE_ADMIN_TOKEN or --admin-token.",
          .examples = {"SORTIE_ADMIN_TOKEN=$(cat admin.token) sortie admin kick duel --seat 1"},
          .subcommands = {
              list_command("admin"),
              order_command(v1::Order::KICK, " duel --seat 1", "Remove a client, and free its seat"),
              order_command(v1::Order::PAUSE, " duel", "Stop a match's clock"),
              order_command(v1::Order::RESUME, " duel", "Start a paused match's clock again"),
              order_command(v1::Order::END, " duel", "End a match, and close its recording whole"),
              order_command(v1::Order::DRAIN, "", "Refuse new matches until the server is restarted")}};
}

}  // namespace sortie::cli
