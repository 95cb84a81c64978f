#include "match/connection.h"

#include <utility>

#include <fmt/format.h>

namespace sortie::match {

wire::Frames notice_frames(const std::string& text, int seat) {
  v1::Envelope message;
  message.mutable_notice()->set_text(text);
  if (seat != sim::kNone) message.mutable_notice()->set_seat(seat);
  return wire::frames_of(message);
}

Connection::Connection(std::shared_ptr<wire::Link> link, Member& member, const v1::Hello& hello,
                       const Subscription& subscription, std::string token, wire::Time now)
    : link_(std::move(link)),
      member_(&member),
      token_(std::move(token)),
      subscription_(subscription),
      rules_versions_(hello),
      knows_setup_(hello.knows_setup()),
      last_received_(now) {
  if (hello.has_from_tick()) resume_from_ = hello.from_tick();
}

void Connection::answer_ping(const v1::Ping& ping, wire::Time now) {
  pings_ = true;
  v1::Envelope answer;
  answer.mutable_pong()->set_stamp(ping.stamp());
  send(wire::frames_of(answer), now);
}

void Connection::request_keyframe(std::optional<sim::Tick> from) {
  resume_from_ = from;
  if (flow_ == Flow::Following) flow_ = Flow::Resyncing;
}

void Connection::rewind() {
  resume_from_ = 0;
  knows_setup_ = false;
  welcomed_seat_.reset();
}

void Connection::check_backlog(wire::Time now) {
  const std::size_t backlog = link_->backlog();
  if (backlog == 0) keyframe_bytes_ = 0;
  if (flow_ == Flow::Behind || backlog <= wire::kMaxBacklogBytes + keyframe_bytes_) return;
  if (flow_ == Flow::Following) resume_from_ = next_tick_;
  flow_ = Flow::Behind;
  behind_since_ = now;
}

bool Connection::send(const wire::Frames& frames, wire::Time now) {
  check_backlog(now);
  if (flow_ == Flow::Behind) return false;
  link_->send(frames);
  return true;
}

void Connection::send_tick(Timeline& timeline, std::span<const std::string> names, wire::Time now) {
  if (flow_ == Flow::Following && send(timeline.latest(subscription_, names), now)) ++next_tick_;
}

void Connection::send_welcome(const std::string& round_id) {
  v1::Envelope message;
  v1::Welcome& welcome = *message.mutable_welcome();
  welcome.set_protocol_version(wire::kProtocolVersion);
  welcome.set_match_id(round_id);
  welcome.set_id(member_->id());
  if (seat() != sim::kNone) welcome.set_seat(seat());
  if (seat() != sim::kNone) welcome.set_token(token_);
  link_->send(wire::frames_of(message));
  welcomed_seat_ = seat();
}

void Connection::send_keyframe(const Timeline& timeline, bool after_welcome) {
  const auto from = std::exchange(resume_from_, std::nullopt);
  const Timeline::CatchUp catch_up = timeline.catch_up(subscription_, from, after_welcome && !knows_setup_);
  link_->send(catch_up.frames);
  if (flow_ == Flow::Behind && from && catch_up.tick > *from) {
    link_->send(notice_frames(fmt::format("This client read too slowly, and has missed ticks {} to {}.",
                                          *from, catch_up.tick - 1)));
  }
  flow_ = Flow::Following;
  next_tick_ = timeline.world().tick;
  keyframe_bytes_ = catch_up.frames->size();
}

Connection::Due Connection::poll(wire::Time now, wire::Duration timeout, wire::RateLimiter* shared_resyncs) {
  const double seconds = std::chrono::duration<double>(timeout).count();
  const wire::Time silence_limit = pings_ ? last_received_ + timeout : wire::kNever;
  if (now >= silence_limit) {
    throw wire::ProtocolError(v1::Error::TIMED_OUT,
                              fmt::format("nothing was heard from this client for {:g} s", seconds));
  }
  // One that asks for keyframes and does not read them is a slow reader like any other.
  if (flow_ == Flow::Resyncing) check_backlog(now);
  if (flow_ == Flow::Following) return {.next = silence_limit};
  if (flow_ == Flow::Behind) {
    if (link_->backlog() == 0) return {Due::What::Welcome, silence_limit};
    if (now < behind_since_ + timeout) return {.next = behind_since_ + timeout};
    throw wire::ProtocolError(v1::Error::TOO_SLOW,
                              fmt::format("this client reads too slowly: {} bytes have waited for {:g} s",
                                          link_->backlog(), seconds));
  }
  if (!resyncs_.allows(now)) return {.next = resyncs_.ready_at()};
  if (shared_resyncs != nullptr && !shared_resyncs->take(now)) return {.next = shared_resyncs->ready_at()};
  resyncs_.charge(now);
  return {Due::What::Keyframe, silence_limit};
}

}  // namespace sortie::match
