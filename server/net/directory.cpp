#include "net/directory.h"

#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/strand.hpp>
#include <fmt/format.h>

#include "net/archive.h"
#include "text/text.h"

namespace sortie::net {
namespace {

void turn_away(asio::io_context& context, Carrier carrier, const wire::ProtocolError& error) {
  const asio::any_io_executor strand = asio::make_strand(context);
  asio::post(strand, [strand, carrier = std::move(carrier), error]() mutable {
    Channel::open(std::move(carrier), strand, {})->refuse(error);
  });
}

}  // namespace

Directory::Directory(asio::io_context& context, const ServerOptions& options, replay::Scribe& scribe)
    : premises_{.context = context,
                .options = options,
                .scribe = scribe,
                .on_closed = [this](const std::shared_ptr<Room>& room) { forget(room); },
                .redirect = [this](Arrival arrival) { enter(std::move(arrival)); }} {}

void Directory::resume_all() {
  const std::scoped_lock lock(mutex_);
  for (const std::filesystem::path& path : find_unfinished(premises_.options.record_dir)) {
    try {
      const std::shared_ptr<Room> room = Room::resume(premises_, path);
      if (named_.contains(room->name())) throw std::runtime_error("a newer match has its name");
      add(room);
    } catch (const replay::FileInUse&) {
      continue;  // Another server shares the folder, and is playing it.
    } catch (const std::exception& error) {
      premises_.options.log(text::printable(fmt::format(
          "a match cannot be resumed, and is set aside as {}: {}", set_aside(path).string(), error.what())));
    }
  }
}

void Directory::enter(Arrival arrival) {
  std::shared_ptr<Room> room;
  try {
    room = room_for(arrival.hello);
  } catch (const wire::ProtocolError& error) {
    return turn_away(premises_.context, std::move(arrival.carrier), error);
  }
  room->admit(std::move(arrival));
}

std::shared_ptr<Room> Directory::room_for(const v1::Hello& hello) {
  const std::scoped_lock lock(mutex_);
  check_not_stopping();
  if (const auto found = named_.find(hello.match()); found != named_.end()) return found->second;
  if (!hello.match_id().empty()) {
    throw wire::ProtocolError(v1::Error::NOT_FOUND, fmt::format("the match {} is no longer on this server",
                                                                text::quote(hello.match())));
  }
  if (hello.must_exist()) {
    throw wire::ProtocolError(v1::Error::NOT_FOUND, "there is no match named " + text::quote(hello.match()));
  }
  auto room = Room::make(premises_, hello.match(), premises_.options.defaults, match::Match::Origin::Joined);
  add(room);
  return room;
}

v1::Roster Directory::create(const std::string& name, match::Settings settings) {
  const auto room = Room::make(premises_, name, std::move(settings), match::Match::Origin::Created);
  const std::scoped_lock lock(mutex_);
  check_not_stopping();
  if (const auto old = named_.find(name);
      old != named_.end() && old->second->roster().phase() != v1::PHASE_ENDED) {
    throw wire::ProtocolError(v1::Error::TAKEN,
                              fmt::format("there is already a match named {}", text::quote(name)));
  }
  add(room);
  return room->roster();
}

void Directory::list(v1::MatchList& out) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, room] : named_) *out.add_matches() = room->roster();
}

void Directory::stop() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  for (const std::shared_ptr<Room>& room : open_) room->stop();
  emptied_.wait(lock, [this] { return open_.empty(); });
}

void Directory::check_not_stopping() const {
  if (stopping_) throw wire::ProtocolError(v1::Error::CLOSED, "the server is stopping");
}

void Directory::add(const std::shared_ptr<Room>& room) {
  named_[room->name()] = room;
  open_.insert(room);
  room->open();
}

void Directory::forget(const std::shared_ptr<Room>& room) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = named_.find(room->name()); found != named_.end() && found->second == room) {
    named_.erase(found);
  }
  open_.erase(room);
  emptied_.notify_all();
}

}  // namespace sortie::net
