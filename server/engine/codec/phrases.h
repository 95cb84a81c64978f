// The pieces of text that events and scoreboards share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sortie::codec {

// "Ann", "Ann and Bob", "Ann, Bob and Cy".
std::string joined_with_and(const std::vector<std::string>& items);

// "Ann wins on points at the time limit". `ending` is a sim::Ending's number.
std::string outcome_phrase(int ending, const std::vector<std::string>& winners);

// Rows of printable cells, in columns two spaces apart. `alignment` has a '<' or a '>' for each column.
using Table = std::vector<std::vector<std::string>>;
std::string table_text(const Table& table, std::string_view alignment);

}  // namespace sortie::codec
