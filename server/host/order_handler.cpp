#include "host/order_handler.h"

#include <ctime>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "match/orders.h"
#include "text/text.h"

namespace sortie::host {
namespace {

// "Eve" (id 0123456789abcdef) and 192.0.2.1
std::string describe_target(const v1::Ban& ban) {
  if (ban.id().empty()) return ban.address();
  const std::string player =
      ban.name().empty() ? "id " + ban.id() : fmt::format("{} (id {})", text::quote(ban.name()), ban.id());
  return ban.address().empty() ? player : player + " and " + ban.address();
}

}  // namespace

void OrderHandler::handle(const v1::Order& order, const v1::Hello& hello, bool admin, OrderCallback answer) {
  const bool to_server = order.whole_server() || order.kind() == v1::Order::DRAIN;
  if (!admin && to_server)
    throw wire::ProtocolError(v1::Error::FORBIDDEN, "an order to the whole server needs the admin token");
  if (!admin && hello.secret().empty()) {
    throw wire::ProtocolError(v1::Error::FORBIDDEN,
                              "an order needs the admin token, or the secret of the match's host");
  }
  if (admin && order.kind() != v1::Order::LIST) {
    answer = [this, answer, match = to_server ? "" : hello.match()](const v1::Envelope& outcome) {
      if (outcome.has_order_done())
        options_.log({.message = "admin: " + text::printable(outcome.order_done().text()), .match = match});
      answer(outcome);
    };
  }
  if (!to_server) return order_match(order, hello, admin, std::move(answer));
  v1::Envelope outcome;
  *outcome.mutable_order_done() = order_server(order, hello.match());
  answer(outcome);
}

void OrderHandler::order_match(const v1::Order& message, const v1::Hello& hello, bool admin,
                               OrderCallback answer) {
  const std::shared_ptr<MatchHost> hosted = registry_.find(hello.match());
  if (!admin && has_upload(message.settings())) admission_.check_may_create(hello);
  admission_.check_upload_size(message.ByteSizeLong());
  match::Order order = match::read_order(message, admin, hello.secret());
  if (has_upload(message.settings())) admission_.check_missions(order.changes);
  hosted->carry_out(std::move(order), std::move(answer));
}

v1::OrderDone OrderHandler::order_server(const v1::Order& order, const std::string& match) {
  v1::OrderDone done;
  switch (order.kind()) {
    case v1::Order::BAN:
      return ban(order, match);
    case v1::Order::UNBAN:
      return unban(order);
    case v1::Order::LIST:
      for (v1::Ban& each : admission_.bans().list(std::time(nullptr))) *done.add_bans() = std::move(each);
      done.set_text(text::counted(done.bans_size(), "ban"));
      return done;
    case v1::Order::DRAIN:
      registry_.drain(MatchHost::CloseMode::WindDown);
      done.set_text("draining");
      return done;
    default:
      throw wire::ProtocolError(v1::Error::INVALID,
                                "only a ban, its lifting or a list can be for the whole server");
  }
}

// A member's address is left to the admin, since a whole club may share it.
v1::OrderDone OrderHandler::ban(const v1::Order& order, const std::string& match) {
  const std::int64_t time = std::time(nullptr);
  v1::Member member;
  member.set_id(order.id());
  if (order.has_seat() || !order.name().empty()) {
    member = registry_.find(match)->member(order);
    if (member.id().empty()) {
      throw wire::ProtocolError(v1::Error::INVALID,
                                fmt::format("{} has no secret to be known by: ban its address, {}",
                                            text::quote(member.name()), member.address()));
    }
  }
  v1::Ban wanted;
  wanted.set_id(member.id());
  wanted.set_name(member.name());
  wanted.set_address(order.address());
  wanted.set_reason(order.reason());
  if (order.seconds() > 0) wanted.set_until(time + order.seconds());

  v1::OrderDone done;
  const v1::Ban& added = *done.add_bans() = admission_.bans().add(std::move(wanted), time);
  registry_.enforce_bans();
  std::string text =
      fmt::format("banned {} from the server {}", describe_target(added), describe_terms(added));
  if (added.address().empty() && !member.address().empty())
    text += fmt::format(". To keep it out under another id too, ban its address, {}", member.address());
  if (options_.ban_file.empty()) text += ". A restart lifts it: see sortied --ban-file";
  done.set_text(text);
  return done;
}

v1::OrderDone OrderHandler::unban(const v1::Order& order) {
  v1::Ban key;
  key.set_id(order.id());
  key.set_address(order.address());
  key.set_name(order.name());
  v1::OrderDone done;
  std::vector<std::string> targets;
  for (v1::Ban& lifted : admission_.bans().remove(key, std::time(nullptr))) {
    targets.push_back(describe_target(lifted));
    *done.add_bans() = std::move(lifted);
  }
  done.set_text(fmt::format("unbanned {}", fmt::join(targets, ", ")));
  return done;
}

}  // namespace sortie::host
