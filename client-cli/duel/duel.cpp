#include "client-cli/duel/duel.h"

#include <csignal>
#include <cstdlib>
#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

#include "client-cli/duel/online_duel.h"
#include "codec/json.h"
#include "command_line/setup_flags.h"
#include "disk/whole_file.h"
#include "mission/named.h"
#include "recording/file.h"

namespace sortie::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kProgressBarCells = 30;
constexpr std::size_t kMaxDuelMebibytes = 64;

struct DuelSettings {
  std::string first;
  std::string second;
  mission::SetupOptions choices;
  int duels = 200;
  double timeout = 5;
  double join_timeout = 30;
  std::optional<fs::path> losses;
  bool json = false;
};

volatile std::sig_atomic_t duels_interrupted = 0;

// A bare word is a skill, so that a slip of the keyboard is not run as a command.
Duellist read_duellist(const std::string& text) {
  static constexpr auto kSkills = names(pilot::Skill{});
  if (const auto index = mission::find_word(kSkills, text))
    return {std::string(kSkills[*index]), static_cast<pilot::Skill>(*index)};
  if (text.find_first_of(" /") != std::string::npos) return {text};
  throw std::invalid_argument(mission::unknown_word("skill", text, kSkills) +
                              "; a program is a path, or a command with arguments");
}

// It is removed with all that is in it.
struct WorkFolder {
  WorkFolder() {
    std::string pattern = fs::temp_directory_path() / "sortie-duel-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr)
      throw disk::FileError(pattern, "create", {errno, std::generic_category()});
    path = pattern;
  }
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path;
};

class Tournament {
 public:
  explicit Tournament(const DuelSettings& settings);

  void run();
  void print_json() const;
  void print_text() const;

 private:
  [[nodiscard]] fs::path loss_path(int number) const {
    return *settings_.losses / fmt::format("duel-{}.sortie", number);
  }
  [[nodiscard]] bool keeps(const pilot::DuelReferee& referee, const pilot::Duel& duel) const {
    return settings_.losses && referee.winner() == 1 - duel.first_seat;
  }
  [[nodiscard]] std::array<Duellist, 2> by_seat(const pilot::Duel& duel) const {
    return {duellists_[duel.first_seat], duellists_[1 - duel.first_seat]};
  }
  [[nodiscard]] pilot::DuelReferee fight_here(const pilot::Duel& duel) const;
  [[nodiscard]] pilot::DuelReferee fight_on_a_server(const pilot::Duel& duel) const;
  void show_progress() const;
  void clear_progress() const { std::cerr << (on_terminal_ ? "\r\x1b[K" : ""); }

  const DuelSettings& settings_;
  const std::array<Duellist, 2> duellists_;
  const bool on_terminal_ = ::isatty(STDERR_FILENO) != 0;
  std::shared_ptr<const sim::Stage> stage_;
  pilot::DuelSeries series_;
  int fought_ = 0;
};

Tournament::Tournament(const DuelSettings& settings)
    : settings_(settings), duellists_{read_duellist(settings.first), read_duellist(settings.second)} {
  sim::Setup setup =
      mission::make_setup(settings.choices, command_line::load_mission(settings.choices, std::cerr), 2);
  stage_ = pilot::make_duel_stage(std::move(setup.mission), setup.ruleset, setup.seed);
  if (!settings.losses) return;
  for (int number = 0; number < settings.duels; ++number)
    if (fs::exists(loss_path(number)))
      throw disk::FileError(disk::about_file(loss_path(number), "it exists already"));
  disk::prepare_to_write(loss_path(0));
}

void Tournament::run() {
  for (; fought_ < settings_.duels; ++fought_) {
    show_progress();
    const pilot::Duel duel = pilot::nth_duel(*stage_, fought_);
    const pilot::DuelReferee referee =
        duellists_[0].skill && duellists_[1].skill ? fight_here(duel) : fight_on_a_server(duel);
    if (duels_interrupted != 0) break;
    series_.add(referee, duel.first_seat);
  }
  clear_progress();
}

pilot::DuelReferee Tournament::fight_here(const pilot::Duel& duel) const {
  std::vector<std::vector<sim::Input>> played;
  const pilot::DuelReferee referee = pilot::fight_duel(duel, *duellists_[0].skill, *duellists_[1].skill,
                                                       settings_.losses ? &played : nullptr);
  if (keeps(referee, duel)) {
    recording::record(recording::new_file(loss_path(fought_)), duel.start, played, {},
                      {.names = {by_seat(duel)[0].text, by_seat(duel)[1].text}});
  }
  return referee;
}

