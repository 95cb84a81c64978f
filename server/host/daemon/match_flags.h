// The options that describe a match, which sortied and `sortie match create` share.
#pragma once

#include <string_view>
#include <vector>

#include "command_line/option.h"
#include "match/request.h"

namespace sortie::host {

// A command's `own` options, and then those that fill in the request.
std::vector<command_line::Option> match_flags(match::Request& request, std::vector<command_line::Option> own);

// The same options as one string: "depot ticks=600 mode=teams". A word with no = is a mission, and one with
// spaces goes in double quotes. Opens no file. Throws std::invalid_argument.
match::Request parse_settings(std::string_view words);

// Reads the missions that its rounds name. Throws mission::LoadError.
match::Request with_playlist_loaded(match::Request request);

}  // namespace sortie::host
