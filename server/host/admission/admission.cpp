#include "host/admission/admission.h"

#include <algorithm>

#include <fmt/format.h>

#include "host/admission/secrets.h"
#include "host/transport/channel.h"

namespace sortie::net {
namespace {

constexpr int kMaxBeingRefused = 128;
constexpr int kIpv6NetworkBytes = 8;

int limit_for(const Caller& caller, std::optional<int> chosen, int usual) {
  return chosen.value_or(caller.loopback ? 0 : usual);
}

std::string subscriber_of(const boost::asio::ip::address& address) {
  if (address.is_v4()) return address.to_string();
  auto bytes = address.to_v6().to_bytes();
  std::fill(bytes.begin() + kIpv6NetworkBytes, bytes.end(), 0);
  return boost::asio::ip::address_v6(bytes).to_string() + "/64";
}

}  // namespace

Caller::Caller(Guard& its_guard, Metrics& its_vitals) : guard(its_guard), metrics(its_vitals) {
  ++metrics.connections;
  ++metrics.connections_accepted;
}

Caller::~Caller() { --metrics.connections; }

bool Guard::admit(Caller& caller) {
  const int limit = options_.limits.connections;
  caller.among_all = connections_.take("", limit);
  return caller.among_all ||
         turn_down(caller, fmt::format("the server has its limit of {} connections", limit));
}

bool Guard::identify(Caller& caller, boost::asio::ip::address address) {
  if (address.is_v6() && address.to_v6().is_v4_mapped())
    address = boost::asio::ip::make_address_v4(boost::asio::ip::v4_mapped, address.to_v6());
  caller.address = subscriber_of(address);
  caller.loopback = address.is_loopback();
  if (caller.refusal) return true;
  const int limit = limit_for(caller, options_.limits.connections_per_address, kUsualConnectionsPerAddress);
  caller.among_own = connections_.take(caller.address, limit);
  return caller.among_own ||
         turn_down(caller, fmt::format("one address may have at most {} connections", limit));
}

bool Guard::turn_down(Caller& caller, const std::string& cause) {
  caller.refusal.emplace(v1::Error::BUSY, cause);
  caller.among_all = refused_.take("", kMaxBeingRefused);
  return caller.among_all != nullptr;
}

void Guard::check_guessing(const Caller& caller, const v1::Hello& hello) {
  if (hello.password().empty() && hello.create_token().empty() && hello.admin_token().empty()) return;
  if (wrong_guesses_.sum(caller.address, now()) >= kMaxWrongSecrets) {
    throw wire::ProtocolError(v1::Error::BUSY,
                              "too many wrong passwords or tokens from this address: wait a minute");
  }
}

bool Guard::is_admin(const v1::Hello& hello) const {
  if (hello.admin_token().empty()) return false;
  if (options_.admin_token.empty()) {
    throw wire::ProtocolError(v1::Error::FORBIDDEN,
                              "this server has no admin token: see sortied --admin-token-file");
  }
  if (same_secret(hello.admin_token(), options_.admin_token)) return true;
  throw wire::ProtocolError(v1::Error::FORBIDDEN, "the admin token is wrong");
}

void Guard::check_may_create(const v1::Hello& hello) const {
  if (options_.create_token.empty() || same_secret(hello.create_token(), options_.create_token)) return;
  throw wire::ProtocolError(v1::Error::FORBIDDEN,
                            hello.create_token().empty()
                                ? "creating a match on this server needs its create token"
                                : "the create token is wrong");
}

void Guard::check_upload_size(std::size_t bytes) const {
  if (bytes <= options_.limits.upload_bytes) return;
  throw wire::ProtocolError(v1::Error::TOO_LARGE, fmt::format("an upload of {} bytes is over the limit of {}",
                                                              bytes, options_.limits.upload_bytes));
}

void Guard::check_upload(const sim::Limits& asked) const {
  sim::Limits::fields([&](std::string_view name, int sim::Limits::* member, const auto& /*range*/) {
    const int most = options_.limits.mission.*member;
    if (most == 0 || asked.*member <= most) return;
    throw wire::ProtocolError(
        v1::Error::TOO_LARGE,
        fmt::format("the mission's limits.{} is {}, and this server allows {}", name, asked.*member, most));
  });
}

void Guard::count_join(const Caller& caller) {
  const int limit = limit_for(caller, options_.limits.joins_per_address, kUsualJoinsPerAddress);
  if (limit == 0 || joins_.add(caller.address, 1, now()) <= limit) return;
  throw wire::ProtocolError(v1::Error::BUSY, fmt::format("one address may join {} times a minute", limit));
}

void Guard::check_request_time(const Caller& caller) {
  const int limit = limit_for(caller, options_.limits.request_milliseconds, kUsualRequestMilliseconds);
  const std::chrono::nanoseconds spent(request_nanoseconds_.sum(caller.address, now()));
  if (limit == 0 || spent < std::chrono::milliseconds(limit)) return;
  throw wire::ProtocolError(v1::Error::BUSY,
                            fmt::format("the requests of one address may take {} ms a minute", limit));
}

void Guard::note_request_time(const Caller& caller, wire::Duration spent) {
  request_nanoseconds_.add(caller.address, std::chrono::nanoseconds(spent).count(), now());
}

Ticket Guard::count_match(const Caller& caller) {
  const int limit = limit_for(caller, options_.limits.matches_per_address, kUsualMatchesPerAddress);
  if (Ticket ticket = matches_.take(caller.address, limit)) return ticket;
  throw wire::ProtocolError(v1::Error::BUSY,
                            fmt::format("one address may have at most {} open matches", limit));
}

// Other refusals are only counted, or strangers could fill the log.
void Guard::note_refusal(const Caller& caller, const wire::ProtocolError& error) {
  ++options_.metrics->refusals[error.code()];
  if (error.code() != v1::Error::WRONG_PASSWORD && error.code() != v1::Error::FORBIDDEN) return;
  if (wrong_guesses_.add(caller.address, 1, now()) > kMaxWrongSecrets) return;
  options_.log({.message = fmt::format("refused: {}", error.what()),
                .level = LogEntry::Level::Warning,
                .address = caller.address});
}

}  // namespace sortie::net
