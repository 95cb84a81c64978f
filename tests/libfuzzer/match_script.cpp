// The match state machine, with no parser in the way. The input's first byte picks the settings, and each
// four after it are a step: what happens, to which client, and two numbers.
#include <array>
#include <memory>

#include "match/match.h"
#include "match/request.h"
#include "mission/load.h"
#include "targets.h"

namespace sortie::libfuzzer {
namespace {

constexpr std::size_t kMaxSteps = 100;

class Puppet final : public wire::Link {
 public:
  void send(const wire::Frames& frames) override {
    expect(!closed, "nothing is sent to a client after it is closed");
    if (stalled) unread += 100 * frames->size();
    decoder_.feed(*frames);
    for (v1::Envelope message; decoder_.next(message);)
      if (message.has_welcome()) welcome = message.welcome();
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
};

const match::Settings& settings_of(std::uint8_t choice) {
  static std::array<match::Settings, 16> made;
  match::Settings& settings = made[choice % made.size()];
  if (settings.stage) return settings;
  const match::Request request{.choices = {.ticks = 12},
                               .seats = 2 + (choice & 1),
                               .pacing = (choice & 2) != 0 ? wire::Pacing::Lockstep : wire::Pacing::Realtime,
                               .bots = (choice >> 2) & 1,
                               .fill = (choice & 8) != 0};
  const char* const field =
      R"({"version": 1, "mirror": true, "ground": [[0, 50], [599, 50]], "runways": [{"x": 80}, {"x": 200}]})";
  return settings = match::make_settings(request, mission::load_texts({{"field.json", field}}).mission);
}

class Theatre {
 public:
  explicit Theatre(const match::Settings& settings)
      : match_("m", settings, {.make_secret = [count = 0]() mutable { return std::to_string(++count); }},
               match::Match::Origin::Joined, now_) {}

  // False once the match has closed.
  bool play(char deed, std::uint8_t who, std::uint8_t first, std::uint8_t second) {
    std::shared_ptr<Puppet>& puppet = puppets_[who % puppets_.size()];
    if (deed == 'j' || !puppet) {
      join(puppet, first, second);
    } else if (deed == 'd') {
      puppet->close();
      match_.drop(*puppet);
    } else if (deed == 's') {
      puppet->stalled = !puppet->stalled;
      puppet->unread = 0;
    } else if (deed == 't') {
      now_ += std::chrono::milliseconds(first * second);
    } else if (deed == 'k' || deed == 'z') {
      order(deed, first);
    } else if (deed == 'x') {
      match_.stop("the script says so", now_);
    } else {
      match_.receive(*puppet, message(deed, first, second), now_);
    }
    match_.advance(now_);
    return !match_.closed();
  }

 private:
  void order(char deed, std::uint8_t number) {
    try {
      v1::Order order;
      order.set_kind(deed == 'k' ? v1::Order::KICK : number % 2 == 1 ? v1::Order::PAUSE : v1::Order::RESUME);
      order.set_seat(number % 4);
      match_.carry_out({.message = order, .admin = true}, now_);
    } catch (const wire::ProtocolError& error) {
      expect(error.code() != v1::Error::INTERNAL, "an order is refused only for what it asks");
    }
  }

  // It may come back with the token of any client, its own included.
  void join(std::shared_ptr<Puppet>& puppet, std::uint8_t bits, std::uint8_t number) {
    v1::Hello hello;
    hello.set_role((bits & 1) != 0 ? v1::ROLE_SPECTATOR : v1::ROLE_PLAYER);
    hello.mutable_subscription()->set_inputs((bits & 2) != 0);
    hello.mutable_subscription()->set_view((bits & 4) != 0);
    hello.mutable_subscription()->set_all_events((bits & 4) != 0);
    if ((bits & 8) != 0) hello.set_seat(number);
    if ((bits & 16) != 0) hello.set_from_tick(number);
    hello.set_easy((bits & 32) != 0);
    hello.set_knows_setup(bits != 66);  // Sending it takes ten times as long as all the rest.
    if (const auto& earlier = puppets_[number % puppets_.size()]; earlier && (bits & 128) != 0) {
      hello.set_match_id(earlier->welcome.match_id());
      hello.set_token(earlier->welcome.token());
    }
    puppet = std::make_shared<Puppet>();
    match_.join(puppet, hello, now_);
  }

  [[nodiscard]] v1::Envelope message(char deed, std::uint8_t first, std::uint8_t second) const {
    v1::Envelope message;
    if (deed == 'c' || deed == 'C') {
      message.mutable_control()->set_tick(match_.world().tick +
                                          (deed == 'c' ? first % 4 - 1 : first * second));
      message.mutable_control()->set_keys(first << 8 | second);
      message.mutable_control()->set_preview(first / 4 % 2 == 1);
    }
    if (deed == 'r') message.mutable_ready()->set_ready(first % 2 == 1);
    if (deed == 'b') message.mutable_add_bot();
    if (deed == 'm') message.mutable_rematch();
    if (deed == 'l') message.mutable_leave();
    if (deed == 'p') message.mutable_ping();
    if (deed == 'y') message.mutable_resync()->set_from_tick(first);
    if (deed == 'w') message.mutable_say()->set_text(std::string(2 * first, static_cast<char>(second % 128)));
    return message;
  }

  wire::Time now_{std::chrono::hours(1)};
  match::Match match_;
  std::array<std::shared_ptr<Puppet>, 4> puppets_;
};

}  // namespace

void match_script(std::string_view input) {
  if (input.empty()) return;
  Theatre theatre(settings_of(input[0]));
  for (input = input.substr(1, 4 * kMaxSteps); input.size() >= 4; input.remove_prefix(4))
    if (!theatre.play(input[0], input[1], input[2], input[3])) return;
}

}  // namespace sortie::libfuzzer
