// Whole evenings on bad networks, in which people, bots, the host and the server do all that they can, at
// random.
#include <gmock/gmock.h>

#include "codec/league.h"
#include "mission/parse.h"
#include "recording/result.h"
#include "storm.h"
#include "text/text.h"

namespace sortie::match {
namespace {

struct EveningCounts {
  int rounds = 0;
  int restarts = 0;
  int orders = 0;
};

Settings evening_settings(std::uint32_t seed) {
  // Flat and small, so that a keyframe costs little and planes that start in the air soon come down.
  static const sim::Mission kField =
      mission::load_texts(
          {{"field.json",
            R"({"version": 1, "mirror": true, "ground": [[0, 50], [599, 50]], "runways": [{"x": 80}, {"x": 200}]})"}})
          .mission;
  Settings settings =
      make_settings({.choices = {.ticks = 40, .seeded_start = true},
                     .seats = 6,
                     .pacing = seed % 4 == 0 ? wire::Pacing::Lockstep : wire::Pacing::Realtime,
                     .bots = seed % 3,
                     .fill = seed % 5 == 0,
                     .playlist = {{.choices = {.mode = sim::Mode::Teams}},
                                  {.choices = {.goal = sim::Goal::Survival, .lives = 1}},
                                  {.choices = {.mode = sim::Mode::Cooperative, .crew = 3}}}},
                    kField);
  settings.timeouts.input = 1s;
  settings.timeouts.peer = 3s;
  settings.timeouts.away = 3s;
  return settings;
}

// Ann creates the match, and is never removed from it.
class Evening {
 public:
  Evening(std::uint32_t seed, EveningCounts& counts)
      : network_(evening_settings(seed), seed, FakeNetwork::Disk::Present), counts_(counts) {
    ann_ = &open_client("Ann");
    network_.run_until([&] { return ann_->client.online(); });
  }

  void play() {
    for (int step = 0; step < 60 && !testing::Test::HasFailure(); ++step) {
      act();
      network_.run_for(network_.draw(800ms));
      check_roster();
    }
    play_last_round();
    check_recordings();
    check_clients();
    for (FakeClient& user : network_.clients) network_.cut(user, 100h);
    network_.run_for(Timeouts{}.unvisited + 1min);
    EXPECT_TRUE(network_.match.closed()) << "the result is stuck";
  }

 private:
  template <std::size_t kCount>
  std::string pick(const char* const (&choices)[kCount]) {
    return choices[network_.draw(kCount)];
  }
  std::string other_name() { return pick({"Bob", "Cy", "Di", "Ed", "bot a", "bot b", "released"}); }

  FakeClient& open_client(const std::string& name) {
    client::Options options = name.starts_with("bot") ? bot_options(name) : client::Options{.name = name};
    options.spectator = name != "Ann" && network_.draw(6) == 0;
    options.scores = network_.draw(2) == 0;
    if (name != "released") options.credentials.secret = secret_of(name);
    return network_.add(std::move(options), draw_conditions(network_));
  }

  void act() {
    FakeClient& user =
        *std::next(network_.clients.begin(), network_.draw(static_cast<int>(network_.clients.size())));
    client::Client& client = user.client;
    switch (network_.draw(20)) {
      case 0:
      case 1:
      case 2:
        open_client(other_name());
        return;
      case 3:
        return cut_at_random(network_, user, 5s);
      case 4:
        if (&user != ann_) network_.draw(2) == 0 ? client.leave() : network_.cut(user, 100h);
        return;
      case 5:
        user.frozen_until = network_.now + network_.draw(4s);
        return;
      case 6:
        return client.take_seat(network_.draw(7));
      case 7:
        return client.join_team(network_.draw(3));
      case 8:
        return network_.draw(2) == 0 && &user != ann_ ? client.spectate() : client.add_bot();
      case 9:
        return client.rename(pick({"Zed", "zed\u200b", "Ann", "Bob", " "}));
      case 10:
        return client.say("hello", network_.draw(2) == 0);
      case 11:
        return client.set_ready(network_.draw(4) > 0);
      case 12:
        return client.rematch();
      case 13:
        if (network_.draw(2) == 0) return;
        ++counts_.restarts;
        return network_.restart_server();
      case 14:
      case 15:
        return give_order("kind: START");
      default:
        return give_order(draw_order());
    }
  }

  std::string draw_order() {
    const std::string id = " id: '" + player_id(secret_of(other_name())) + "'";
    switch (network_.draw(4)) {
      case 0:
        return "kind: " + pick({"PAUSE", "RESUME", "RESUME", "SHUFFLE", "LOCK", "UNLOCK", "END_ROUND"});
      case 1:
        return "kind: " + pick({"KICK", "BAN", "UNBAN", "MUTE", "UNMUTE", "MAKE_HOST"}) + id;
      case 2:
        return "kind: MOVE place { " + pick({"seat: 0", "seat: 5", "team: 2", "watch: true"}) + " }" + id;
      default:
        return "kind: CONFIGURE settings { " +
               pick({"bots: 0", "bots: 2", "seats: 4", "seats: 7", "fill: true", "mode: 'teams'", "lives: 1",
                     "rules: 'classic'", "playlist { ticks: 20 }"}) +
               " }";
    }
  }

