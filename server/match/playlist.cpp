#include "match/playlist.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "match/hello.h"
#include "match/request.h"
#include "text/text.h"

namespace sortie::match {

Settings Playlist::settings_of(std::uint32_t round, std::uint64_t seed) const {
  const std::vector<Request>& entries = base_.request.playlist;
  Settings settings = entries.empty() ? base_ : change_settings(base_, entries[round % entries.size()]);
  if (!settings.request.choices.seed && settings.stage->setup.seed != seed)
    settings.stage = sim::with_seed(*settings.stage, seed);
  return settings;
}

Playlist Playlist::changed(std::uint32_t round, const Request& changes) const {
  std::vector<Request> entries = changes.playlist.empty() ? base_.request.playlist : changes.playlist;
  Request to_base = changes;
  if (!changes.playlist.empty()) {
    std::ranges::rotate(entries, entries.end() - static_cast<std::ptrdiff_t>(round % entries.size()));
  } else if (!entries.empty()) {
    to_base = {.seats = changes.seats, .bots = changes.bots, .fill = changes.fill, .skill = changes.skill};
    to_base.uploaded = changes.uploaded;
    Request& entry = entries[round % entries.size()];
    entry = overlay(entry, changes);
    entry.seats.reset();
  }
  Settings base = change_settings(base_, to_base);
  base.request.playlist = std::move(entries);
  check_playlist(base);
  return Playlist(std::move(base));
}

std::vector<std::string> Playlist::describe() const {
  std::vector<std::string> lines;
  for (const Request& entry : base_.request.playlist) {
    const mission::SetupOptions& choices = entry.choices;
    const sim::Mission& mission = entry.mission ? *entry.mission : base_.stage->mission();
    std::vector<std::string> parts{sanitize(mission.name, wire::kMaxMatchNameBytes)};
    if (choices.ruleset) parts.emplace_back(sim::name_of(*choices.ruleset));
    if (choices.mode) parts.emplace_back(sim::name_of(*choices.mode));
    if (choices.goal) parts.emplace_back(sim::name_of(*choices.goal));
    if (choices.lives > 0) parts.push_back(text::counted(*choices.lives, "plane") + " each");
    if (choices.score_limit > 0) parts.push_back(fmt::format("first to {}", *choices.score_limit));
    if (choices.ticks > 0) parts.push_back(text::counted(*choices.ticks, "tick"));
    lines.push_back(fmt::format("{}", fmt::join(parts, ", ")));
  }
  return lines;
}

}  // namespace sortie::match
