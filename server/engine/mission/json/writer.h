// Turns the single values of sim's records into JSON.
#pragma once

#include <string>

#include "mission/syntax/json.h"
#include "sim/core/fields.h"
#include "sim/core/fixed.h"

namespace sortie::mission {

inline Json json_of(bool value) { return Json::boolean(value); }
inline Json json_of(int value) { return Json::integer(value); }
inline Json json_of(const std::string& value) { return Json::string(value); }
Json json_of(sim::Fixed value);

template <sim::Enumeration T>
Json json_of(T value) {
  return Json::string(sim::name_of(value));
}

}  // namespace sortie::mission
