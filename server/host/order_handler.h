// Carries out a visitor's order: an admin's, to a match or the whole server, or a host's to its own match.
#pragma once

#include "host/match_registry.h"

namespace sortie::host {

// It waits for matches and for the disk, so never call it on a thread that plays ticks.
class OrderHandler {
 public:
  OrderHandler(MatchRegistry& registry, const ServerOptions& options, Admission& admission)
      : registry_(registry), options_(options), admission_(admission) {}

  // `hello` names the match, and has the sender's secret. Throws wire::ProtocolError.
  v1::OrderDone handle(const v1::Order& order, const v1::Hello& hello, bool admin);

 private:
  v1::OrderDone order_match(const v1::Order& message, const v1::Hello& hello, bool admin);
  v1::OrderDone order_server(const v1::Order& order, const std::string& match);
  v1::OrderDone ban(const v1::Order& order, const std::string& match);
  v1::OrderDone unban(const v1::Order& order);

  MatchRegistry& registry_;
  const ServerOptions& options_;
  Admission& admission_;
};

}  // namespace sortie::host
