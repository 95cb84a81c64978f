#include "match/orders.h"

#include <stdexcept>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "match/request.h"
#include "match/roster.h"
#include "match/session.h"
#include "text/text.h"

namespace sortie::match {
namespace {

std::string describe_target(const v1::Order& order) {
  if (order.has_seat()) return fmt::format("seat {}", order.seat());
  return text::quote(order.name().empty() ? order.id() : order.name());
}

wire::ProtocolError no_such_member(const v1::Order& order) {
  if (order.has_seat()) return {v1::Error::NOT_FOUND, fmt::format("no player has seat {}", order.seat())};
  return {v1::Error::NOT_FOUND,
          fmt::format("nobody in the match {} {}", order.name().empty() ? "has the id" : "is named",
                      describe_target(order))};
}

// One order on its way through a match. Each kind returns what happened, for whoever gave it.
class Execution {
 public:
  Execution(Session& session, const Order& order, wire::Time now)
      : session_(session), order_(order), message_(order.message), now_(now) {}

  std::string run() {
    switch (message_.kind()) {
      case v1::Order::START:
        return start();
      case v1::Order::PAUSE:
        return pause(true);
      case v1::Order::RESUME:
        return pause(false);
      case v1::Order::END_ROUND:
        return end_round();
      case v1::Order::CONFIGURE:
        return configure();
      case v1::Order::SHUFFLE:
        return shuffle();
      case v1::Order::MOVE:
        return move();
      case v1::Order::LOCK:
        return lock(true);
      case v1::Order::UNLOCK:
        return lock(false);
      case v1::Order::MUTE:
        return mute(true);
      case v1::Order::UNMUTE:
        return mute(false);
      case v1::Order::KICK:
        return kick();
      case v1::Order::BAN:
        return ban();
      case v1::Order::UNBAN:
        return unban();
      case v1::Order::MAKE_HOST:
        return make_host();
      default:
        throw wire::ProtocolError(v1::Error::INVALID, "there is no such kind of order for a match");
    }
  }

 private:
  [[nodiscard]] const char* giver() const { return order_.admin ? "an admin" : "the host"; }

  void announce(const std::string& deed, int seat = sim::kNone) {
    session_.connections.announce(fmt::format("{} has {}.", order_.admin ? "An admin" : "The host", deed),
                                  now_, seat);
    session_.note_change();
  }

  Member& present_member() {
    Member& member = named_member(session_, message_);
    if (!member.present()) throw no_such_member(message_);
    return member;
  }

  // The message for one who is kicked or banned.
  [[nodiscard]] std::string with_reason(const char* verb) const {
    const std::string reason = sanitize(message_.reason(), wire::kMaxChatBytes);
    return fmt::format("{} has {} this client from the match{}{}", giver(), verb, reason.empty() ? "" : ": ",
                       reason);
  }

  void spare_the_host(const Member& member) const {
    if (order_.admin || (member.key != session_.members.host() && member.key != session_.members.owner()))
      return;
    throw wire::ProtocolError(v1::Error::INVALID,
                              "only an admin can do that to the match's host or its creator");
  }

  void check_may_resume() const {
    if (session_.clock.paused() && session_.paused_by_admin && !order_.admin) {
      throw wire::ProtocolError(v1::Error::OUT_OF_TURN,
                                "an admin has paused the match, and only an admin can resume it");
    }
  }

  std::string start() {
    check_may_resume();
    if (session_.round->state() == Round::State::Running)
      throw wire::ProtocolError(v1::Error::OUT_OF_TURN, "the round has started already");
    if (session_.round->state() != Round::State::Resuming) session_.require_lobby(now_);
    if (session_.seating.capacity() > 0 && session_.seating.count(v1::OCCUPANT_PLAYER) == 0)
      throw wire::ProtocolError(v1::Error::OUT_OF_TURN, "no player has a seat yet");
    session_.set_paused(false, now_);
    session_.lobby.order_start();
    return fmt::format("started round {}", session_.round_number + 1);
  }

  // A countdown can be paused too.
  std::string pause(bool paused) {
    const bool counting =
        session_.round->state() == Round::State::Waiting && session_.lobby.countdown_end() != wire::kNever;
    if (session_.round->state() != Round::State::Running && !counting && !session_.clock.paused())
      throw wire::ProtocolError(v1::Error::OUT_OF_TURN, "the match is not running");
    check_may_resume();
    session_.paused_by_admin = order_.admin;
    if (paused != session_.clock.paused()) {
      session_.set_paused(paused, now_);
      paused ? announce("paused the match") : session_.connections.announce("The match goes on.", now_);
    }
    return fmt::format("{} at tick {}", paused ? "paused" : "resumed", session_.round->world().tick);
  }

  std::string end_round() {
    if (!session_.round->in_play())
      throw wire::ProtocolError(v1::Error::OUT_OF_TURN, "no round is being played");
    session_.end_round(fmt::format("{} has ended the round", giver()), now_);
    return fmt::format("ended the round at tick {}", session_.round->world().tick);
  }

  std::string configure() {
    const bool in_lobby = session_.round->state() == Round::State::Waiting;
    const std::uint32_t round = session_.round_number + (in_lobby ? 0 : 1);
    const std::uint64_t seed = session_.settings.stage->setup.seed;
    Playlist changed = session_.playlist.changed(round, order_.changes);
    const Settings settings = changed.settings_of(round, seed);
    const int room = settings.stage->seats() - settings.bots;
    if (const int players = session_.seating.count(v1::OCCUPANT_PLAYER); room < players) {
      throw std::invalid_argument(fmt::format("that leaves {} for {}", text::counted(room, "seat"),
                                              text::counted(players, "player")));
    }
    session_.playlist = std::move(changed);
    session_.playlist_saved = false;
    if (in_lobby) {
      if (order_.changes.bots || order_.changes.fill) session_.seating.remove_added_bots();
      // A person must see what it agrees to. A program would not ask again.
      for (const Member& member : session_.members)
        if (member.seated() && member.is_person()) session_.seating.set_ready(member.seat, false);
      session_.open_lobby(seed, now_);
    }
    announce(in_lobby ? "changed the settings" : "changed the settings of the next round");
    return fmt::format("changed the settings of round {}", round + 1);
  }

