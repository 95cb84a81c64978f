// A match's settings and people, as its clients and the list of matches show them.
#pragma once

#include "match/session.h"

namespace sortie::match {

v1::Roster make_roster(const Session& session, wire::Time now);

// Without its address.
v1::Member describe_member(const Member& member);

}  // namespace sortie::match
