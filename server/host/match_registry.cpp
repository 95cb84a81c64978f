#include "host/match_registry.h"

#include <utility>
#include <vector>

#include <boost/asio/post.hpp>
#include <boost/asio/strand.hpp>
#include <fmt/format.h>

#include "host/admission/secrets.h"
#include "host/storage/recording_folder.h"
#include "text/text.h"

namespace sortie::net {
namespace {

void turn_away(asio::io_context& context, Carrier carrier, const wire::ProtocolError& error) {
  const asio::any_io_executor strand = asio::make_strand(context);
  asio::post(strand, [strand, carrier = std::move(carrier), error]() mutable {
    Channel::open(std::move(carrier), strand, {})->refuse(error);
  });
}

wire::ProtocolError no_such_match(const std::string& name) {
  return {v1::Error::NOT_FOUND, "there is no match named " + text::quote(name)};
}

void conceal(v1::Roster& roster) {
  roster.clear_match_id();
  roster.clear_mission();
  roster.clear_seed();
  for (v1::Place& place : *roster.mutable_places()) place.clear_name();
}

}  // namespace

Directory::Directory(asio::io_context& context, const ServerOptions& options, Guard& guard,
                     recording::WriterThread& writer_thread)
    : premises_{.context = context,
                .options = options,
                .writer_thread = writer_thread,
                .on_closed = [this](const std::shared_ptr<Room>& room) { forget(room); },
                .redirect = [this](Arrival arrival) { enter(std::move(arrival)); }},
      guard_(guard) {}

void Directory::resume_all() {
  const std::scoped_lock lock(mutex_);
  for (const std::filesystem::path& path : find_unfinished(premises_.options.record_dir)) {
    try {
      const std::shared_ptr<Room> room = Room::resume(premises_, path);
      if (named_.contains(room->name())) throw std::runtime_error("a newer match has its name");
      add(room);
    } catch (const recording::FileInUse&) {
      continue;  // Another server shares the folder, and is playing it.
    } catch (const std::exception& error) {
      premises_.options.log(
          {text::printable(fmt::format("a match cannot be resumed, and is set aside as {}: {}",
                                       set_aside(path).string(), error.what())),
           LogEntry::Level::Error});
    }
  }
}

void Directory::enter(Arrival arrival) {
  std::shared_ptr<Room> room;
  try {
    room = room_for(*arrival.carrier.caller, arrival.hello);
  } catch (const wire::ProtocolError& error) {
    return turn_away(premises_.context, std::move(arrival.carrier), error);
  }
  room->admit(std::move(arrival));
}

std::shared_ptr<Room> Directory::room_for(const Caller& caller, const v1::Hello& hello) {
  const std::scoped_lock lock(mutex_);
  check_not_stopping();
  if (const auto found = named_.find(hello.match()); found != named_.end()) return found->second;
  if (!hello.match_id().empty()) {
    throw wire::ProtocolError(v1::Error::NOT_FOUND, fmt::format("the match {} is no longer on this server",
                                                                text::quote(hello.match())));
  }
  if (hello.must_exist()) throw no_such_match(hello.match());
  guard_.check_may_create(hello);
  check_room_for_more();
  auto room = Room::make(premises_, hello.match(), {make_lock(hello.password()), guard_.count_match(caller)},
                         premises_.options.defaults, match::Match::Origin::Joined);
  premises_.options.log(
      {.message = "is created by joining", .match = hello.match(), .address = caller.address});
  add(room);
  return room;
}

v1::Roster Directory::create(const Caller& caller, const std::string& name, const std::string& password,
                             match::Settings settings) {
  const auto room = Room::make(premises_, name, {make_lock(password), guard_.count_match(caller)},
                               std::move(settings), match::Match::Origin::Created);
  const std::scoped_lock lock(mutex_);
  check_not_stopping();
  if (const auto old = named_.find(name);
      old != named_.end() && old->second->roster().phase() != v1::PHASE_ENDED) {
    throw wire::ProtocolError(v1::Error::TAKEN,
                              fmt::format("there is already a match named {}", text::quote(name)));
  }
  check_room_for_more();
  premises_.options.log({.message = "is created", .match = name, .address = caller.address});
  add(room);
  return room->roster();
}

std::shared_ptr<Room> Directory::find(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = named_.find(name);
  if (found == named_.end()) throw no_such_match(name);
  return found->second;
}

void Directory::list(bool secrets, v1::MatchList& out) const {
  std::vector<std::shared_ptr<Room>> rooms;
  {  // Threads that play ticks take this lock too, so they do not wait for the rosters to be copied.
    const std::scoped_lock lock(mutex_);
    for (const auto& [name, room] : named_) rooms.push_back(room);
  }
  for (const std::shared_ptr<Room>& room : rooms) {
    v1::Roster& roster = *out.add_matches() = room->roster();
    if (roster.locked() && !secrets) conceal(roster);
  }
}

void Directory::drain() {
  const std::scoped_lock lock(mutex_);
  if (premises_.options.metrics->draining.exchange(true)) return;
  premises_.options.log({"draining: new matches are refused"});
  for (const std::shared_ptr<Room>& room : open_) room->part(Room::Parting::WindDown);
}

void Directory::close_all(Room::Parting parting) {
  std::unique_lock lock(mutex_);
  premises_.options.metrics->draining = true;
  parting_ = parting_.value_or(parting);
  for (const std::shared_ptr<Room>& room : open_) room->part(*parting_);
  emptied_.wait(lock, [this] { return open_.empty(); });
}

void Directory::check_not_stopping() const {
  if (parting_ == Room::Parting::Suspend)
    throw wire::ProtocolError(v1::Error::RESTARTING, "the server is restarting");
  if (parting_) throw wire::ProtocolError(v1::Error::CLOSED, "the server is stopping");
}

void Directory::check_room_for_more() const {
  std::string obstacle = premises_.options.metrics->obstacle();
  if (const int limit = premises_.options.limits.matches; limit > 0 && std::ssize(open_) >= limit)
    obstacle = fmt::format("the server has its limit of {} matches", limit);
  if (!obstacle.empty()) throw wire::ProtocolError(v1::Error::BUSY, "no match can be created: " + obstacle);
}

void Directory::add(const std::shared_ptr<Room>& room) {
  if (const auto old = std::exchange(named_[room->name()], room)) old->give_way();
  open_.insert(room);
  premises_.options.metrics->matches = open_.size();
  ++premises_.options.metrics->matches_opened;
  room->open();
}

void Directory::forget(const std::shared_ptr<Room>& room) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = named_.find(room->name()); found != named_.end() && found->second == room)
    named_.erase(found);
  open_.erase(room);
  premises_.options.metrics->matches = open_.size();
  emptied_.notify_all();
}

}  // namespace sortie::net