  std::string shuffle() {
    session_.require_lobby(now_);
    session_.seating.shuffle(session_.random_seed());
    session_.apply_seating(now_);
    announce("shuffled the teams");
    return "shuffled the teams";
  }

  std::string move() {
    session_.require_lobby(now_);
    Member& member = present_member();
    if (!member.seated() && !member.has_secret) {
      throw wire::ProtocolError(v1::Error::INVALID,
                                member.name + " is watching with a client that cannot take a seat");
    }
    Connections& connections = session_.connections;
    session_.take_seat(
        member,
        member.seated() || member.playing ? connections.player_of(member) : connections.any_of(member),
        message_.place(), /*ordered=*/true, now_);
    const std::string deed =
        fmt::format("moved {} to {}", member.name,
                    member.seated() ? fmt::format("seat {}", member.seat) : "the spectators");
    announce(deed, member.seat);
    return deed;
  }

  std::string lock(bool locked) {
    session_.access.set_locked(locked);
    const char* const deed = locked ? "locked the match" : "unlocked the match";
    announce(deed);
    return deed;
  }

  std::string mute(bool muted) {
    Member& member = named_member(session_, message_);
    member.muted = muted;
    const char* const verb = muted ? "muted" : "unmuted";
    announce(fmt::format("{} {}", verb, member.name), member.seat);
    return fmt::format("{} {}", verb, describe_target(message_));
  }

  std::string kick() {
    Member& member = present_member();
    spare_the_host(member);
    const int seat = member.seat;
    session_.access.kick(member, now_);
    session_.remove(member, {v1::Error::KICKED, with_reason("removed")}, now_);
    announce(fmt::format("removed {}{}", member.name,
                         seat == sim::kNone ? "" : fmt::format(" from seat {}", seat)),
             seat);
    return "kicked " + describe_target(message_);
  }

  std::string ban() {
    Member& member = named_member(session_, message_);
    spare_the_host(member);
    v1::Ban ban;
    ban.set_id(member.id());
    ban.set_address(member.address.text);
    ban.set_name(member.name);
    ban.set_reason(sanitize(message_.reason(), wire::kMaxChatBytes));
    session_.access.ban(std::move(ban));
    session_.remove(member, {v1::Error::BANNED, with_reason("banned")}, now_);
    announce("banned " + member.name);
    return "banned " + describe_target(message_);
  }

  // A host is not shown addresses, and must not find one out by guessing.
  std::string unban() {
    v1::Order whom = message_;
    if (!order_.admin) whom.clear_address();
    const std::size_t lifted = session_.access.unban(whom);
    if (lifted == 0) throw wire::ProtocolError(v1::Error::NOT_FOUND, "the match has no such ban");
    session_.note_change();
    return "lifted " + text::counted(lifted, "ban");
  }

  std::string make_host() {
    const Member& member = present_member();
    if (!member.is_person() || member.connections == 0) {
      throw wire::ProtocolError(v1::Error::INVALID,
                                member.name + " cannot be the host: it is away, a bot or an older client");
    }
    session_.members.set_owner(member.key);
    session_.note_change();
    return fmt::format("made {} the host", member.name);
  }

  Session& session_;
  const Order& order_;
  const v1::Order& message_;
  wire::Time now_;
};

v1::OrderDone list_members(const Session& session, bool with_addresses) {
  v1::OrderDone done;
  for (const Member& member : session.members) {
    if (!member.present()) continue;
    v1::Member& listed = *done.add_members() = describe_member(member);
    if (with_addresses) listed.set_address(member.address.text);
  }
  for (const v1::Ban& ban : session.access.bans()) {
    v1::Ban& listed = *done.add_bans() = ban;
    if (!with_addresses) listed.clear_address();
  }
  done.set_text(fmt::format("{} and {}", text::counted(done.members_size(), "member"),
                            text::counted(done.bans_size(), "ban")));
  return done;
}

}  // namespace

Order read_order(v1::Order message, bool admin, std::string secret) {
  std::vector<std::string> warnings;
  Request changes =
      message.kind() == v1::Order::CONFIGURE ? decode_request(message.settings(), warnings) : Request{};
  message.clear_settings();
  return {std::move(message), std::move(changes), admin, std::move(secret)};
}

Member& named_member(Session& session, const v1::Order& order) {
  const std::string skeleton = text::skeleton(order.name());
  Member* found = nullptr;
  for (Member& member : session.members) {
    const bool meant = order.has_seat()       ? std::cmp_equal(order.seat(), member.seat)
                       : order.name().empty() ? order.id() == member.id()
                                              : skeleton == member.skeleton;
    // The name of one who has gone may have been taken since.
    if (meant && (found == nullptr || !found->present())) found = &member;
  }
  if (found == nullptr) throw no_such_member(order);
  return *found;
}

v1::OrderDone execute(Session& session, const Order& order, wire::Time now) {
  if (order.message.kind() == v1::Order::LIST) return list_members(session, order.admin);
  try {
    v1::OrderDone done;
    done.set_text(Execution(session, order, now).run());
    return done;
  } catch (const std::invalid_argument& error) {
    throw wire::ProtocolError(v1::Error::INVALID, error.what());
  }
}

}  // namespace sortie::match
