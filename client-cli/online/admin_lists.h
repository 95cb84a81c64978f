// Prints the lists of `sortie admin`, as a table or as one JSON object a line.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "sortie/v1/wire.pb.h"

namespace sortie::cli {

struct MatchMembers {
  std::string match;
  v1::OrderDone list;
};

void print_members(const std::vector<MatchMembers>& matches, bool json, std::ostream& out);
void print_bans(const v1::OrderDone& list, bool json, std::ostream& out);

}  // namespace sortie::cli
