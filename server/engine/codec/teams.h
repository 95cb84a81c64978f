// How teams and goals are put to people, alike in every client.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "sim/mission/stage.h"

namespace sortie::v1 {
class Roster;
}

namespace sortie::codec {

struct TeamStyle {
  std::string name;
  std::uint32_t colour = 0;  // 0xRRGGBB.
  std::string_view emblem;   // One character, which tells it from the others without colour.
};

// False under free-for-all, where each seat is a team and goes by its pilot's name.
bool has_teams(const sim::Stage& stage);

// A team's number is its side's, from 1. After eight the styles repeat, as "Blue 2".
TeamStyle team_style(int team);

// Its place among the names of a match's teams, in any letter case. Throws std::invalid_argument.
std::size_t find_team(std::span<const std::string> names, std::string_view name);

// Those that have seats; none under free-for-all.
void add_teams(const sim::Stage& stage, v1::Roster& out);

// "First to 1,000 points, or most points after 10:00; 3 lives each".
std::string goal_text(const sim::Stage& stage);

// "4,475".
std::string points_text(std::int64_t points);

}  // namespace sortie::codec
