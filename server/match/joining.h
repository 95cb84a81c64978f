// Lets a client into a match: finds out who it is, and gives it its old seat, a new one, or a place to wait
// or watch.
#pragma once

#include <memory>

#include "match/session.h"

namespace sortie::match {

// Throws wire::ProtocolError.
void admit(Session& session, const std::shared_ptr<wire::Link>& link, const v1::Hello& hello,
           const Address& address, wire::Time now);

}  // namespace sortie::match
