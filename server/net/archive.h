// The server's folder of recordings. Beside each one that is being written is a file that only the owner can
// read, with what is needed to let its players back in after a restart.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "match/seating.h"
#include "replay/recording.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::net {

// Makes the folder if need be. Throws std::runtime_error unless it can be written in.
void prepare_folder(const std::filesystem::path& folder);

// Only letters, digits, "-" and "_" of the match's name go into it, and its id makes it unique.
std::filesystem::path new_recording_path(const std::filesystem::path& folder, const replay::Label& label);

// These two throw replay::FileError.
void save_claims(const std::filesystem::path& recording, const match::Claims& claims);
match::Claims load_claims(const std::filesystem::path& recording);
// After this the match is never resumed.
void remove_claims(const std::filesystem::path& recording);

// A private match's lock is kept beside its recording for as long as that is. These two throw
// replay::FileError.
void save_lock(const std::filesystem::path& recording, const std::string& lock);
// Empty if the match had no password.
std::string load_lock(const std::filesystem::path& recording);

// In order of name.
std::vector<std::filesystem::path> recordings_in(const std::filesystem::path& folder);
// With its lock. False if it could not be removed.
bool remove_recording(const std::filesystem::path& recording);

// The recordings that a server left unfinished, newest first.
std::vector<std::filesystem::path> find_unfinished(const std::filesystem::path& folder);

// Moves a recording that cannot be resumed out of the way, and returns where it is now.
std::filesystem::path set_aside(const std::filesystem::path& recording);

void list_recordings(const std::filesystem::path& folder, bool with_private, v1::RecordingList& out);

// Finds a finished recording by comparing the name with those in the folder; it is never made into a path.
// Throws wire::ProtocolError.
std::filesystem::path find_recording(const std::filesystem::path& folder, const std::string& name);

// These two throw wire::ProtocolError.
void read_part(const std::filesystem::path& recording, std::uint64_t offset, v1::RecordingPart& out);
void read_film(const std::filesystem::path& recording, sim::Tick from, v1::Film& out);

}  // namespace sortie::net
