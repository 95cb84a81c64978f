#include "host/match_registry.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <boost/asio/post.hpp>
#include <boost/asio/strand.hpp>
#include <fmt/format.h>

#include "host/admission/secrets.h"
#include "text/text.h"

namespace sortie::host {
namespace {

void refuse_client(asio::io_context& context, net::Stream stream, const wire::ProtocolError& error) {
  const asio::any_io_executor strand = asio::make_strand(context);
  asio::post(strand, [strand, stream = std::move(stream), error]() mutable {
    Channel::open(std::move(stream), strand, {})->refuse(error);
  });
}

wire::ProtocolError no_such_match(const std::string& name) {
  return {v1::Error::NOT_FOUND, "there is no match named " + text::quote(name)};
}

// A restart brings an ended match back as its next round's lobby.
bool is_over(const v1::Roster& roster) {
  const auto has_player = [](const v1::Place& place) { return !place.id().empty(); };
  return roster.phase() == v1::PHASE_ENDED || (roster.phase() == v1::PHASE_LOBBY && roster.round() > 0 &&
                                               std::ranges::none_of(roster.places(), has_player));
}

void redact(v1::Roster& roster) {
  roster.clear_match_id();
  roster.clear_mission();
  roster.clear_seed();
  roster.clear_members();
  roster.clear_host();
  roster.clear_goal();
  roster.clear_playlist();
  roster.clear_settings();
  for (v1::Place& place : *roster.mutable_places()) {
    place.clear_name();
    place.clear_id();
  }
}

}  // namespace

MatchRegistry::MatchRegistry(HostContext context, Admission& admission, asio::any_io_executor passwords)
    : context_(std::move(context)), admission_(admission), passwords_(std::move(passwords)) {
  context_.on_closed = std::bind_front(&MatchRegistry::forget, this);
  context_.redirect = std::bind_front(&MatchRegistry::enter, this);
}

void MatchRegistry::resume_all() {
  const std::scoped_lock lock(mutex_);
  recover_matches(context_.storage, make_secret, [this](RecoveredMatch recovered) {
    add(MatchHost::revive(context_, std::move(recovered)));
  });
}

SavedMatch MatchRegistry::new_saved_match(const std::string& name, const std::string& password) const {
  return context_.storage.new_match(name, digest_password(password), make_secret());
}

void MatchRegistry::enter(PendingClient pending) {
  if (pending.hello.password().empty()) return route(std::move(pending));
  asio::post(passwords_, [this, pending = std::move(pending)]() mutable { route(std::move(pending)); });
}

void MatchRegistry::route(PendingClient pending) {
  const std::string& password = pending.hello.password();
  std::shared_ptr<MatchHost> hosted;
  try {
    hosted = find_or_create(*pending.client, pending.hello);
    if (!password_matches(password, hosted->password_digest()))
      throw wrong_password("the match " + text::quote(hosted->name()), password, hosted->password_digest());
  } catch (const wire::ProtocolError& error) {
    return refuse_client(context_.io, std::move(pending.stream), error);
  }
  hosted->admit(std::move(pending));
}

std::shared_ptr<MatchHost> MatchRegistry::find_or_create(const ClientInfo& client, const v1::Hello& hello) {
  std::unique_lock lock(mutex_);
  const auto existing = [&] {
    check_not_stopping();
    const auto found = named_.find(hello.match());
    return found == named_.end() ? nullptr : found->second;
  };
  if (auto found = existing()) return found;
  if (!hello.match_id().empty()) {
    throw wire::ProtocolError(v1::Error::NOT_FOUND, fmt::format("the match {} is no longer on this server",
                                                                text::quote(hello.match())));
  }
  if (hello.must_exist()) throw no_such_match(hello.match());
  admission_.check_may_create(hello);
  lock.unlock();  // Threads that play ticks take it too.
  const SavedMatch saved = new_saved_match(hello.match(), hello.password());
  lock.lock();
  if (auto found = existing()) return found;
  check_capacity();
  auto hosted = MatchHost::make(context_, saved, admission_.count_match(client), context_.options.defaults,
                                match::Match::Origin::Joined, "");
  context_.options.log(
      {.message = "is created by joining", .match = hello.match(), .address = client.address});
  add(hosted);
  return hosted;
}

v1::Roster MatchRegistry::create(const ClientInfo& client, const v1::Hello& hello,
                                 const std::string& password, match::Settings settings) {
  const std::string& name = hello.match();
  const auto hosted =
      MatchHost::make(context_, new_saved_match(name, password), admission_.count_match(client),
                      std::move(settings), match::Match::Origin::Created, hello.secret());
  std::unique_lock lock(mutex_);
  check_not_stopping();
  if (const auto old = named_.find(name); old != named_.end() && !is_over(old->second->roster())) {
    throw wire::ProtocolError(v1::Error::TAKEN,
                              fmt::format("there is already a match named {}", text::quote(name)));
  }
  check_capacity();
  context_.options.log({.message = "is created", .match = name, .address = client.address});
  add(hosted);
  lock.unlock();
  const v1::Roster roster = hosted->roster();
  hosted->wait_until_saved();
  return roster;
}

std::shared_ptr<MatchHost> MatchRegistry::find(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = named_.find(name);
  if (found == named_.end()) throw no_such_match(name);
  return found->second;
}

void MatchRegistry::list(bool secrets, v1::MatchList& out) const {
  std::vector<std::shared_ptr<MatchHost>> all;
  {  // Threads that play ticks take this lock too, so they do not wait for the rosters to be copied.
    const std::scoped_lock lock(mutex_);
    for (const auto& [name, hosted] : named_) all.push_back(hosted);
  }
  for (const std::shared_ptr<MatchHost>& hosted : all) {
    v1::Roster& roster = *out.add_matches() = hosted->roster();
    if (roster.locked() && !secrets) redact(roster);
  }
}

void MatchRegistry::enforce_bans() {
  const std::scoped_lock lock(mutex_);
  for (const std::shared_ptr<MatchHost>& hosted : open_) hosted->enforce_bans();
}

void MatchRegistry::drain(MatchHost::CloseMode mode) {
  const std::scoped_lock lock(mutex_);
  if (context_.options.metrics->draining.exchange(true)) return;
  context_.options.log({"draining: new matches are refused"});
  for (const std::shared_ptr<MatchHost>& hosted : open_) hosted->close(mode);
}

void MatchRegistry::close_all(MatchHost::CloseMode mode) {
  std::unique_lock lock(mutex_);
  context_.options.metrics->draining = true;
  close_mode_ = close_mode_.value_or(mode);
  for (const std::shared_ptr<MatchHost>& hosted : open_) hosted->close(*close_mode_);
  all_closed_.wait(lock, [this] { return open_.empty(); });
}

void MatchRegistry::check_not_stopping() const {
  if (close_mode_ == MatchHost::CloseMode::Suspend)
    throw wire::ProtocolError(v1::Error::RESTARTING, "the server is restarting");
  if (close_mode_) throw wire::ProtocolError(v1::Error::CLOSED, "the server is stopping");
}

void MatchRegistry::check_capacity() const {
  std::string reason = context_.options.metrics->refusal_reason();
  if (const int limit = context_.options.limits.matches; limit > 0 && std::ssize(open_) >= limit)
    reason = fmt::format("the server has its limit of {} matches", limit);
  if (!reason.empty()) throw wire::ProtocolError(v1::Error::BUSY, "no match can be created: " + reason);
}

void MatchRegistry::add(const std::shared_ptr<MatchHost>& hosted) {
  if (const auto old = std::exchange(named_[hosted->name()], hosted)) old->give_way();
  open_.insert(hosted);
  context_.options.metrics->matches = open_.size();
  ++context_.options.metrics->matches_opened;
  hosted->open();
}

void MatchRegistry::forget(const std::shared_ptr<MatchHost>& hosted) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = named_.find(hosted->name()); found != named_.end() && found->second == hosted)
    named_.erase(found);
  open_.erase(hosted);
  context_.options.metrics->matches = open_.size();
  all_closed_.notify_all();
}

}  // namespace sortie::host
