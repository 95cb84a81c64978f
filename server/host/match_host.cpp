#include "host/match_host.h"

#include <array>
#include <cstddef>
#include <ctime>
#include <future>
#include <type_traits>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/strand.hpp>
#include <fmt/format.h>
#include <google/protobuf/arena.h>

#include "host/admission/secrets.h"
#include "host/scheduling/coalescing.h"
#include "text/text.h"

namespace sortie::host {
namespace {

// Beyond this a pause counts towards the limit on a match's life, or a host could keep one for ever.
constexpr wire::Duration kMostPauseCredit = std::chrono::hours(1);
constexpr wire::Duration kSaveTime = std::chrono::seconds(1);

void do_nothing(match::Match& /*match*/) {}

}  // namespace

MatchHost::MatchHost(HostContext context, std::shared_ptr<MatchStore> store)
    : context_(std::move(context)),
      store_(std::move(store)),
      strand_(asio::make_strand(LaneExecutor<>(lane_))),
      timer_(strand_) {}

std::shared_ptr<MatchHost> MatchHost::make(const HostContext& context, const SavedMatch& saved, Permit permit,
                                           match::Settings settings, match::Match::Origin origin,
                                           const std::string& creator_secret) {
  auto hosted = std::make_shared<MatchHost>(context, context.storage.make_store(saved));
  hosted->permit_ = std::move(permit);
  hosted->match_.emplace(saved.name, std::move(settings), hosted->services(), origin, now(), creator_secret);
  hosted->publish();
  return hosted;
}

std::shared_ptr<MatchHost> MatchHost::revive(const HostContext& context, RecoveredMatch recovered) {
  auto hosted = std::make_shared<MatchHost>(context, recovered.store);
  std::move(recovered).revive(hosted->match_, hosted->services(), now());
  hosted->publish();
  return hosted;
}

void MatchHost::act(const auto& action) {
  if (!match_) return;
  Metrics& metrics = *context_.options.metrics;
  const wire::Time start = now();
  const wire::Duration cpu_at_start = cpu_time();
  const std::uint64_t ticks_at_start = ticks_played_;
  try {
    if constexpr (std::is_void_v<decltype(action(*match_))>)
      action(*match_);
    else if (!action(*match_))
      return;
    store_->deliver(*match_, start);
    const wire::Time overdue = enforce_time_limits();
    const sim::Tick before = match_->world().tick;
    wake_at(std::min(overdue, match_->advance(now())));
    const sim::Tick played = std::max(match_->world().tick, before) - before;
    ticks_played_ += played;
    metrics.ticks += played;
    publish();
    if (suspend_when_idle_ && !match_->closed() && roster_.phase() != v1::PHASE_RUNNING)
      match_->suspend("the server is restarting", now());
    store_->save();
  } catch (const std::exception& error) {
    ++metrics.matches_failed;
    log("has failed: " + text::printable(error.what()), LogEntry::Level::Error);
    match_->abandon({v1::Error::INTERNAL, "the match has met an error in the server"});
  }
  const wire::Duration cpu = cpu_time() - cpu_at_start;
  const wire::Duration wall = now() - start;
  metrics.match_nanoseconds += std::chrono::nanoseconds(wall).count();
  placement_.note_turn(ticks_played_ - ticks_at_start, wall, cpu);
  change_lane();
  if (!match_->closed()) return;
  store_->close(/*keep=*/match_->suspended());
  match_.reset();
  permit_.reset();
  timer_.cancel();
  context_.on_closed(shared_from_this());
}

wire::Duration MatchHost::cpu_time() const {
  return placement_.measured() ? net::thread_cpu_time() : wire::Duration{};
}

void MatchHost::change_lane() {
  const bool in_background = placement_.in_background() && !match_->closed();
  if (lane_->in_background == in_background) return;
  lane_->in_background = in_background;
  context_.options.metrics->matches_in_background += in_background ? 1 : -1;
}

void MatchHost::report_overrun(const match::TickBudget& budget) const {
  Metrics& metrics = *context_.options.metrics;
  const bool ended = budget.verdict() == match::TickBudget::Verdict::Ended;
  ++(ended ? metrics.matches_overrun : metrics.matches_slowed);
  log(fmt::format("is {}: {}", ended ? "ended" : "slowed", budget.reason()), LogEntry::Level::Warning);
}

wire::Time MatchHost::enforce_time_limits() {
  const ServerLimits& limits = context_.options.limits;
  const sim::Tick tick = match_->world().tick;
  const wire::Duration paused = match_->time_paused(now());
  if (tick < tick_) {
    started_at_ = now();
    paused_before_ = paused;
  }
  const wire::Time deadline =
      limits.match_time == wire::Duration{}
          ? wire::kNever
          : started_at_ + limits.match_time + std::min(paused - paused_before_, kMostPauseCredit);
  if (limits.match_ticks > 0 && tick >= limits.match_ticks) {
    match_->stop(fmt::format("a match on this server may last {} ticks", limits.match_ticks), now());
  } else if (now() >= deadline) {
    const std::chrono::duration<double> time = limits.match_time;
    match_->stop(fmt::format("a match on this server may last {:g} s", time.count()), now());
    return wire::kNever;
  }
  return deadline;
}

void MatchHost::post(Action action) {
  asio::post(strand_, [self = shared_from_this(), action = std::move(action)] { self->act(action); });
}

// Waking too early does no harm, so the timer is only ever brought forward.
void MatchHost::wake_at(wire::Time time) {
  if (time >= wake_time_) return;
  wake_time_ = time;
  timer_.expires_at(coalesce(time, now()));
  timer_.async_wait([self = shared_from_this()](net::ErrorCode error) {
    if (error) return;
    self->wake_time_ = wire::kNever;
    self->act(do_nothing);
  });
}

void MatchHost::open() {
  if (match_->has_upload()) placement_.note_upload();
  change_lane();
  post(do_nothing);
}

void MatchHost::give_way() {
  post([this](match::Match& match) {
    match.give_way();
    store_->forget();
  });
}

void MatchHost::close(CloseMode mode) {
  post([this, mode](match::Match& match) {
    if (mode == CloseMode::Stop) return match.stop("the server is stopping", now());
    if (mode == CloseMode::Suspend) return match.suspend("the server is restarting", now());
    suspend_when_idle_ = mode == CloseMode::SuspendWhenIdle && store_->is_saved();
    if (!suspend_when_idle_) match.wind_down("the server is draining");
  });
}

void MatchHost::enforce_bans() {
  post([this](match::Match& match) {
    const std::int64_t time = std::time(nullptr);
    match.expel_if([&](const std::string& id,
                       const std::string& address) { return context_.bans.refusal(id, address, time); },
                   now());
  });
}

v1::Envelope MatchHost::attempt(const auto& action) {
  v1::Envelope outcome = wire::ProtocolError(v1::Error::NOT_FOUND, "the match has just closed").envelope();
  act([&](match::Match& match) {
    try {
      *outcome.mutable_order_done() = action(match);
    } catch (const wire::ProtocolError& error) {
      outcome = error.envelope();
    }
  });
  return outcome;
}

void MatchHost::carry_out(match::Order order, OrderCallback answer) {
  asio::post(strand_,
             [this, self = shared_from_this(), order = std::move(order), answer = std::move(answer)] {
               if (!order.changes.uploaded) return execute(order, answer);
               const v1::Envelope allowed = attempt([&](match::Match& match) {
                 match.check_authority(order);
                 placement_.note_upload();
                 return v1::OrderDone();
               });
               if (allowed.has_error()) return answer(allowed);
               // In a turn of its own, since that one will be in the background.
               asio::post(strand_, [self, order, answer] { self->execute(order, answer); });
             });
}

void MatchHost::execute(const match::Order& order, const OrderCallback& answer) {
  const v1::Envelope outcome = attempt([&](match::Match& match) { return match.carry_out(order, now()); });
  if (outcome.has_error() || order.message.kind() == v1::Order::LIST || !store_->is_saved())
    return answer(outcome);
  const auto saving = std::make_shared<asio::steady_timer>(strand_, kSaveTime);
  saving->async_wait([saving, answer, outcome](net::ErrorCode /*cancelled*/) { answer(outcome); });
  store_->when_saved([self = shared_from_this(), weak = std::weak_ptr(saving)] {
    asio::post(self->strand_, [weak] {
      if (const auto timer = weak.lock()) timer->cancel();
    });
  });
}

void MatchHost::wait_until_saved() {
  if (!store_->is_saved()) return;
  const auto saved = std::make_shared<std::promise<void>>();
  const std::future<void> future = saved->get_future();
  asio::post(strand_, [self = shared_from_this(), saved] {
    self->store_->when_saved([saved] { saved->set_value(); });
  });
  future.wait_for(kSaveTime);
}

v1::Member MatchHost::member(const v1::Order& order) {
  const auto outcome = std::make_shared<std::promise<v1::Envelope>>();
  asio::post(strand_, [self = shared_from_this(), order, outcome] {
    outcome->set_value(self->attempt([&](match::Match& match) {
      v1::OrderDone found;
      *found.add_members() = match.member(order);
      return found;
    }));
  });
  std::future<v1::Envelope> future = outcome->get_future();
  if (future.wait_for(kOrderTime) != std::future_status::ready) {
    throw wire::ProtocolError(v1::Error::TIMED_OUT,
                              "the match is busy: try again, or ban an id or an address");
  }
  const v1::Envelope found = future.get();
  if (found.has_error()) throw wire::ProtocolError(found.error().code(), found.error().message());
  return found.order_done().members(0);
}

void MatchHost::admit(PendingClient pending) {
  asio::post(strand_, [this, self = shared_from_this(), pending = std::move(pending)]() mutable {
    if (!match_) return context_.redirect(std::move(pending));
    const auto inbox = std::make_shared<Inbox>(
        Inbox{std::move(pending.decoder), make_message_limiter(context_.options.limits), ticks_played_});
    const auto on_bytes = [self, inbox](Channel& channel, std::string_view bytes) {
      inbox->decoder.feed(bytes);
      self->act([&](match::Match&) { return self->read(channel, *inbox); });
    };
    const auto on_lost = [self](Channel& channel, const std::string& /*cause*/) {
      self->act([&](match::Match& match) { match.drop(channel); });
    };
    const auto channel = Channel::open(std::move(pending.stream), strand_, {on_bytes, on_lost});
    // Here too, since a ban may have come, and been enforced, after the handshake.
    if (const auto ban = ban_on(context_.bans, *pending.client, pending.hello)) return channel->refuse(*ban);
    act([&](match::Match& match) {
      match.join(channel, pending.hello, now(), {pending.client->address, pending.client->loopback});
      read(*channel, *inbox);
    });
    if (!match_) channel->close();
  });
}

bool MatchHost::read(Channel& channel, Inbox& inbox) {
  // The usual messages fit in here, so that decoding them allocates nothing.
  alignas(std::max_align_t) std::array<char, 1024> memory;  // NOLINT(*-member-init): the arena's to fill.
  google::protobuf::Arena arena(memory.data(), memory.size());
  v1::Envelope& message = *google::protobuf::Arena::CreateMessage<v1::Envelope>(&arena);
  inbox.limiter.grant(ticks_played_ - std::exchange(inbox.ticks_granted, ticks_played_));
  const wire::Time time = now();
  try {
    bool needs_advance = false;
    while (inbox.decoder.next(message)) {
      count_message(inbox.limiter, context_.options.limits, time);
      needs_advance |= match_->receive(channel, message, time);
    }
    return needs_advance;
  } catch (const wire::ProtocolError& error) {
    channel.refuse(error);
    match_->drop(channel);
    return true;
  }
}

void MatchHost::publish() {
  tick_ = match_->world().tick;
  if (std::exchange(roster_serial_, match_->roster_serial()) == match_->roster_serial()) return;
  const std::scoped_lock lock(roster_mutex_);
  roster_ = match_->roster();
}

v1::Roster MatchHost::roster() const {
  const std::scoped_lock lock(roster_mutex_);
  v1::Roster roster = roster_;
  roster.set_tick(tick_);
  roster.set_locked(!password_digest().empty());
  return roster;
}

match::Services MatchHost::services() {
  match::Services services{.make_secret = make_secret, .log = [this](const std::string& line) { log(line); }};
  services.note_lateness = std::bind_front(&Metrics::note_lateness, context_.options.metrics);
  services.tick_budget = context_.options.limits.tick_time;
  services.cpu_time = [this] { return cpu_time(); };
  services.note_overrun = std::bind_front(&MatchHost::report_overrun, this);
  store_->connect(services, [weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->post(do_nothing);
  });
  return services;
}

void MatchHost::log(const std::string& line, LogEntry::Level level) const {
  context_.options.log({.message = line, .level = level, .match = name()});
}

}  // namespace sortie::host
