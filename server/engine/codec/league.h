// A league table: the players of many matches added up, and written as text, JSON or CSV.
#pragma once

#include <string>

#include "codec/json.h"

namespace sortie::v1 {
class League;
class Scoreboard;
}  // namespace sortie::v1

namespace sortie::codec {

// Counts one more match, later than those before it. Players are told apart by id, or without one by name.
void add_match(v1::League& league, const v1::Scoreboard& board);

// These take a message from anywhere. The text is safe to print, and has its line ends.
std::string league_text(const v1::League& league);
// {"matches":3,"players":[{"name","id","bot","matches","wins","score","kills","deaths"}]}
Json league_json(const v1::League& league);
// RFC 4180. A name that a spreadsheet might take for a formula or a number gets an apostrophe before it.
std::string league_csv(const v1::League& league);

}  // namespace sortie::codec
