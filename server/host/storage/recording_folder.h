// The server's folder of recordings: naming, finding and removing its files.
#pragma once

#include <filesystem>
#include <vector>

#include "recording/recording.h"

namespace sortie::host {

// Makes the folder if need be. Throws std::runtime_error unless it can be written in.
void prepare_folder(const std::filesystem::path& folder);

// Only letters, digits, "-" and "_" of the match's name go into it, and its id makes it unique.
std::filesystem::path new_recording_path(const std::filesystem::path& folder, const recording::Label& label);

// In order of name.
std::vector<std::filesystem::path> recordings_in(const std::filesystem::path& folder);
// With the files beside it. False if it could not be removed.
bool remove_recording(const std::filesystem::path& recording);

// The recordings that a server left unfinished, newest first.
std::vector<std::filesystem::path> find_unfinished(const std::filesystem::path& folder);

// Moves a recording or a saved match that cannot be resumed out of the way, and returns where it is now.
std::filesystem::path set_aside(const std::filesystem::path& folder, const std::filesystem::path& recording);

}  // namespace sortie::host
