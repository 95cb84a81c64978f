// `sortie replay events`: a recording's events, filtered.
#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/replay.h"
#include "codec/event.h"
#include "mission/named.h"
#include "recording/file.h"

namespace sortie::cli {
namespace {

constexpr auto kEventWords = names(sim::EventType{});

struct EventsSettings {
  std::filesystem::path file;
  std::vector<std::string> types;
  std::vector<int> seats;
  std::vector<std::string> things;
  std::optional<sim::Tick> from;
  std::optional<sim::Tick> to;
  bool chat = false;
  bool text = false;
  bool json = false;
};

// An event must pass each test that is given, and passes one by matching any of its values.
class EventFilter {
 public:
  EventFilter(const EventsSettings& settings, const sim::Stage& stage) {
    for (const std::string& word : settings.types)
      types_.push_back(static_cast<sim::EventType>(mission::find_word(kEventWords, word).value()));
    for (const int seat : settings.seats) {
      if (seat >= stage.seats()) {
        throw std::invalid_argument(
            fmt::format("--seat {}: the match has seats 0 to {}", seat, stage.seats() - 1));
      }
      seats_ |= sim::SeatSet::of(seat);
    }
    const std::vector<std::string_view> kinds = mission::names_in(stage.kinds);
    for (const std::string& word : settings.things)
      if (sim::ThingId id; command_line::detail::read(word, id.value) && id)
        ids_.push_back(id);
      else if (const auto kind = mission::find_word(kinds, word))
        kinds_.push_back(static_cast<int>(*kind));
      else
        throw std::invalid_argument("--thing: " + mission::unknown_word("kind", word, kinds));
  }

  [[nodiscard]] bool passes(const sim::Event& event) const {
    const auto has = [](const auto& values, auto value) {
      return std::ranges::find(values, value) != values.end();
    };
    const sim::SeatSet involved =
        sim::SeatSet::of(event.seat) | sim::SeatSet::of(event.other_seat) | event.blame;
    const bool any_thing = ids_.empty() && kinds_.empty();
    return (types_.empty() || has(types_, event.type)) && (seats_.empty() || !(seats_ & involved).empty()) &&
           (any_thing || has(ids_, event.thing) || has(ids_, event.other) || has(kinds_, event.kind) ||
            has(kinds_, event.other_kind));
  }

 private:
  std::vector<sim::EventType> types_;
  sim::SeatSet seats_;
  std::vector<sim::ThingId> ids_;
  std::vector<int> kinds_;
};

std::string chat_line(const recording::Chat& chat, bool as_text) {
  if (as_text) {
    return fmt::format("{:>6}     {}<{}> {}", chat.tick, chat.seat == sim::kNone ? "(watching) " : "",
                       text::printable(chat.name), text::printable(chat.text));
  }
  codec::Json json{{"tick", chat.tick}, {"type", "chat"}, {"name", chat.name}, {"text", chat.text}};
  if (chat.seat != sim::kNone) json["seat"] = chat.seat;
  return codec::to_line(json);
}

command_line::ExitCode print_recorded_events(const EventsSettings& settings) {
  if (settings.text && settings.json) throw std::invalid_argument("give --text or --json, not both");
  if (settings.to && settings.from > settings.to)
    throw std::invalid_argument(fmt::format("--from {} is after --to {}", *settings.from, *settings.to));
  recording::Playback playback = recording::open_playback(settings.file);
  const auto stage = playback.world().stage;
  const EventFilter filter(settings, *stage);
  playback.seek(settings.from.value_or(0));
  if (settings.text) playback.ledger();  // So that an older recording has its names right.
  while (std::cout && (!settings.to || playback.world().tick <= *settings.to)) {
    const bool played = playback.step();
    for (const recording::Chat& chat : playback.chat())
      if (settings.chat && chat.tick >= settings.from) std::cout << chat_line(chat, settings.text) << '\n';
    if (!played) break;
    const sim::Events& events = playback.events();
    for (int index = 0; index < events.size(); ++index) {
      if (!filter.passes(events[index])) continue;
      std::cout << (settings.text ? codec::text_line(*stage, events, index, playback.names())
                                  : codec::json_line(*stage, events, index))
                << '\n';
    }
  }
  return report_condition(playback);
}

}  // namespace

command_line::Command replay_events_command() {
  using command_line::flag;
  using command_line::option;
  auto settings = std::make_shared<EventsSettings>();
  return {.name = "events",
          .summary = "Print a recording's events, one JSON object a line",
          .examples = {"sortie replay events match.sortie --type kill,score --text",
                       "sortie replay events match.sortie --seat 1 --thing bomb --from 600 --to 900"},
          .options = {recording_argument(settings->file),
                      option("--type", settings->types, "Only events of these types")
                          .choices({kEventWords.begin(), kEventWords.end()})
                          .comma_separated(),
                      option("--seat", settings->seats, "Only those that involve or blame these seats")
                          .range(0, sim::kMaxSeats - 1)
                          .comma_separated(),
                      option("--thing", settings->things, "Only those about these things, by id or by kind")
                          .value_name("ID|KIND")
                          .comma_separated(),
                      option("--from", settings->from, "The first tick to print"),
                      option("--to", settings->to, "The last tick to print"),
                      flag("--chat", settings->chat, "Also print what was said"),
                      flag("--text", settings->text, "Print sentences"),
                      flag("--json", settings->json, "Print JSON, which is the default")},
          .run = [settings] { return print_recorded_events(*settings); }};
}

}  // namespace sortie::cli