  void give_order(const std::string& text) {
    ++counts_.orders;
    if (network_.draw(2) == 0) return ann_->client.order(from_text("order { " + text + " }").order());
    try_admin(text);
  }

  void try_admin(const std::string& text) {
    try {
      network_.admin(text);
    } catch (const wire::ProtocolError& error) {
      EXPECT_NE(error.code(), v1::Error::FORBIDDEN) << text;
    }
  }

  void check_roster() const {
    const v1::Roster roster = network_.match.roster();
    std::set<std::string> ids;
    std::set<std::string> names;
    int seated = 0;
    for (const v1::Member& member : roster.members()) {
      EXPECT_TRUE(ids.insert(member.id()).second) << member.name() << " is there twice";
      EXPECT_TRUE(names.insert(text::skeleton(member.name())).second) << member.name() << " has a twin";
      if (!member.has_seat()) continue;
      ++seated;
      EXPECT_EQ(roster.places(member.seat()).id(), member.id());
    }
    const auto has_player = [](const v1::Place& place) { return !place.id().empty(); };
    EXPECT_EQ(std::ranges::count_if(roster.places(), has_player), seated) << "somebody has two seats";
    const auto has_bot = [](const v1::Place& place) { return place.occupant() == v1::OCCUPANT_BOT; };
    EXPECT_GE(std::ranges::count_if(roster.places(), has_bot), roster.settings().bots());
    EXPECT_TRUE(roster.host().empty() || ids.contains(roster.host()));
  }

  // With no help from the host, and though one player never answers, one more round is played to its end.
  void play_last_round() {
    network_.run_for(10s);
    try_admin("kind: RESUME");
    network_.run_until([&] { return network_.match.roster().phase() != v1::PHASE_RUNNING; });
    try_admin("kind: CONFIGURE settings { seats: 12 }");
    const std::size_t before = network_.disk.recordings.size();
    const FakeClient* const idler = &network_.clients.back();
    for (int tries = 0; network_.disk.recordings.size() == before; ++tries) {
      ASSERT_LT(tries, 20) << "the lobby is stuck: " << network_.match.roster().DebugString();
      for (FakeClient& user : network_.clients)
        if (&user == ann_ || &user != idler) user.client.rematch();
      if (ann_->client.seat() == sim::kNone) ann_->client.take_seat(network_.draw(12));
      network_.run_for(5s);
    }
    network_.run_until([&] {
      return ann_->client.outcome() &&
             ann_->client.outcome()->standings->matches() == network_.disk.recordings.size();
    });
  }

  void check_recordings() {
    v1::League league;
    for (const std::string& bytes : network_.disk.recordings) {
      recording::Playback playback(recording::from_bytes(bytes));
      playback.seek_to_end();
      ASSERT_FALSE(playback.flaw()) << playback.flaw()->message;
      const v1::Scoreboard board = recording::make_scoreboard(playback);
      std::int64_t difference = 0;
      for (const v1::PlayerScore& player : board.players()) difference += player.score();
      for (const sim::Seat& seat : playback.world().seats) difference -= seat.score;
      EXPECT_EQ(difference, 0) << "the players' scores do not add up to the seats'";
      codec::add_match(league, board);
      ++counts_.rounds;
    }
    EXPECT_EQ(ann_->client.outcome().value().standings->DebugString(), league.DebugString());
  }

  // One may be turned away, but only for what it or the host did.
  void check_clients() const {
    EXPECT_EQ(ann_->client.failure(), "");
    for (const FakeClient& user : network_.clients) {
      EXPECT_THAT(user.desyncs, testing::IsEmpty());
      EXPECT_THAT(user.client.failure(),
                  testing::ContainsRegex("^$|removed|banned|locked|is full|joined again|just ended|lives are "
                                         "limited|is over|token is for no"));
    }
  }

  FakeNetwork network_;
  EveningCounts& counts_;
  FakeClient* ann_ = nullptr;
};

TEST(Storm, AnEveningKeepsItsSeatsScoresAndStandingsStraightAndNeverSticks) {
  EveningCounts counts;
  const std::uint32_t storms =
      support::play_storms(30, [&](std::uint32_t seed) { Evening(seed, counts).play(); });
  EXPECT_GE(counts.rounds, storms);
  std::cout << storms << " evenings, " << counts.rounds << " rounds, " << counts.orders << " orders, "
            << counts.restarts << " restarts\n";
}

}  // namespace
}  // namespace sortie::match
