#include "client-cli/replay/tick_range.h"

#include <fmt/format.h>

#include "client-cli/replay/condition.h"

namespace sortie::cli {

command_line::Option TickRange::from_option() {
  return command_line::option("--from", from, "Start after so many ticks (default: the start)");
}

command_line::Option TickRange::to_option() {
  return command_line::option("--to", to, "End after so many ticks (default: the end)");
}

sim::Tick TickRange::enter(recording::Playback& playback) const {
  const sim::Tick start = from.value_or(playback.first_tick());
  playback.seek(start);  // First, since a flaw on the way brings the end nearer.
  const sim::Tick end = to.value_or(playback.last_tick());
  require_tick(playback, "--from", start);
  require_tick(playback, "--to", end);
  if (start > end) throw std::invalid_argument(fmt::format("--from {} is after --to {}", start, end));
  return end;
}

std::string saved_text(const std::filesystem::path& path, sim::Tick from, sim::Tick to) {
  return disk::about_file(path, fmt::format("ticks {} to {} ({})\n", from, to, clock_text(to - from)));
}

}  // namespace sortie::cli
