// The two files that may lie beside a recording, and that only its owner can read. Its claims let its players
// back in after a restart, and go when the match ends. Its lock, if the match is private, stays as long as it
// does. Saving and loading throw disk::FileError.
#pragma once

#include <filesystem>
#include <string>

#include "match/seating.h"

namespace sortie::net {

std::filesystem::path claims_path(std::filesystem::path recording);
void save_claims(const std::filesystem::path& recording, const match::Claims& claims);
match::Claims load_claims(const std::filesystem::path& recording);
// After this the match is never resumed.
void remove_claims(const std::filesystem::path& recording);

std::filesystem::path lock_path(std::filesystem::path recording);
void save_lock(const std::filesystem::path& recording, const std::string& lock);
// Empty if the match had no password.
std::string load_lock(const std::filesystem::path& recording);

}  // namespace sortie::net
