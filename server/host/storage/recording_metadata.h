// The two files that may lie beside a recording, and that only its owner can read. The seats' claims (.seats)
// let its players back in after a restart, and go when the round ends. The digest of a private match's
// password (.lock) stays as long as the recording does. Saving and loading throw disk::FileError.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "host/storage/private_file.h"
#include "match/services.h"

namespace sortie::host {

inline constexpr std::string_view kClaimsExtension = ".seats";
inline constexpr std::string_view kPasswordExtension = ".lock";

std::filesystem::path claims_path(std::filesystem::path recording);
void save_claims(disk::Disk& disk, const std::filesystem::path& recording, const match::Claims& claims);
// As many as a loss of power has left whole.
match::Claims load_claims(disk::Disk& disk, const std::filesystem::path& recording);

std::filesystem::path password_path(std::filesystem::path recording);
void save_password_digest(disk::Disk& disk, const std::filesystem::path& recording,
                          const std::string& password_digest, Durability durability = Durability::Kill);
// Empty if the match had no password.
std::string load_password_digest(disk::Disk& disk, const std::filesystem::path& recording);

}  // namespace sortie::host
