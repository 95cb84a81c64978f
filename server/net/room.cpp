#include "net/room.h"

#include <array>
#include <ctime>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/strand.hpp>
#include <fmt/format.h>
#include <openssl/rand.h>

#include "net/archive.h"
#include "replay/playback.h"
#include "text/text.h"

namespace sortie::net {
namespace {

std::string make_secret() {
  std::array<unsigned char, 16> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1)
    throw std::runtime_error("the system has no random numbers");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace

Room::Room(const Premises& premises, std::string name)
    : premises_(premises),
      name_(std::move(name)),
      strand_(asio::make_strand(premises.context)),
      timer_(strand_) {}

std::shared_ptr<Room> Room::make(const Premises& premises, std::string name, match::Settings settings,
                                 match::Match::Origin origin) {
  auto room = std::make_shared<Room>(premises, std::move(name));
  room->match_.emplace(room->name_, std::move(settings), room->services(), origin, now());
  room->publish();
  return room;
}

std::shared_ptr<Room> Room::resume(const Premises& premises, const std::filesystem::path& recording) {
  replay::Playback playback(recording);
  const replay::Label label = playback.label();
  match::Settings settings =
      match::read_label(label, playback.world().stage, premises.options.defaults.timeouts);
  auto room = std::make_shared<Room>(premises, match::tamed(label.match, wire::kMaxMatchNameBytes));
  room->recording_ = recording;

  match::Unfinished unfinished{.id = match::tamed(label.match_id, wire::kMaxMatchNameBytes),
                               .claims = load_claims(recording)};
  unfinished.writer = std::make_unique<replay::Writer>(playback, room->writer_options());
  unfinished.world = playback.world();
  unfinished.lineup = playback.lineup();
  room->match_.emplace(room->name_, std::move(settings), room->services(), std::move(unfinished), now());
  room->publish();
  room->log(fmt::format("is resumed at tick {}, and waits for its players", playback.world().tick));
  return room;
}

void Room::act(const auto& deed) {
  if (!match_) return;
  try {
    deed(*match_);
    wake_at(match_->advance(now()));
    publish();
  } catch (const std::exception& error) {
    log("has failed: " + text::printable(error.what()));
    match_->abandon({v1::Error::INTERNAL, "the match has met an error in the server"});
    if (!recording_.empty()) remove_claims(recording_);  // Resuming it would meet the same error.
  }
  if (!match_->closed()) return;
  match_.reset();
  timer_.cancel();
  premises_.on_closed(shared_from_this());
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

void Room::stop() {
  post([](match::Match& match) { match.stop("the server is stopping", now()); });
}

void Room::admit(Arrival arrival) {
  asio::post(strand_, [this, self = shared_from_this(), arrival = std::move(arrival)]() mutable {
    if (!match_) return premises_.redirect(std::move(arrival));
    const auto decoder = std::make_shared<wire::Decoder>(std::move(arrival.decoder));
    const auto on_bytes = [self, decoder](Channel& channel, std::string_view bytes) {
      decoder->feed(bytes);
      self->act([&](match::Match&) { self->read(channel, *decoder); });
    };
    const auto on_lost = [self](Channel& channel, const std::string& /*cause*/) {
      self->act([&](match::Match& match) { match.drop(channel); });
    };
    const auto channel = Channel::open(std::move(arrival.carrier), strand_, {on_bytes, on_lost});
    act([&](match::Match& match) {
      match.join(channel, arrival.hello, now());
      read(*channel, *decoder);
    });
    if (!match_) channel->close();
  });
}

void Room::read(Channel& channel, wire::Decoder& decoder) {
  try {
    while (decoder.next(incoming_)) match_->receive(channel, incoming_, now());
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
  return roster;
}

match::Services Room::services() {
  match::Services services{.make_secret = make_secret, .log = [this](const std::string& line) { log(line); }};
  if (premises_.options.record_dir.empty()) return services;
  services.open_recording = [this](const sim::World& start, const replay::Lineup& lineup,
                                   replay::Label label) {
    label.started = std::time(nullptr);
    recording_ = new_recording_path(premises_.options.record_dir, label);
    return std::make_unique<replay::Writer>(recording_, start, lineup, std::move(label), writer_options());
  };
  services.save_claims = [this](const match::Claims& claims) {
    try {
      if (!recording_.empty()) save_claims(recording_, claims);
    } catch (const replay::FileError& error) {
      log(fmt::format("may not be resumable: {}", error.what()));
    }
  };
  services.close_recording = std::bind_front(&Room::close_recording, this);
  return services;
}

replay::WriterOptions Room::writer_options() {
  const auto on_failure = [weak = weak_from_this(), path = recording_](const std::string& cause) {
    const auto self = weak.lock();
    if (!self) return;
    self->log("goes on, but its recording has stopped: " + text::printable(cause));
    self->post([self, path](match::Match& match) {
      remove_claims(path);  // The match will have left this file far behind.
      if (self->recording_ == path) self->recording_.clear();
      match.announce("The recording of this match has stopped: the server cannot write to its disk.", now());
    });
  };
  return {.scribe = &premises_.scribe, .on_failure = on_failure};
}

void Room::close_recording(replay::Writer& writer, const sim::World& last, const std::string& reason) {
  auto done = [self = shared_from_this(),
               path = std::exchange(recording_, {})](const replay::Closed& closed) {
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

void Room::log(const std::string& line) const {
  premises_.options.log(fmt::format("match {}: {}", text::quote(name_), line));
}

}  // namespace sortie::net
