// What a match's host or an admin can have done to it.
#pragma once

#include <string>

#include "match/settings.h"
#include "wire/framing.h"

namespace sortie::match {

struct Member;
struct Session;

struct Order {
  v1::Order message;
  Request changes;  // For CONFIGURE, with its missions loaded.
  bool admin = false;
  std::string secret;  // Of a visitor that is no admin.
};

// Loading an uploaded mission may be slow, so call it where no tick waits. Throws wire::ProtocolError.
Order read_order(v1::Order message, bool admin, std::string secret);

// These throw wire::ProtocolError.

// For one who is known to be an admin or the host.
v1::OrderDone execute(Session& session, const Order& order, wire::Time now);
// The member that an order is about, who need not be present.
Member& named_member(Session& session, const v1::Order& order);

}  // namespace sortie::match
