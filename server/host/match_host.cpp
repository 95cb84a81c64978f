#include "host/match_host.h"

#include <array>
#include <cstddef>
#include <ctime>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/strand.hpp>
#include <fmt/format.h>
#include <google/protobuf/arena.h>

#include "host/admission/secrets.h"
#include "host/storage/recording_folder.h"
#include "host/storage/recording_metadata.h"
#include "recording/playback.h"
#include "text/text.h"

namespace sortie::net {
namespace {

constexpr const char* kStopping = "the server is stopping";

std::string carry_out(const v1::Order& order, match::Match& match) {
  switch (order.kind()) {
    case v1::Order::KICK:
      match.kick(order.has_seat() ? std::optional(order.seat()) : std::nullopt, order.name(), now());
      return "kicked " +
             (order.has_seat() ? fmt::format("seat {}", order.seat()) : text::quote(order.name()));
    case v1::Order::PAUSE:
    case v1::Order::RESUME:
      match.pause(order.kind() == v1::Order::PAUSE, now());
      return fmt::format("{} at tick {}", order.kind() == v1::Order::PAUSE ? "paused" : "resumed",
                         match.world().tick);
    case v1::Order::END:
      match.stop("an admin has ended it", now());
      return fmt::format("ended at tick {}", match.world().tick);
    default:
      throw wire::ProtocolError(v1::Error::INVALID, "there is no such kind of order");
  }
}

}  // namespace

Room::Room(const Premises& premises, std::string name, Tenancy tenancy)
    : premises_(premises),
      name_(std::move(name)),
      tenancy_(std::move(tenancy)),
      strand_(asio::make_strand(premises.context)),
      timer_(strand_) {}

std::shared_ptr<Room> Room::make(const Premises& premises, std::string name, Tenancy tenancy,
                                 match::Settings settings, match::Match::Origin origin) {
  auto room = std::make_shared<Room>(premises, std::move(name), std::move(tenancy));
  room->match_.emplace(room->name_, std::move(settings), room->services(), origin, now());
  room->publish();
  return room;
}

std::shared_ptr<Room> Room::resume(const Premises& premises, const std::filesystem::path& recording) {
  recording::Playback playback(recording);
  const recording::Label label = playback.label();
  match::Settings settings =
      match::read_label(label, playback.world().stage, premises.options.defaults.timeouts);
  auto room = std::make_shared<Room>(premises, match::sanitize(label.match, wire::kMaxMatchNameBytes),
                                     Tenancy{load_lock(recording)});
  room->recording_ = recording;

  match::Unfinished unfinished{.id = match::sanitize(label.match_id, wire::kMaxMatchNameBytes),
                               .claims = load_claims(recording)};
  unfinished.writer = std::make_unique<recording::Writer>(playback, room->writer_options());
  unfinished.world = playback.world();
  unfinished.lineup = playback.lineup();
  room->match_.emplace(room->name_, std::move(settings), room->services(), std::move(unfinished), now());
  room->publish();
  room->log(fmt::format("is resumed at tick {}, and waits for its players", playback.world().tick));
  return room;
}

void Room::act(const auto& deed) {
  if (!match_) return;
  Metrics& metrics = *premises_.options.metrics;
  const wire::Time start = now();
  try {
    deed(*match_);
    const wire::Time overdue = mind_length();
    const sim::Tick before = match_->world().tick;
    wake_at(std::min(overdue, match_->advance(now())));
    if (match_->world().tick > before) metrics.ticks += match_->world().tick - before;
    publish();
  } catch (const std::exception& error) {
    ++metrics.matches_failed;
    log("has failed: " + text::printable(error.what()), LogEntry::Level::Error);
    match_->abandon({v1::Error::INTERNAL, "the match has met an error in the server"});
    if (!recording_.empty()) remove_claims(recording_);  // Resuming it would meet the same error.
  }
  metrics.match_nanoseconds += std::chrono::nanoseconds(now() - start).count();
  if (!match_->closed()) return;
  match_.reset();
  tenancy_.ticket.reset();
  timer_.cancel();
  premises_.on_closed(shared_from_this());
}

wire::Time Room::mind_length() {
  const Limits& limits = premises_.options.limits;
  const sim::Tick tick = match_->world().tick;
  if (tick < tick_) begun_ = now();
  const wire::Time deadline =
      limits.match_time == wire::Duration{} ? wire::kNever : begun_ + limits.match_time;
  if (limits.match_ticks > 0 && tick >= limits.match_ticks) {
    match_->stop(fmt::format("a match on this server may last {} ticks", limits.match_ticks), now());
  } else if (now() >= deadline) {
    const std::chrono::duration<double> time = limits.match_time;
    match_->stop(fmt::format("a match on this server may last {:g} s", time.count()), now());
    return wire::kNever;
  }
  return deadline;
}

void Room::post(Act deed) {
  asio::post(strand_, [self = shared_from_this(), deed = std::move(deed)] { self->act(deed); });
}

// Waking too early does no harm, so the timer is only ever brought forward.
void Room::wake_at(wire::Time time) {
  if (time >= wake_time_) return;
  wake_time_ = time;
  timer_.expires_at(time);
  timer_.async_wait([self = shared_from_this()](ErrorCode error) {
    if (error) return;
    self->wake_time_ = wire::kNever;
    self->act([](match::Match&) {});
  });
}

void Room::open() {
  post([](match::Match&) {});
}

void Room::give_way() { post(&match::Match::give_way); }

void Room::part(Parting parting) {
  post([this, parting](match::Match& match) {
    if (parting == Parting::WindDown) return match.wind_down("the server is draining");
    if (parting == Parting::Suspend && !recording_.empty())
      return match.suspend("the server is restarting", now());
    match.stop(kStopping, now());
  });
}

std::future<std::string> Room::obey(v1::Order order) {
  const auto outcome = std::make_shared<std::promise<std::string>>();
  std::future<std::string> future = outcome->get_future();
  post([this, outcome, order = std::move(order)](match::Match& match) {
    try {
      const std::string done = carry_out(order, match);
      log("admin: " + done);
      outcome->set_value(done);
    } catch (const wire::ProtocolError&) {
      outcome->set_exception(std::current_exception());
    }
  });
  return future;
}

void Room::admit(Arrival arrival) {
  asio::post(strand_, [this, self = shared_from_this(), arrival = std::move(arrival)]() mutable {
    if (!match_) return premises_.redirect(std::move(arrival));
    const auto decoder = std::make_shared<wire::Decoder>(std::move(arrival.decoder));
    const auto throttle = std::make_shared<Throttle>(premises_.options.limits.message_rate, now(), tick_);
    const auto on_bytes = [self, decoder, throttle](Channel& channel, std::string_view bytes) {
      decoder->feed(bytes);
      self->act([&](match::Match&) { self->read(channel, *decoder, *throttle); });
    };
    const auto on_lost = [self](Channel& channel, const std::string& /*cause*/) {
      self->act([&](match::Match& match) { match.drop(channel); });
    };
    const auto channel = Channel::open(std::move(arrival.carrier), strand_, {on_bytes, on_lost});
    if (!opens(arrival.hello.password(), tenancy_.lock)) {
      return channel->refuse(
          wrong_password("the match " + text::quote(name_), arrival.hello.password(), tenancy_.lock));
    }
    act([&](match::Match& match) {
      match.join(channel, arrival.hello, now());
      read(*channel, *decoder, *throttle);
    });
    if (!match_) channel->close();
  });
}

void Room::read(Channel& channel, wire::Decoder& decoder, Throttle& throttle) {
  // The usual messages fit in here, so that hearing them allocates nothing.
  alignas(std::max_align_t) std::array<char, 1024> memory;  // NOLINT(*-member-init): the arena's to fill.
  google::protobuf::Arena arena(memory.data(), memory.size());
  v1::Envelope& message = *google::protobuf::Arena::CreateMessage<v1::Envelope>(&arena);
  try {
    while (decoder.next(message)) {
      throttle.count(now(), match_->world().tick);
      match_->receive(channel, message, now());
    }
  } catch (const wire::ProtocolError& error) {
    channel.refuse(error);
    match_->drop(channel);
  }
}

void Room::publish() {
  tick_ = match_->world().tick;
  if (std::exchange(roster_serial_, match_->roster_serial()) == match_->roster_serial()) return;
  const std::scoped_lock lock(roster_mutex_);
  roster_ = match_->roster();
}

v1::Roster Room::roster() const {
  const std::scoped_lock lock(roster_mutex_);
  v1::Roster roster = roster_;
  roster.set_tick(tick_);
  roster.set_locked(!tenancy_.lock.empty());
  return roster;
}

match::Services Room::services() {
  match::Services services{.make_secret = make_secret, .log = [this](const std::string& line) { log(line); }};
  services.note_lateness = std::bind_front(&Metrics::note_lateness, premises_.options.metrics);
  if (premises_.options.record_dir.empty()) return services;
  services.open_recording = [this](const sim::World& start, const recording::Lineup& lineup,
                                   recording::Label label) {
    label.started = std::time(nullptr);
    if (premises_.options.metrics->disk_full) throw recording::FileError("the space for recordings is full");
    recording_ = new_recording_path(premises_.options.record_dir, label);
    if (!tenancy_.lock.empty()) save_lock(recording_, tenancy_.lock);
    return std::make_unique<recording::Writer>(recording_, start, lineup, std::move(label), writer_options());
  };
  services.save_claims = [this](const match::Claims& claims) {
    try {
      if (!recording_.empty()) save_claims(recording_, claims);
    } catch (const recording::FileError& error) {
      log(fmt::format("may not be resumable: {}", error.what()), LogEntry::Level::Warning);
    }
  };
  services.close_recording = std::bind_front(&Room::close_recording, this);
  return services;
}

recording::WriterOptions Room::writer_options() {
  const auto on_failure = [weak = weak_from_this(), path = recording_](const std::string& cause) {
    const auto self = weak.lock();
    if (!self) return;
    ++self->premises_.options.metrics->recordings_failed;
    self->log("goes on, but its recording has stopped: " + text::printable(cause), LogEntry::Level::Error);
    self->post([self, path](match::Match& match) {
      remove_claims(path);  // The match will have left this file far behind.
      if (self->recording_ == path) self->recording_.clear();
      match.announce("The recording of this match has stopped: the server cannot write to its disk.", now());
    });
  };
  return {.writer_thread = &premises_.writer_thread, .on_failure = on_failure};
}

void Room::close_recording(recording::Writer& writer, const sim::World& last, const std::string& reason) {
  auto done = [self = shared_from_this(),
               path = std::exchange(recording_, {})](const recording::Closed& closed) {
    if (!path.empty()) remove_claims(path);
    const bool whole = closed.failure.empty();
    if (whole)
      self->log(fmt::format("is recorded in {}, SHA-256 {}", text::printable(path.string()), closed.sha256));
    self->post([name = whole ? path.filename().string() : "", sha256 = closed.sha256](match::Match& match) {
      match.recorded(text::utf8_or_latin1(name), sha256, now());
    });
  };
  writer.finish(last, reason, std::move(done));
}

void Room::log(const std::string& line, LogEntry::Level level) const {
  premises_.options.log({.message = line, .level = level, .match = name_});
}

}  // namespace sortie::net
