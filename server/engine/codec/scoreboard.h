// How a match stands: as protobuf, as a table for people and as the last line of JSON output.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "sim/world/world.h"

namespace sortie::v1 {
class PlayerScore;
class Scoreboard;
}  // namespace sortie::v1

namespace sortie::codec {

// The seats alone; recording/result.h adds who flew them.
// `names` and `late_ticks` are by seat, and may be short. Replaces all that `out` held.
void encode_scoreboard(const sim::World& world, std::span<const std::string> names,
                       std::span<const std::uint32_t> late_ticks, v1::Scoreboard& out);

// These two take a message from anywhere, and give text that is safe to print.

// {"ticks":3000,"hash":"00c0ffee00c0ffee","scores":[150,-50],"ending":...,"winners":...,"seats":...}, and
// "players", "teams" and "summary" if it has them, with no line end. The members of `more`, a JSON object,
// are added after those.
std::string result_line(const v1::Scoreboard& board, const std::string& more = "{}");

// Several lines, each with its end: the seats by score, who downed whom, the players if a seat changed hands,
// the teams, and the outcome.
std::string scoreboard_text(const v1::Scoreboard& board);

// One of the "players" of result_line.
nlohmann::ordered_json player_json(const v1::PlayerScore& player);

// Sixteen hexadecimal digits.
std::string hash_text(std::uint64_t hash);

}  // namespace sortie::codec
