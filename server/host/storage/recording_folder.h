// The server's folder of recordings: making it, and naming, removing and setting aside its files. All that
// takes a disk throws disk::FileError.
#pragma once

#include <filesystem>
#include <string_view>

#include "disk/disk.h"
#include "recording/recording.h"

namespace sortie::host {

inline constexpr std::string_view kSetAsideName = "set-aside";

// With those above it, if need be, and so that it outlasts a loss of power.
void make_folders(disk::Disk& disk, const std::filesystem::path& folder);

// Only letters, digits, "-" and "_" of the match's name go into it, and its id makes it unique. A round whose
// recording was lost goes on in a further part.
std::filesystem::path new_recording_path(const std::filesystem::path& folder, const recording::Label& label,
                                         int part = 1);

// With the files beside it.
void remove_recording(disk::Disk& disk, const std::filesystem::path& recording);

// Moves a saved match, or a recording with the files beside it, out of the way, and returns where it is now.
std::filesystem::path set_aside(disk::Disk& disk, const std::filesystem::path& folder,
                                const std::filesystem::path& bad);

// Finishes what a crash has left half done to this file of the folder: removes it if it is an empty recording
// or a draft, and sends it after its recording if that was set aside.
void tidy_up(disk::Disk& disk, const std::filesystem::path& path);

}  // namespace sortie::host
