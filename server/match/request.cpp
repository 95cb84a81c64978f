#include "match/request.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include <fmt/format.h>

#include "match/read_word.h"
#include "mission/load.h"
#include "mission/parse.h"
#include "sim/mission/validate.h"
#include "wire/framing.h"

namespace sortie::match {
namespace {

constexpr int kMaxUploadedFiles = 16;

template <typename T>
std::optional<T> given(bool has, T value) {
  return has ? std::optional(value) : std::nullopt;
}

template <sim::Enumeration T>
std::optional<T> given_word(std::string_view setting, const std::string& word) {
  return word.empty() ? std::nullopt : std::optional(read_word<T>(setting, word));
}

template <sim::Enumeration T>
std::string word_or_nothing(const std::optional<T>& value) {
  return value ? std::string(sim::name_of(*value)) : "";
}

std::optional<wire::Pacing> given_pacing(v1::Pacing pacing) {
  if (pacing == v1::PACING_UNSPECIFIED) return std::nullopt;
  if (!v1::Pacing_IsValid(pacing)) throw std::invalid_argument("pacing must be realtime or lockstep");
  return pacing == v1::PACING_LOCKSTEP ? wire::Pacing::Lockstep : wire::Pacing::Realtime;
}

Request decode_choices(const v1::CreateMatch& in) {
  Request request{.choices = {.ruleset = given_word<sim::Ruleset>("rules", in.rules()),
                              .seed = given(in.has_seed(), in.seed()),
                              .ticks = given(in.has_ticks(), in.ticks()),
                              .mode = given_word<sim::Mode>("mode", in.mode()),
                              .crew = given(in.has_crew(), in.crew()),
                              .goal = given_word<sim::Goal>("goal", in.goal()),
                              .lives = given(in.has_lives(), in.lives()),
                              .score_limit = given(in.has_score_limit(), in.score_limit()),
                              .level = given(in.has_level(), in.level()),
                              .friendly_fire = given(in.has_friendly_fire(), in.friendly_fire()),
                              .seeded_start = given(in.has_seeded_start(), in.seeded_start()),
                              .missiles = given(in.has_missiles(), in.missiles()),
                              .wounded = given(in.has_wounded(), in.wounded()),
                              .protection = given(in.has_protection(), in.protection())},
                  .seats = given(in.has_seats(), in.seats()),
                  .pacing = given_pacing(in.pacing()),
                  .tick_rate = given(in.has_tick_rate(), in.tick_rate()),
                  .bots = given(in.has_bots(), in.bots()),
                  .fill = given(in.has_fill(), in.fill()),
                  .skill = given_word<pilot::Skill>("skill", in.skill())};
  for (const auto& [name, on] : in.switches())
    request.choices.switches.push_back({read_word<sim::Switch>("a switch", name), on});
  std::ranges::sort(request.choices.switches, {}, &sim::SwitchSetting::name);  // A map has no order.
  return request;
}

std::shared_ptr<const sim::Mission> load_mission(const v1::CreateMatch& message,
                                                 std::vector<std::string>& warnings) {
  if (message.files().empty() && message.mission().empty()) return nullptr;
  if (!message.files().empty() && !message.mission().empty())
    throw std::invalid_argument("name a built-in mission or upload files, not both");
  if (message.files_size() > kMaxUploadedFiles)
    throw std::invalid_argument(fmt::format("a mission may have at most {} files", kMaxUploadedFiles));
  std::vector<mission::MissionText> layers;
  for (const v1::MissionFile& file : message.files()) layers.push_back({file.name(), file.contents()});
  mission::Loaded loaded =
      layers.empty() ? mission::load_builtin(message.mission()) : mission::load_texts(layers);
  for (const mission::Diagnostic& warning : loaded.warnings) warnings.push_back(to_string(warning));
  return std::make_shared<const sim::Mission>(std::move(loaded.mission));
}

// Unless it is given, there is a seat for each bot and one more. The sum is of numbers not yet checked.
int count_seats(const Request& request, const Settings& defaults) {
  std::int64_t seats = std::max<std::int64_t>(kDefaultSeats, std::int64_t{request.bots.value_or(0)} + 1);
  if (defaults.stage) seats = std::max<std::int64_t>(request.bots ? seats : 1, defaults.stage->seats());
  if (request.seats) seats = *request.seats;
  if (seats < 1 || seats > sim::kMaxSeats)
    throw std::invalid_argument(fmt::format("seats must be from 1 to {}, not {}", sim::kMaxSeats, seats));
  return static_cast<int>(seats);
}

void check_playlist_size(std::size_t rounds) {
  if (rounds <= kMaxPlaylistRounds) return;
  throw std::invalid_argument(
      fmt::format("a playlist may have at most {} rounds, not {}", kMaxPlaylistRounds, rounds));
}

}  // namespace

Settings make_settings(const Request& request, sim::Mission mission, const Settings& defaults) {
  mission::SetupOptions choices = request.choices;
  if (defaults.stage) {
    const sim::Setup& usual = defaults.stage->setup;
    choices.ruleset = choices.ruleset.value_or(usual.ruleset);
    choices.seed = choices.seed.value_or(usual.seed);
    if (mission.game.time_limit == 0) mission.game.time_limit = usual.mission.game.time_limit;
  }
  const int seats = count_seats(request, defaults);
  Settings settings{.stage = sim::make_stage(mission::make_setup(choices, std::move(mission), seats)),
                    .pacing = request.pacing.value_or(defaults.pacing),
                    .tick_rate = request.tick_rate.value_or(defaults.tick_rate),
                    .bots = request.bots.value_or(std::min(defaults.bots, seats - 1)),
                    .fill = request.fill.value_or(defaults.fill),
                    .skill = request.skill.value_or(defaults.skill),
                    .timeouts = defaults.timeouts,
                    .request = request};
  settings.request.mission.reset();
  if (!request.choices.seed) settings.request.choices.seed = defaults.request.choices.seed;
  check(settings);
  check_playlist(settings);
  return settings;
}

Request overlay(Request under, const Request& over) {
  const auto lay = [](auto& to, const auto& from, auto... members) {
    ((to.*members = from.*members ? from.*members : to.*members), ...);
  };
  using Choices = mission::SetupOptions;
  lay(under.choices, over.choices, &Choices::ruleset, &Choices::seed, &Choices::ticks, &Choices::mode,
      &Choices::crew, &Choices::goal, &Choices::lives, &Choices::score_limit, &Choices::level,
      &Choices::friendly_fire, &Choices::seeded_start, &Choices::missiles, &Choices::wounded,
      &Choices::protection);
  mission::lay_switches(over.choices.switches, under.choices.switches);
  lay(under, over, &Request::seats, &Request::pacing, &Request::tick_rate, &Request::bots, &Request::fill,
      &Request::skill, &Request::mission);
  if (!over.playlist.empty()) under.playlist = over.playlist;
  under.uploaded |= over.uploaded;
  return under;
}

Settings change_settings(const Settings& base, const Request& changes) {
  Request request = overlay(base.request, changes);
  request.seats = changes.seats.value_or(base.stage->seats());
  request.playlist.clear();
  return make_settings(request, changes.mission ? *changes.mission : base.stage->mission(), base);
}

void check_playlist(const Settings& settings) {
  const std::vector<Request>& playlist = settings.request.playlist;
  check_playlist_size(playlist.size());
  for (std::size_t index = 0; index < playlist.size(); ++index) {
    try {
      if (playlist[index].seats || !playlist[index].playlist.empty())
        throw std::invalid_argument("a round cannot have seats or a playlist of its own");
      change_settings(settings, playlist[index]);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("round {}: {}", index + 1, error.what()));
    }
  }
}

