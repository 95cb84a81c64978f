// Messages as the page's objects, whose types generate/typescript.py writes. It is protobuf's JSON, except
// that the page is given every field, with -1 for an optional integer that is not set, and that bytes are a
// string of one character to a byte.
#pragma once

#include <string>
#include <string_view>

#include <google/protobuf/message.h>

#include "codec/json.h"

namespace sortie::web {

void append_json(std::string_view text, std::string& out);
void append_json(const google::protobuf::Message& message, std::string& out);

// Sets the fields that the object names. Throws if one is unknown, or its value does not suit it.
void read_json(const codec::Json& object, google::protobuf::Message& out);

}  // namespace sortie::web