pilot::DuelReferee Tournament::fight_on_a_server(const pilot::Duel& duel) const {
  const auto duration = [](double seconds) {
    return std::chrono::duration_cast<wire::Duration>(std::chrono::duration<double>(seconds));
  };
  const WorkFolder folder;
  const OnlineResult result = fight_online({.stage = duel.start.stage,
                                            .duellists = by_seat(duel),
                                            .join_timeout = duration(settings_.join_timeout),
                                            .tick_timeout = duration(settings_.timeout),
                                            .folder = folder.path,
                                            .record = settings_.losses.has_value(),
                                            .interrupted = [] { return duels_interrupted != 0; }});
  if (!result.forfeit.empty()) {
    clear_progress();
    std::cerr << fmt::format("Duel {}: {}\n", fought_, result.forfeit);
  }
  for (const fs::path& file : fs::directory_iterator(folder.path))
    if (file.extension() == recording::kExtension && keeps(result.referee, duel))
      disk::create_file(loss_path(fought_), disk::read_file(file, kMaxDuelMebibytes));
  return result.referee;
}

void Tournament::show_progress() const {
  if (!on_terminal_) return;
  std::cerr << fmt::format("\r[{:<{}}] {} of {}: {} to {}",
                           std::string(fought_ * kProgressBarCells / settings_.duels, '#'), kProgressBarCells,
                           fought_, settings_.duels, series_.first.wins, series_.second.wins);
}

void Tournament::print_json() const {
  codec::Json pilots;
  for (const pilot::DuelRecord& record : {series_.first, series_.second}) {
    const Duellist& duellist = duellists_[pilots.size()];
    pilots.push_back({{duellist.skill ? "skill" : "command", duellist.text},
                      {"wins", record.wins},
                      {"deaths", record.deaths},
                      {"crashes", record.crashes},
                      {"forfeits", record.forfeits},
                      {"interval", pilot::win_interval(record.wins, fought_)}});
  }
  std::cout << codec::to_line({{"duels", fought_},
                               {"draws", series_.draws},
                               {"first_seat_wins", series_.first_seat_wins},
                               {"pilots", pilots}})
            << '\n';
}

void Tournament::print_text() const {
  for (auto duellist = duellists_.begin();
       const pilot::DuelRecord& record : {series_.first, series_.second}) {
    const auto [low, high] = pilot::win_interval(record.wins, fought_);
    std::cout << fmt::format(
        "{} won {} ({:.1f}%, 95% interval {:.1f}% to {:.1f}%) and lost {} planes, {} of them flown into the "
        "ground.\n",
        text::printable(duellist++->text), record.wins, 100.0 * record.wins / std::max(fought_, 1), 100 * low,
        100 * high, record.deaths, record.crashes);
  }
  const int forfeits = series_.first.forfeits + series_.second.forfeits;
  std::cout << fmt::format("Of {} duels, {} were drawn{} and {} won from seat 0.\n", fought_, series_.draws,
                           forfeits == 0 ? "" : fmt::format(", {} forfeited", forfeits),
                           series_.first_seat_wins);
}

command_line::ExitCode hold_duels(const DuelSettings& settings) {
  Tournament tournament(settings);
  for (const int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int caught) { duels_interrupted = caught; });
  tournament.run();
  settings.json ? tournament.print_json() : tournament.print_text();
  if (duels_interrupted == 0) return command_line::ExitCode::Fine;
  std::cout.flush();
  std::signal(duels_interrupted, SIG_DFL);
  std::raise(duels_interrupted);
  return command_line::ExitCode::Fine;
}

}  // namespace

command_line::Command duel_command() {
  using command_line::option;
  auto settings = std::make_shared<DuelSettings>();
  std::vector options = command_line::setup_flags(
      settings->choices,
      {option("FIRST", settings->first, "novice, veteran, ace, or a command that flies a seat").required(),
       option("SECOND", settings->second, "The other").required(),
       option("--duels", settings->duels, "How many").range(1, 1'000'000),
       option("--timeout", settings->timeout, "Seconds that a program may take for a tick").range(0.01, 3600),
       option("--join-timeout", settings->join_timeout, "And to take its seat").range(0.01, 3600),
       option("--losses", settings->losses, "Record the duels that FIRST loses in this folder")
           .value_name("DIR"),
       command_line::flag("--json", settings->json, "Print JSON")});
  // How a duel starts and ends is fixed.
  std::erase_if(options, [](const command_line::Option& option) {
    constexpr auto kFixed = sim::words("--ticks", "--mode", "--crew", "--goal", "--lives", "--score-limit",
                                       "--friendly-fire", "--seeded-start");
    return std::ranges::find(kFixed, option.names) != kFixed.end();
  });
  return {
      .name = "duel",
      .summary = "Measure one bot against another, built in or your own",
      .details = fmt::format(
          "Each seed is flown twice from a seeded start, with the seats swapped. A duel ends when a pilot\n"
          "has lost {} planes, or after {} ticks, and whoever has lost fewer wins.\n"
          "A command is run by the shell for each duel, with {{server}} replaced by HOST:PORT, or else with\n"
          "--server HOST:PORT added. It must join the match \"main\". If it crashes or hangs, it loses that "
          "duel.",
          pilot::kDuelLives, pilot::kDuelTicks),
      .examples = {"sortie duel ace veteran", "sortie duel veteran novice --mission depot --duels 50 --json",
                   "sortie duel 'python3 bot.py' ace --losses lost"},
      .options = std::move(options),
      .run = [settings] { return hold_duels(*settings); }};
}

}  // namespace sortie::cli
