// The JSON that our programs print: keys in the order given, on one line, in ASCII.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace sortie::codec {

using Json = nlohmann::ordered_json;

// Everything beyond ASCII is escaped, so that no text in it can act on a terminal.
inline std::string to_line(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace sortie::codec
