// The solo game, for src/live/solo_screen.js.
#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "entries/entry.h"
#include "entries/local_game.h"
#include "mission/parse.h"
#include "solo/session.h"

namespace sortie::web {
namespace {

solo::Session* solo_session = nullptr;  // The local game owns it.

sim::Mission standard_solo_mission() { return mission::load_builtin(solo::kStandardMission).mission; }

// A user cannot mend the browser's copy, so one that has been spoilt is started again.
solo::HighScores stored_high_scores(const std::string& text) try {
  return solo::HighScores(text);
} catch (const std::invalid_argument&) {
  return {};
}

}  // namespace

SORTIE_ENTRY(start_solo) {
  const std::string file = call.args.at("file");
  sim::Mission map =
      file.empty() ? standard_solo_mission()
                   : mission::load_texts({{file, std::move(call.bytes)}}, mission::Reading::Solo).mission;
  const auto modes = names(solo::Mode{});
  const auto mode = std::ranges::find(modes, call.args.at("mode").get<std::string>()) - modes.begin();
  auto session = std::make_unique<solo::Session>(
      solo::Game(std::move(map), {.mode = static_cast<solo::Mode>(mode), .seed = call.args.at("seed")}),
      call.args.at("player"), call.args.at("started"));
  solo_session = session.get();
  start_local_game(std::move(session));
}

SORTIE_ENTRY(solo_next_level) { solo_session->next_level(); }

SORTIE_ENTRY(solo_status) {
  std::string status = fmt::format("Level {} ", solo_session->game().level());
  for (const solo::Award award : solo_session->game().career().awards()) status += solo::mark_of(award);
  reply.add("text", status);
}

SORTIE_ENTRY(solo_standing) {
  const solo::Game& game = solo_session->game();
  reply.add("level", game.level());
  reply.add("won", solo::is_won(solo_session->world()));
  reply.add("bonus", game.career().bonus());
  reply.add("career", solo::career_text(game.career(), game.level()));

  const bool ranked = game.is_ranked(standard_solo_mission());
  solo::HighScores scores = stored_high_scores(call.args.at("highScores"));
  solo::HighScore own = game.high_score();
  own.name = solo::initials(call.args.at("initials").get<std::string>());
  own.game = game.options().seed;
  reply.add("qualifies", ranked && scores.place_for(own).has_value());
  codec::Json table = codec::Json::array();
  if (ranked) {
    scores.add(own);
    for (const solo::HighScore& entry : scores.entries()) {
      table.push_back({{"name", entry.name},
                       {"score", entry.score},
                       {"medals", entry.medals},
                       {"ribbons", entry.ribbons},
                       {"level", entry.level},
                       {"own", entry == own}});
    }
  }
  reply.add("table", table);
  reply.add("highScores", scores.text());
}

// The numbers of the levels, and the bytes of the one asked for.
SORTIE_ENTRY(solo_recording) {
  codec::Json levels = codec::Json::array();
  for (auto& [level, bytes] : solo_session->recordings()) {
    levels.push_back(level);
    if (call.args.value("level", -1) == level) reply.bytes = std::move(bytes);
  }
  reply.add("levels", levels);
}

}  // namespace sortie::web
