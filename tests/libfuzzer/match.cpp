// A match, new or restored from disk, under the steps of a script (script.proto).
#include "match/match.h"

#include <array>
#include <memory>
#include <optional>
#include <utility>

#include "match/request.h"
#include "mutate_message.h"
#include "script.pb.h"
#include "target.h"

namespace sortie::libfuzzer {
namespace {

using Steps = google::protobuf::RepeatedPtrField<Step>;

class FakeClient final : public wire::Link {
 public:
  void send(const wire::Frames& frames) override {
    expect(!closed, "nothing is sent to a client after it is closed");
    if (stalled) unread += 1000 * frames->size();
    decoder_.feed(*frames);
    while (decoder_.next(message_))
      if (message_.has_welcome()) welcome = message_.welcome();
    expect(welcome.has_seat() || welcome.token().empty(), "a spectator gets no token");
  }
  [[nodiscard]] std::size_t backlog() const override { return unread; }
  void close() override { closed = true; }

  v1::Welcome welcome;
  std::size_t unread = 0;
  bool stalled = false;
  bool closed = false;

 private:
  wire::Decoder decoder_{wire::kMaxDownloadBytes};
  v1::Envelope message_;
};

constexpr wire::Time kStartTime{std::chrono::hours(1)};

class ScriptPlayer {
 public:
  explicit ScriptPlayer(match::Match& played) : match_(played) {}

  void play(const Steps& steps) {
    for (const Step& step : steps) {
      now_ += std::chrono::milliseconds(step.wait());
      try {
        take(step);
      } catch (const wire::ProtocolError& error) {
        expect(error.code() != v1::Error::INTERNAL, "a hello or an order is refused only for what it asks");
      }
      match_.advance(now_);
      if (match_.closed()) return;
    }
  }

 private:
  std::shared_ptr<FakeClient>& client(std::uint32_t number) { return clients_[number % clients_.size()]; }

  void take(const Step& step) {
    if (step.has_hello()) return join(step);
    if (step.has_admin_order())
      match_.carry_out(match::read_order(step.admin_order(), /*admin=*/true, ""), now_);
    else if (FakeClient* const sender = client(step.client()).get())
      step.has_send() ? send(*sender, step.send()) : undergo(step.event(), *sender);
  }

  void join(const Step& step) {
    v1::Envelope message;
    v1::Hello& hello = *message.mutable_hello() = step.hello();
    hello.set_match("m");
    hello.set_protocol_version(wire::kProtocolVersion);
    if (hello.role() != v1::ROLE_SPECTATOR) hello.set_role(v1::ROLE_PLAYER);
    if (const auto& earlier = client(step.returns_as()); earlier && step.has_returns_as()) {
      hello.set_match_id(earlier->welcome.match_id());
      hello.set_token(earlier->welcome.token());
    }
    match::check_hello(message);
    match_.join(client(step.client()) = std::make_shared<FakeClient>(), hello, now_);
  }

  void send(const FakeClient& sender, v1::Envelope message) {
    if (message.has_control())
      message.mutable_control()->set_tick(match_.world().tick - 1 + message.control().tick());
    match_.receive(sender, message, now_);
  }

  void undergo(Step::Event event, FakeClient& subject) {
    if (event == Step::DROP) {
      subject.close();
      match_.drop(subject);
    }
    if (event == Step::STALL) {
      subject.stalled = !subject.stalled;
      subject.unread = 0;
    }
    if (event == Step::STOP) match_.stop("the script says so", now_);
    if (event == Step::WIND_DOWN) match_.wind_down("the script says so");
    if (event == Step::GIVE_WAY) match_.give_way();
    if (event == Step::SUSPEND) match_.suspend("the script says so", now_);
  }

  match::Match& match_;
  wire::Time now_ = kStartTime;
  std::array<std::shared_ptr<FakeClient>, 4> clients_;
};

// The match saves into `disk`, if there is one.
match::Services fake_services(match::Saved* disk) {
  match::Services services{.make_secret = [count = 0]() mutable { return std::to_string(++count); }};
  if (disk == nullptr) return services;
  services.save = [disk](match::SavedPart part, std::string bytes) {
    (part == match::SavedPart::Settings ? disk->settings : disk->state) = std::move(bytes);
  };
  return services;
}

const match::Settings& settings_of(std::uint32_t bits) {
  static const sim::Mission kMission = stripped(airfield());
  static std::array<match::Settings, 16> made;
  match::Settings& settings = made[bits % made.size()];
  if (settings.stage) return settings;
  const match::Request request{.choices = {.ticks = 4},
                               .seats = (bits & 1) != 0 ? 3 : 2,
                               .pacing = (bits & 2) != 0 ? wire::Pacing::Lockstep : wire::Pacing::Realtime,
                               .bots = (bits & 4) != 0 ? 1 : 0,
                               .fill = (bits & 8) != 0};
  return settings = match::make_settings(request, kMission);
}

void play_script(const Script& script, match::Saved* disk) {
  match::Match played("m", settings_of(script.settings()), fake_services(disk), match::Match::Origin::Joined,
                      kStartTime);
  ScriptPlayer(played).play(script.steps());
}

bool run_match(std::string_view input) {
  Script script;
  if (!codec::parse(input, script)) return false;
  play_script(script, nullptr);
  return true;
}

Seeds match_seeds() { return serialized(seed_messages<Script>("match")); }

bool run_saved(std::string_view input) {
  SavedLobby lobby;
  if (!codec::parse(input, lobby)) return false;
  match::Saved disk{lobby.playlist().SerializeAsString(), lobby.state().SerializeAsString()};
  std::optional<match::Match> restored;
  try {
    restored.emplace("m", match::Saved(disk), match::Timeouts{}, fake_services(&disk), kStartTime);
  } catch (const std::invalid_argument&) {
    return false;
  }
  ScriptPlayer(*restored).play(lobby.steps());
  // What it has saved since must never be refused.
  if (input.size() % 4 == 0)
    restored.emplace("m", disk, match::Timeouts{}, fake_services(nullptr), kStartTime);
  return true;
}

// What each script leaves on disk, with the script to follow again.
Seeds saved_seeds() {
  std::vector<SavedLobby> lobbies;
  for (const Script& script : seed_messages<Script>("match")) {
    match::Saved disk;
    play_script(script, &disk);
    SavedLobby& lobby = lobbies.emplace_back();
    expect(codec::parse(disk.settings, *lobby.mutable_playlist()) &&
               codec::parse(disk.state, *lobby.mutable_state()),
           "a match saves what saved.proto says");
    *lobby.mutable_steps() = script.steps();
  }
  return serialized(lobbies);
}

}  // namespace

std::vector<Target> match_targets() {
  return {{"match", run_match, mutate_as<Script>, match_seeds, protobuf_dictionary},
          {"saved", run_saved, mutate_as<SavedLobby>, saved_seeds, protobuf_dictionary}};
}

}  // namespace sortie::libfuzzer
