// The options that describe a match, which sortied and `sortie match create` share.
#pragma once

#include <vector>

#include "command_line/option.h"
#include "match/request.h"

namespace sortie::host {

// A command's `own` options, and then those that fill in the request.
std::vector<command_line::Option> match_flags(match::Request& request, std::vector<command_line::Option> own);

}  // namespace sortie::host
