// `sortie replay why`: everything behind one event.
#include <algorithm>
#include <iostream>
#include <utility>

#include <fmt/format.h>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "codec/event.h"
#include "recording/analysis/causal_chain.h"
#include "recording/file.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

constexpr std::size_t kIdWidth = 9;

struct WhySettings {
  std::filesystem::path file;
  std::string event;
  bool json = false;
};

std::string_view rule_behind(const v1::Event& score) {
  static constexpr auto kRules =
      sim::words("", "points are shared equally among the enemies to blame",
                 "those to blame for an ally, an animal, or their own or a neutral thing share the penalty",
                 "a pilot pays for a plane lost with no other seat to blame",
                 "under points_to_opponent, a side's loss is its opponents' gain, whoever is to blame",
                 "under points_to_opponent, side 1 pays for whatever is neutral",
                 "a trigger's points are shared equally among those for whom it fired");
  static_assert(kRules.size() == sim::kCountOf<sim::Credit>);
  return kRules.at(score.credit());
}

std::string id_text(const v1::Event& event) {
  return codec::to_string({event.tick(), static_cast<int>(event.index())});
}

const std::string& sentence_of(const recording::CausalChain& trace, const v1::Event& event) {
  return trace.sentences.at({event.tick(), static_cast<int>(event.index())});
}

void print_chain(const recording::CausalChain& trace) {
  std::cout << "\nHow it came about:\n";
  for (const sim::EventId id : trace.before_start)
    std::cout << fmt::format("  {:>9}  (before this recording starts)\n", codec::to_string(id));
  // A chain reaction has a hundred thousand lines, so each is made in place, and the sentences are walked in
  // step.
  auto sentence = trace.sentences.begin();
  std::string line;
  for (const v1::Event& event : trace.chain) {
    const sim::EventId id{event.tick(), static_cast<int>(event.index())};
    while (sentence->first != id) ++sentence;
    const std::string number = codec::to_string(id);
    line.assign(2 + kIdWidth - std::min(kIdWidth, number.size()), ' ');
    line.append(number).append("  ").append(sentence->second);
    const char* separator = "  <- ";
    for (const v1::EventId& cause : event.causes())
      line.append(std::exchange(separator, ", ")).append(codec::to_string({cause.tick(), cause.index()}));
    std::cout << (line += '\n');
  }
}

void print_causes(const recording::CausalChain& trace) {
  const v1::Event& event = trace.chain.back();
  std::cout << fmt::format("{}, at {}: {}\n", id_text(event), clock_text(event.tick()),
                           sentence_of(trace, event));
  print_chain(trace);

  std::cout << (trace.credits.empty() ? "\nNo points were given for it on its tick.\n" : "\nCredit:\n");
  for (const v1::Event& score : trace.credits) {
    std::cout << fmt::format("  {:>9}  {}: {}\n", id_text(score), sentence_of(trace, score),
                             rule_behind(score));
  }

  if (trace.participants.empty()) return;
  std::cout << fmt::format("\nSeats that had a part, and their inputs from tick {} to {}:\n", trace.lag_from,
                           event.tick());
  for (const auto& [seat, part] : trace.participants) {
    std::cout << fmt::format(
        "  {}{}: {}{}\n", codec::seat_name(seat, trace.names), part.blamed ? " (to blame)" : "",
        part.late_ticks == 0 ? "never late" : fmt::format("LAGGING, late on {} ticks", part.late_ticks),
        part.autopilot_ticks == 0 ? "" : fmt::format(", on autopilot for {}", part.autopilot_ticks));
  }
}

codec::Json causes_json(const recording::CausalChain& trace) {
  const auto event_json = [](const v1::Event& event) { return codec::Json::parse(codec::json_line(event)); };
  codec::Json json{{"event", event_json(trace.chain.back())}};
  for (const char* list : {"causes", "before_start", "credits", "seats"}) json[list] = codec::Json::array();
  for (std::size_t index = 0; index + 1 < trace.chain.size(); ++index)
    json["causes"].push_back(event_json(trace.chain[index]));
  for (const sim::EventId id : trace.before_start) json["before_start"].push_back(codec::to_string(id));
  for (const v1::Event& score : trace.credits)
    json["credits"].emplace_back(event_json(score))["rule"] = rule_behind(score);
  for (const auto& [seat, part] : trace.participants) {
    json["seats"].push_back({{"seat", seat},
                             {"name", trace.names[seat]},
                             {"blamed", part.blamed},
                             {"late_ticks", part.late_ticks},
                             {"autopilot_ticks", part.autopilot_ticks}});
  }
  json["lag_from"] = trace.lag_from;
  return json;
}

command_line::ExitCode explain_event(const WhySettings& settings) {
  const auto id = codec::parse_event_id(settings.event);
  if (!id) {
    throw std::invalid_argument(
        fmt::format("EVENT must be an id such as 412:3, from `sortie replay events`, not {}",
                    text::quote(settings.event)));
  }
  recording::Playback playback = recording::open_playback(settings.file);
  const recording::CausalChain trace = recording::trace_causes(playback, *id);
  if (settings.json)
    print_json(playback, causes_json(trace));
  else
    print_causes(trace);
  return report_condition(playback);
}

}  // namespace

command_line::Command replay_why_command() {
  auto settings = std::make_shared<WhySettings>();
  return {.name = "why",
          .summary = "Show everything behind an event: its causes, the credit, and who was lagging",
          .examples = {"sortie replay events match.sortie --type kill --text",
                       "sortie replay why match.sortie 412:3"},
          .options = {recording_argument(settings->file),
                      command_line::option("EVENT", settings->event, "Its id, TICK:INDEX").required(),
                      json_flag(settings->json)},
          .run = [settings] { return explain_event(*settings); }};
}

}  // namespace sortie::cli
