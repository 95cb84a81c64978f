// The two files that may lie beside a recording, and that only its owner can read. The seats' claims (.seats)
// let its players back in after a restart, and go when the match ends. The digest of a private match's
// password (.lock) stays as long as the recording does. Saving and loading throw disk::FileError.
#pragma once

#include <filesystem>
#include <string>

#include "match/services.h"

namespace sortie::host {

std::filesystem::path claims_path(std::filesystem::path recording);
void save_claims(const std::filesystem::path& recording, const match::Claims& claims);
match::Claims load_claims(const std::filesystem::path& recording);
// After this the match is never resumed.
void remove_claims(const std::filesystem::path& recording);

std::filesystem::path password_path(std::filesystem::path recording);
void save_password_digest(const std::filesystem::path& recording, const std::string& password_digest);
// Empty if the match had no password.
std::string load_password_digest(const std::filesystem::path& recording);

}  // namespace sortie::host
