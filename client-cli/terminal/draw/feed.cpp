#include "client-cli/terminal/draw/feed.h"

#include <algorithm>

#include "codec/event.h"
#include "text/text.h"

namespace sortie::terminal {
namespace {

constexpr double kEventSeconds = 5;
constexpr double kMessageSeconds = 12;
constexpr std::size_t kMaxEntries = 16;

}  // namespace

bool is_plane_kill(const sim::Stage& stage, const sim::Event& event) {
  return event.type == sim::EventType::Kill && stage.kinds[event.kind].category == sim::Category::Plane;
}

void Feed::observe(const sim::World& world, const sim::Events& events, const std::vector<std::string>& names,
                   int followed) {
  const sim::Stage& stage = *world.stage;
  for (int index = 0; index < events.size(); ++index) {
    const sim::Event& event = events[index];
    if (codec::is_news(stage, events, index)) {
      const Colour others = event.blame.contains(followed) ? colour::kGood : colour::kText;
      add({{codec::sentence(stage, events, index, names),
            {event.seat == followed ? colour::kWarning : others}},
           kEventSeconds});
    }
  }
}

void Feed::add_chat(const std::string& name, const std::string& text, Colour colour) {
  add({{text::printable(name + ": " + text), {.foreground = colour, .bold = true}}, kMessageSeconds, true});
}

void Feed::add_notice(const std::string& text) {
  add({{text::printable(text), {colour::kGold}}, kMessageSeconds, true});
}

void Feed::add(Entry entry) {
  entries_.push_back(std::move(entry));
  if (entries_.size() > kMaxEntries) {
    const auto oldest_event = std::ranges::find(entries_, false, &Entry::is_message);
    entries_.erase(oldest_event != entries_.end() ? oldest_event : entries_.begin());
  }
}

void Feed::advance(double seconds) {
  for (Entry& entry : entries_) entry.seconds_left -= seconds;
  std::erase_if(entries_, [](const Entry& entry) { return entry.seconds_left <= 0; });
}

void Feed::draw(Screen& screen, const Area& area) const {
  std::vector<Entry> lines;
  for (const Entry& entry : entries_)
    for (const std::string& piece : wrapped(entry.span.text, area.columns - 2))
      lines.push_back({{" " + piece + " ", entry.span.style}, entry.seconds_left, entry.is_message});
  // The feed covers the ground, so events get only half of the rows.
  const auto most_events = static_cast<std::ptrdiff_t>(area.rows / 2);
  while (std::ssize(lines) > area.rows ||
         std::ranges::count(lines, false, &Entry::is_message) > most_events) {
    const auto oldest_event = std::ranges::find(lines, false, &Entry::is_message);
    lines.erase(oldest_event != lines.end() ? oldest_event : lines.begin());
  }
  int row = area.end_row() - static_cast<int>(lines.size());
  for (Entry& line : lines) {
    line.span.style.background = colour::kBar;
    screen.write(area.column, row++, line.span.text, line.span.style);
  }
}

}  // namespace sortie::terminal
