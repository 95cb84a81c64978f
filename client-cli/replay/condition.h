// What every `replay` subcommand does alike: names its file, checks ticks, and tells of the file's condition.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "codec/json.h"
#include "command_line/command.h"
#include "recording/playback.h"

namespace sortie::cli {

command_line::Option recording_argument(std::filesystem::path& path, std::string name = "FILE");

command_line::Option json_flag(bool& json);

// Throws std::invalid_argument, with the range that there is, unless the recording has a world at that tick.
void require_tick(const recording::Playback& playback, std::string_view option, sim::Tick tick);

// Says on standard error if the recording is flawed, which is a finding, or unfinished, which is not.
command_line::ExitCode report_condition(const recording::Playback& playback);

// The same, as the keys "finished" and "flaw". A whole file adds neither.
void add_condition(const recording::Playback& playback, codec::Json& json);

// Prints the object on a line, with the file's condition added.
void print_json(const recording::Playback& playback, codec::Json json);

// "1:02:03.4" of game time.
std::string clock_text(sim::Tick ticks);

}  // namespace sortie::cli
