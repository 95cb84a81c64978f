// Turns the settings that a user typed into the message that asks a server for them.
#pragma once

#include "match/request.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::cli {

// Whether any of its missions is a file, which must then be uploaded.
bool needs_upload(const match::Request& request);

// Files are read here, so that a mistake in one is reported with its own name and line. Warnings go to
// standard error. Throws mission::LoadError.
v1::CreateMatch encode_request(const match::Request& request);

}  // namespace sortie::cli
