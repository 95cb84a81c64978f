// Carries out a visitor's order: an admin's, to a match or the whole server, or a host's to its own match.
#pragma once

#include "host/match_registry.h"

namespace sortie::host {

// An admin's order to the whole server may wait for a match or the disk. No other order waits.
class OrderHandler {
 public:
  OrderHandler(MatchRegistry& registry, const ServerOptions& options, Admission& admission)
      : registry_(registry), options_(options), admission_(admission) {}

  // `hello` names the match, and has the sender's secret. Either throws wire::ProtocolError or answers.
  void handle(const v1::Order& order, const v1::Hello& hello, bool admin, OrderCallback answer);

 private:
  void order_match(const v1::Order& message, const v1::Hello& hello, bool admin, OrderCallback answer);
  v1::OrderDone order_server(const v1::Order& order, const std::string& match);
  v1::OrderDone ban(const v1::Order& order, const std::string& match);
  v1::OrderDone unban(const v1::Order& order);

  MatchRegistry& registry_;
  const ServerOptions& options_;
  Admission& admission_;
};

}  // namespace sortie::host
