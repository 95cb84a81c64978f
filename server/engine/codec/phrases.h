// The pieces of English that events and scoreboards share.
#pragma once

#include <string>
#include <vector>

namespace sortie::codec {

// "Ann", "Ann and Bob", "Ann, Bob and Cy".
std::string joined_with_and(const std::vector<std::string>& items);

// "Ann wins on points at the time limit". `ending` is a sim::Ending's number.
std::string outcome_phrase(int ending, const std::vector<std::string>& winners);

}  // namespace sortie::codec
