// A match's dealings with its clients: admitting them, obeying them, and keeping them up to date.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "match/match.h"
#include "text/text.h"
#include "view/view.h"

namespace sortie::match {
namespace {

using wire::ProtocolError;

Frames notice_frames(const std::string& text, int seat = sim::kNone) {
  v1::Envelope message;
  message.mutable_notice()->set_text(text);
  if (seat != sim::kNone) message.mutable_notice()->set_seat(seat);
  return frames_of(message);
}

void require_seat(const Peer& peer, const v1::Envelope& message) {
  if (peer.seat != sim::kNone) return;
  throw ProtocolError(v1::Error::OUT_OF_TURN, "a spectator cannot send " + wire::body_name(message));
}

auto has_link(const Link& link) {
  return [&link](const Peer& peer) { return peer.link.get() == &link; };
}

}  // namespace

void Match::join(const std::shared_ptr<Link>& link, const v1::Hello& hello, wire::Time now) {
  try {
    admit(link, hello, now);
  } catch (const ProtocolError& error) {
    link->refuse(error);
  }
}

void Match::admit(const std::shared_ptr<Link>& link, const v1::Hello& hello, wire::Time now) {
  if (closed() || (!hello.match_id().empty() && hello.match_id() != id_))
    throw ProtocolError(v1::Error::NOT_FOUND, fmt::format("that match of {} is over", text::quote(name_)));
  Peer peer{.link = link, .interest = read_interest(hello.subscription()), .heard = now};
  peer.knows_setup = hello.knows_setup();
  if (hello.has_from_tick()) peer.resume_from = hello.from_tick();
  if (hello.role() == v1::ROLE_PLAYER) {
    peer.seat = find_seat(hello, peer.token, now);
    peer.name = seating_.lineup().names[peer.seat];
    services_.log(
        fmt::format("{} {} seat {}", peer.name, hello.token().empty() ? "takes" : "is back in", peer.seat));
  } else {
    peer.name = hello.name().empty() ? "spectator" : sanitize(hello.name(), wire::kMaxPlayerNameBytes);
  }
  ++roster_serial_;
  welcome(peers_.emplace_back(std::move(peer)));
}

int Match::find_seat(const v1::Hello& hello, std::string& token, wire::Time now) {
  if (!hello.token().empty()) {
    token = hello.token();
    const int seat = seating_.seat_returner(token, world().tick);
    // The server may not have noticed yet that the old connection is dead.
    if (const auto old = std::ranges::find(peers_, seat, &Peer::seat); old != peers_.end()) {
      old->link->refuse({v1::Error::REPLACED, "another connection has taken this seat with its token"});
      peers_.erase(old);
    }
    return seat;
  }
  if (step_ == Step::Recording || (step_ == Step::Ended && !hello.match_id().empty()))
    throw ProtocolError(v1::Error::TAKEN, "the match has just ended");
  if (step_ == Step::Ended && !seating_.bots_only()) start_over(now);
  token = services_.make_secret();
  const int seat = seating_.seat_newcomer(hello, token, world().tick);
  // A newcomer to a lockstep match has the whole timeout for its first input.
  if (settings_.pacing == wire::Pacing::Lockstep) last_seal_ = now;
  note_seats();
  return seat;
}

void Match::receive(const Link& link, const v1::Envelope& message, wire::Time now) {
  const auto peer = std::ranges::find_if(peers_, has_link(link));
  if (peer == peers_.end()) return;
  peer->heard = now;
  try {
    obey(*peer, message, now);
  } catch (const ProtocolError& error) {
    dismiss(*peer, error);
  }
}

// What was right when it was sent and is merely stale by now, such as `ready` after the start, is let pass.
void Match::obey(Peer& peer, const v1::Envelope& message, wire::Time now) {
  switch (message.body_case()) {
    case v1::Envelope::kControl:
      require_seat(peer, message);
      if (step_ > Step::Running) return;
      seating_.add_input(peer.seat, message.control().tick(),
                         static_cast<sim::Input>(message.control().keys()), world().tick);
      if (!message.control().preview()) return;
      if (const auto keys = seating_.foresee(peer.seat, message.control().tick(), world().tick);
          !keys.empty()) {
        peer.send(frames_of(view::preview_of(world(), peer.seat, keys)), now);
      }
      return;
    case v1::Envelope::kPing: {
      peer.pings = true;
      v1::Envelope answer;
      answer.mutable_pong()->set_stamp(message.ping().stamp());
      peer.send(frames_of(answer), now);
      return;
    }
    case v1::Envelope::kRematch:
    case v1::Envelope::kReady:
      require_seat(peer, message);
      if (message.has_rematch() && step_ == Step::Ended) start_over(now);
      if (step_ != Step::Lobby) return;
      seating_.set_ready(peer.seat, message.has_rematch() || message.ready().ready());
      ++roster_serial_;
      return;
    case v1::Envelope::kAddBot:
      require_seat(peer, message);
      if (step_ > Step::Running || !seating_.add_bot()) return;
      ++roster_serial_;
      note_seats();
      return;
    case v1::Envelope::kSay:
      relay_chat(peer, sanitize(message.say().text(), wire::kMaxChatBytes), now);
      return;
    case v1::Envelope::kResync:
      peer.resume_from =
          message.resync().has_from_tick() ? std::optional(message.resync().from_tick()) : std::nullopt;
      if (peer.flow == Peer::Flow::Following) peer.flow = Peer::Flow::Resyncing;
      return;
    case v1::Envelope::kLeave: {
      const int seat = peer.seat;
      peer.link->close();
      remove(peer);
      return vacate(seat);
    }
    default:
      throw ProtocolError(v1::Error::OUT_OF_TURN, wire::body_name(message) + " cannot be sent in a match");
  }
}

void Match::vacate(int seat) {
  if (seat == sim::kNone) return;
  seating_.vacate(seat);
  ++roster_serial_;
  note_seats();
}

void Match::kick(std::optional<std::uint32_t> seat, const std::string& name, wire::Time now) {
  const auto is_meant = [&](int its_seat, const std::string& its_name) {
    return seat ? std::cmp_equal(*seat, its_seat) : its_name == name;
  };
  bool found = false;
  for (auto next = peers_.begin(); next != peers_.end();) {
    Peer& peer = *next++;
    if (!is_meant(peer.seat, peer.name)) continue;
    dismiss(peer, {v1::Error::KICKED, "an admin has removed this client from the match"});
    found = true;
  }
  const v1::Roster present = roster();
  for (int each = 0; each < present.places_size(); ++each) {
    const v1::Place& place = present.places(each);
    if (place.occupant() != v1::OCCUPANT_AWAY || !is_meant(each, place.name())) continue;
    vacate(each);
    announce(fmt::format("An admin has removed {} from seat {}.", place.name(), each), now, each);
    found = true;
  }
  if (found) return;
  throw ProtocolError(v1::Error::NOT_FOUND, seat ? fmt::format("no player has seat {}", *seat)
                                                 : "nobody in the match is named " + text::quote(name));
}

void Match::relay_chat(Peer& peer, const std::string& text, wire::Time now) {
  if (text.empty()) return;
  if (!chat_[peer.seat == sim::kNone ? 0 : 1 + peer.seat].take(now)) {
    peer.send(notice_frames("That line was not sent: chat is limited to two lines a second."), now);
    return;
  }
  v1::Envelope message;
  v1::Said& said = *message.mutable_said();
  if (peer.seat != sim::kNone) said.set_seat(peer.seat);
  said.set_name(peer.name);
  said.set_text(text);
  broadcast(frames_of(message), now);
  if (writer_) writer_->chat(peer.seat, peer.name, text);
}

void Match::welcome(Peer& peer) {
  v1::Envelope message;
  v1::Welcome& welcome = *message.mutable_welcome();
  welcome.set_protocol_version(wire::kProtocolVersion);
  welcome.set_match_id(id_);
  if (peer.seat != sim::kNone) welcome.set_seat(peer.seat);
  welcome.set_token(peer.token);
  peer.link->send(frames_of(message));
  *message.mutable_roster() = roster();
  peer.link->send(frames_of(message));
  brief(peer, !peer.knows_setup);
}

void Match::brief(Peer& peer, bool with_setup) {
  const auto from = std::exchange(peer.resume_from, std::nullopt);
  const Timeline::Briefing briefing = timeline_->briefing(peer.interest, from, with_setup);
  peer.link->send(briefing.frames);
  if (peer.flow == Peer::Flow::Behind && from && briefing.tick > *from) {
    peer.link->send(notice_frames(fmt::format("This client read too slowly, and has missed ticks {} to {}.",
                                              *from, briefing.tick - 1)));
  }
  if (step_ == Step::Ended) peer.link->send(frames_of(finish_));
  peer.flow = Peer::Flow::Following;
  peer.next_tick = world().tick;
  peer.keyframe_bytes = briefing.frames->size();
}

wire::Time Match::look_after(Peer& peer, wire::Time now) {
  const wire::Duration timeout = settings_.timeouts.peer;
  const double seconds = std::chrono::duration<double>(timeout).count();
  if (peer.pings && now >= peer.heard + timeout) {
    dismiss(peer,
            {v1::Error::TIMED_OUT, fmt::format("nothing was heard from this client for {:g} s", seconds)});
    return wire::kNever;
  }
  // One that asks for keyframes and does not read them is a slow reader like any other.
  if (peer.flow == Peer::Flow::Resyncing) peer.check_backlog(now);
  if (peer.flow == Peer::Flow::Behind) {
    if (peer.link->backlog() == 0) {
      welcome(peer);
    } else if (now >= peer.behind_since + timeout) {
      dismiss(peer, {v1::Error::TOO_SLOW,
                     fmt::format("this client reads too slowly: {} bytes have waited for {:g} s",
                                 peer.link->backlog(), seconds)});
      return wire::kNever;
    } else {
      return peer.behind_since + timeout;
    }
  }
  if (peer.flow == Peer::Flow::Resyncing) {
    if (now < peer.resyncs.ready_at()) return peer.resyncs.ready_at();
    if (peer.seat == sim::kNone && !spectator_resyncs_.take(now)) return spectator_resyncs_.ready_at();
    peer.resyncs.take(now);
    brief(peer, false);
  }
  return peer.pings ? peer.heard + timeout : wire::kNever;
}

void Match::drop(const Link& link) {
  if (const auto peer = std::ranges::find_if(peers_, has_link(link)); peer != peers_.end()) remove(*peer);
}

void Match::dismiss(Peer& peer, const ProtocolError& error) {
  services_.log(fmt::format("{} is dropped: {}", peer.name, error.what()));
  peer.link->refuse(error);
  remove(peer);
}

void Match::remove(const Peer& peer) {
  if (peer.seat != sim::kNone) {
    if (step_ <= Step::Running) services_.log(fmt::format("{} has gone from seat {}", peer.name, peer.seat));
    seating_.keep(peer.seat);
  }
  ++roster_serial_;
  peers_.erase(std::ranges::find_if(peers_, has_link(*peer.link)));
}

void Match::announce(const std::string& text, wire::Time now, int seat) {
  broadcast(notice_frames(text, seat), now);
}

void Match::broadcast(const Frames& frames, wire::Time now) {
  for (Peer& peer : peers_) peer.send(frames, now);
}

void Match::publish_roster(wire::Time now) {
  if (std::exchange(published_serial_, roster_serial_) == roster_serial_) return;
  v1::Envelope message;
  *message.mutable_roster() = roster();
  broadcast(frames_of(message), now);
}

}  // namespace sortie::match
