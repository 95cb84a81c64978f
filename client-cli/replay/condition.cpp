#include "client-cli/replay/condition.h"

#include <iostream>

#include <fmt/format.h>

#include "disk/error.h"
#include "recording/reader.h"

namespace sortie::cli {

command_line::Option recording_argument(std::filesystem::path& path, std::string name) {
  return command_line::option(std::move(name), path, "A .sortie file").required();
}

command_line::Option json_flag(bool& json) {
  return command_line::flag("--json", json, "Print one line of JSON");
}

void require_tick(const recording::Playback& playback, std::string_view option, sim::Tick tick) {
  if (tick >= playback.first_tick() && tick <= playback.last_tick()) return;
  throw std::invalid_argument(fmt::format("{} {} is not in the recording, which runs from tick {} to {}{}",
                                          option, tick, playback.first_tick(), playback.last_tick(),
                                          playback.flaw() ? "; it is " + playback.flaw()->message : ""));
}

command_line::ExitCode report_condition(const recording::Playback& playback) {
  const std::string& path = playback.reader().source().name;
  if (playback.flaw()) {
    std::cerr << disk::about_file(path, playback.flaw()->message) << '\n';
    return command_line::ExitCode::Found;
  }
  if (!playback.finished()) {
    const std::string cause = fmt::format("unfinished: it stops at tick {}, byte {}, with no result",
                                          playback.last_tick(), playback.reader().source().size);
    std::cerr << disk::about_file(path, cause) << '\n';
  }
  return command_line::ExitCode::Fine;
}

void add_condition(const recording::Playback& playback, codec::Json& json) {
  static constexpr auto kKinds = sim::words("cut", "damaged", "mismatch");
  if (!playback.finished()) json["finished"] = false;
  if (const auto& flaw = playback.flaw()) {
    json["flaw"] = {{"kind", kKinds[static_cast<std::size_t>(flaw->kind)]},
                    {"tick", flaw->tick},
                    {"offset", flaw->offset},
                    {"message", flaw->message}};
  }
}

void print_json(const recording::Playback& playback, codec::Json json) {
  add_condition(playback, json);
  std::cout << codec::to_line(json) << '\n';
}

std::string clock_text(sim::Tick ticks) {
  constexpr sim::Tick kSecond = 1000 / sim::kTickMilliseconds;
  const sim::Tick seconds = ticks / kSecond;
  return fmt::format("{}:{:02}:{:02}.{}", seconds / 3600, seconds / 60 % 60, seconds % 60, ticks % kSecond);
}

}  // namespace sortie::cli
