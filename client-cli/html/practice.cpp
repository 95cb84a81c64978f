#include "client-cli/html/practice.h"

#include <fmt/format.h>

#include "page/page.h"
#include "recording/writer.h"

namespace sortie::web {

// It carries a recording that has yet to play a tick, which client-web/wasm/entries/practice.cpp reads.
std::string export_practice(const PracticePage& page) {
  const std::string skill(sim::name_of(page.skill));
  recording::Lineup lineup{.names = {page.name}};
  for (int seat = 1; seat < page.stage->seats(); ++seat)
    lineup.names.push_back(fmt::format("{} {}", skill, seat));
  recording::Label label{.match = "practice", .tick_rate = page.tick_rate, .properties = {{"skill", skill}}};
  if (page.reseed) label.properties["reseed"] = "true";
  const auto sink = std::make_shared<recording::ByteSink>();
  recording::record(sink, sim::make_world(page.stage), {}, {}, std::move(lineup), std::move(label));
  return standalone_page(gzip(sink->bytes()), "live/practice.js");
}

}  // namespace sortie::web
