// The words that a parser knows, taken from its schema or its source so that they cannot go stale.
#pragma once

#include <string>
#include <vector>

namespace sortie::libfuzzer {

// Each word once, in its source's order, so that those which belong together are neighbours.
using Dictionary = std::vector<std::string>;

Dictionary mission_dictionary();
Dictionary scene_dictionary();
Dictionary sop_dictionary();
// What the protocol's strings may hold.
Dictionary protobuf_dictionary();
// The same, and the names of its fields and enumerators.
Dictionary protobuf_json_dictionary();

}  // namespace sortie::libfuzzer
