// The --from and --to of the subcommands that save part of a recording.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "command_line/option.h"
#include "recording/playback.h"

namespace sortie::cli {

struct TickRange {
  std::optional<sim::Tick> from;
  std::optional<sim::Tick> to;

  command_line::Option from_option();
  command_line::Option to_option();

  // Seeks to its start and returns its end. Throws std::invalid_argument unless the recording has both.
  sim::Tick enter(recording::Playback& playback) const;
};

// "clip.sortie: ticks 600 to 900 (0:00:30.0)", with its line end.
std::string saved_text(const std::filesystem::path& path, sim::Tick from, sim::Tick to);

}  // namespace sortie::cli
