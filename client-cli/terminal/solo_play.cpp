#include "client-cli/terminal/solo_play.h"

#include <ctime>
#include <iostream>
#include <random>
#include <utility>

#include "client-cli/solo/game_options.h"
#include "client-cli/solo/score_folder.h"
#include "client-cli/terminal/frame_loop.h"
#include "client-cli/terminal/solo_view.h"
#include "disk/whole_file.h"
#include "text/text.h"

namespace sortie::cli {

void play_solo(solo::Game game, const std::string& player, double tick_rate,
               const std::filesystem::path& record_dir, const terminal::Preferences& preferences) {
  terminal::require_terminal();
  // Whatever would keep the game from being saved is found before it is played.
  terminal::SoloView::Options options{.tick_rate = tick_rate};
  if (game.is_ranked(standard_solo_mission())) options.high_scores = open_high_scores();
  if (!record_dir.empty()) disk::prepare_to_write(record_dir / "solo");

  solo::Session session(std::move(game), player, std::time(nullptr));
  terminal::SoloView view(session, preferences, std::move(options));
  {
    terminal::Tty tty(preferences.in_colour);
    terminal::run_frames(tty, view);
  }

  const std::uint64_t id = std::random_device()();
  if (std::optional<solo::HighScore> entry = view.high_score()) {
    entry->game = id;
    add_high_score(*entry, session.recordings());
  }
  std::cout << solo::career_text(session.game().career(), session.game().level()) << '\n';
  if (record_dir.empty()) return;
  for (const auto& [level, bytes] : session.recordings()) {
    std::cout << "sortie replay play " << text::printable(save_level(record_dir, id, level, bytes).string())
              << '\n';
  }
}

}  // namespace sortie::cli