std::vector<const sim::Mission*> missions_of(const Request& request) {
  std::vector<const sim::Mission*> missions;
  if (request.mission) missions.push_back(request.mission.get());
  for (const Request& round : request.playlist)
    if (round.mission) missions.push_back(round.mission.get());
  return missions;
}

void encode(const Request& request, v1::CreateMatch& out) {
  const mission::SetupOptions& choices = request.choices;
  out.set_rules(word_or_nothing(choices.ruleset));
  out.set_mode(word_or_nothing(choices.mode));
  out.set_goal(word_or_nothing(choices.goal));
  out.set_skill(word_or_nothing(request.skill));
  if (choices.seed) out.set_seed(*choices.seed);
  if (choices.ticks) out.set_ticks(*choices.ticks);
  if (choices.crew) out.set_crew(*choices.crew);
  if (choices.lives) out.set_lives(*choices.lives);
  if (choices.score_limit) out.set_score_limit(*choices.score_limit);
  if (choices.level) out.set_level(*choices.level);
  if (choices.friendly_fire) out.set_friendly_fire(*choices.friendly_fire);
  if (choices.seeded_start) out.set_seeded_start(*choices.seeded_start);
  if (choices.missiles) out.set_missiles(*choices.missiles);
  if (choices.wounded) out.set_wounded(*choices.wounded);
  if (choices.protection) out.set_protection(*choices.protection);
  for (const sim::SwitchSetting& setting : choices.switches)
    (*out.mutable_switches())[std::string(sim::name_of(setting.name))] = setting.on;
  if (request.seats) out.set_seats(*request.seats);
  if (request.pacing) out.set_pacing(wire::encode(*request.pacing));
  if (request.tick_rate) out.set_tick_rate(*request.tick_rate);
  if (request.bots) out.set_bots(*request.bots);
  if (request.fill) out.set_fill(*request.fill);
  for (const Request& round : request.playlist) encode(round, *out.add_playlist());
}

Request decode_request(const v1::CreateMatch& message, std::vector<std::string>& warnings) {
  try {
    Request request = decode_choices(message);
    request.mission = load_mission(message, warnings);
    request.uploaded = !message.files().empty();
    check_playlist_size(message.playlist().size());
    for (const v1::CreateMatch& round : message.playlist()) {
      if (!round.playlist().empty() || !round.password().empty())
        throw std::invalid_argument("a round cannot have a playlist or a password of its own");
      request.playlist.push_back(decode_request(round, warnings));
      request.uploaded |= request.playlist.back().uploaded;
    }
    return request;
  } catch (const std::invalid_argument& error) {
    throw wire::ProtocolError(v1::Error::INVALID, error.what());
  } catch (const mission::LoadError& error) {
    throw wire::ProtocolError(v1::Error::INVALID, error.what());
  }
}

Settings apply_request(Request request, const Settings& defaults) {
  if (!request.mission && request.playlist.empty()) request.playlist = defaults.request.playlist;
  try {
    return make_settings(request, request.mission ? *request.mission : defaults.stage->mission(), defaults);
  } catch (const std::invalid_argument& error) {
    throw wire::ProtocolError(v1::Error::INVALID, error.what());
  }
}

}  // namespace sortie::match
