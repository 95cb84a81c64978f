// Finds the enum names that protobuf's JSON parser drops in silence when it is told to ignore unknown fields.
#pragma once

#include <string>
#include <string_view>

#include <google/protobuf/descriptor.h>

namespace sortie::host {

// One printable line about the first few, or nothing if there are none.
std::string describe_unknown_enum_names(std::string_view json, const google::protobuf::Descriptor& type);

}  // namespace sortie::host
