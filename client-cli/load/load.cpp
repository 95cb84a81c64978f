#include "client-cli/load/load.h"

#include <iostream>
#include <memory>

#include <fmt/format.h>

#include "client-cli/load/load_generator.h"
#include "client-cli/online/connect_options.h"
#include "codec/json.h"
#include "host/transport/descriptors.h"
#include "sim/core/ids.h"

namespace sortie::cli {
namespace {

struct LoadSettings {
  ConnectOptions remote;
  LoadPlan plan;
  int seconds = 10;
  bool json = false;
};

double milliseconds(wire::Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

command_line::ExitCode run_load(const LoadSettings& settings) {
  LoadPlan plan = settings.plan;
  plan.server = settings.remote.address();
  plan.length = std::chrono::seconds(settings.seconds);
  plan.on_steady = [&] { std::cerr << fmt::format("Measuring for {} s.\n", settings.seconds); };
  net::raise_descriptor_limit();
  const LoadReport report = apply_load(plan);
  if (settings.json) {
    std::cout << codec::to_line({{"matches", plan.matches},
                                 {"seats", plan.seats},
                                 {"players", plan.players()},
                                 {"seconds", settings.seconds},
                                 {"ticks", report.ticks},
                                 {"bytes", report.bytes},
                                 {"median_late_ms", milliseconds(report.median_lateness)},
                                 {"p99_late_ms", milliseconds(report.p99_lateness)},
                                 {"worst_late_ms", milliseconds(report.worst_lateness)}})
              << '\n';
  } else {
    std::cout << fmt::format(
        "{} players got {} ticks in {} bytes. Half came within {:.1f} ms of their time, 99% within {:.1f} "
        "ms, and "
        "all within {:.1f} ms.\n",
        plan.players(), report.ticks, report.bytes, milliseconds(report.median_lateness),
        milliseconds(report.p99_lateness), milliseconds(report.worst_lateness));
  }
  return command_line::ExitCode::Fine;
}

}  // namespace

command_line::Command load_command() {
  using namespace command_line;
  auto settings = std::make_shared<LoadSettings>();
  return {
      .name = "load",
      .summary = "Fill a server of your own with realtime matches, and measure how late its ticks come",
      .details =
          "The players press keys at random and simulate nothing. Without --fly-now, the server's matches\n"
          "must have as many seats as --seats says.",
      .examples = {"sortie load --server 127.0.0.1:1984 --matches 1000 --seats 4 --seconds 30"},
      .options = {settings->remote.server_option(),
                  option("--matches", settings->plan.matches, "How many at once").range(1, 100'000),
                  option("--seats", settings->plan.seats, "Seats in each").range(1, sim::kMaxSeats),
                  flag("--fly-now", settings->plan.fly_now,
                       "Make each as the page's Fly now does: one WebSocket player, and bots"),
                  option("--seconds", settings->seconds, "How long to measure").range(1, 3600),
                  flag("--json", settings->json, "Print the result as one line of JSON")},
      .run = [settings] { return run_load(*settings); }};
}

}  // namespace sortie::cli
