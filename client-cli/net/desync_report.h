// The file that a client leaves behind when its replica diverged from the server.
#pragma once

#include <filesystem>

#include "client/client.h"

namespace sortie::client {

// Writes `report` to a new file in `folder`, and returns a line for the user that says what differed and
// where the report is, or why it could not be saved.
std::string save_desync_report(const Desync& desync, const std::string& report,
                               const std::filesystem::path& folder);

}  // namespace sortie::client
