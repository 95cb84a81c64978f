// Where a server's tokens come from.
#pragma once

#include <filesystem>
#include <string>

namespace sortie::host {

// The token that is given, or else the one in the file; empty with neither. A file that is not there is made,
// with a random token that only its owner can read. Throws std::exception, whose message never has the token
// in it.
std::string choose_token(const std::string& option, const std::string& given,
                         const std::filesystem::path& file);

}  // namespace sortie::host
