#include "host/admission/admission.h"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>

#include "host/admission/secrets.h"
#include "host/transport/clock.h"
#include "host/transport/protocol_sniffer.h"
#include "match/identity.h"
#include "mission/cost/tick_cost.h"
#include "text/text.h"

namespace sortie::host {
namespace {

using net::now;

constexpr int kMaxBeingRefused = 128;
constexpr int kMessageBurstSeconds = 10;

int limit_for(const ClientInfo& client, std::optional<int> chosen, int by_default) {
  return chosen.value_or(client.loopback ? 0 : by_default);
}

}  // namespace

ClientInfo::ClientInfo(Metrics& server_metrics) : metrics(server_metrics) {
  ++metrics.connections;
  ++metrics.connections_accepted;
}

ClientInfo::~ClientInfo() { --metrics.connections; }

wire::RateLimiter make_message_limiter(const ServerLimits& limits) {
  return {limits.message_rate, std::chrono::seconds(1),
          std::int64_t{limits.message_rate} * kMessageBurstSeconds};
}

void count_message(wire::RateLimiter& limiter, const ServerLimits& limits, wire::Time now) {
  if (limiter.take(now)) return;
  throw wire::ProtocolError(
      v1::Error::TOO_FAST,
      fmt::format("a client may send {} messages a second, and one for each tick", limits.message_rate));
}

bool has_upload(const v1::CreateMatch& request) {
  return !request.files().empty() || std::ranges::any_of(request.playlist(), has_upload);
}

std::optional<wire::ProtocolError> ban_on(const BanList& bans, const ClientInfo& client,
                                          const v1::Hello& hello) {
  return bans.refusal(hello.secret().empty() ? "" : match::player_id(hello.secret()), client.address,
                      std::time(nullptr));
}

bool Admission::admit(ClientInfo& client) {
  const int limit = options_.limits.connections;
  client.server_permit = connections_.take("", limit);
  return client.server_permit ||
         mark_refused(client, fmt::format("the server has its limit of {} connections", limit));
}

bool Admission::identify(ClientInfo& client, const boost::asio::ip::address& address) {
  client.address = Network(address).to_string();
  client.loopback = unmapped(address).is_loopback();
  if (client.refusal) return true;
  const int limit = limit_for(client, options_.limits.connections_per_address, kDefaultConnectionsPerAddress);
  client.address_permit = connections_.take(client.address, limit);
  return client.address_permit ||
         mark_refused(client, fmt::format("one address may have at most {} connections", limit));
}

bool Admission::mark_refused(ClientInfo& client, const std::string& cause) {
  client.refusal.emplace(v1::Error::BUSY, cause);
  client.server_permit = refused_.take("", kMaxBeingRefused);
  return client.server_permit != nullptr;
}

void Admission::check_failed_attempts(const ClientInfo& client, const v1::Hello& hello) {
  if (hello.password().empty() && hello.create_token().empty() && hello.admin_token().empty()) return;
  if (!failed_attempts_.allows(client.address, now())) {
    throw wire::ProtocolError(v1::Error::BUSY,
                              "too many wrong passwords or tokens from this address: wait a minute");
  }
}

void Admission::check_not_banned(const ClientInfo& client, const v1::Hello& hello) const {
  if (const auto ban = ban_on(bans_, client, hello)) throw wire::ProtocolError(*ban);
}

bool Admission::is_admin(const v1::Hello& hello) const {
  if (hello.admin_token().empty()) return false;
  if (options_.admin_token.empty()) {
    throw wire::ProtocolError(v1::Error::FORBIDDEN,
                              "this server has no admin token: see sortied --admin-token-file");
  }
  if (same_secret(hello.admin_token(), options_.admin_token)) return true;
  throw wire::ProtocolError(v1::Error::FORBIDDEN, "the admin token is wrong");
}

void Admission::check_may_create(const v1::Hello& hello) const {
  if (options_.create_token.empty() || same_secret(hello.create_token(), options_.create_token)) return;
  throw wire::ProtocolError(v1::Error::FORBIDDEN,
                            hello.create_token().empty()
                                ? "creating a match on this server needs its create token"
                                : "the create token is wrong");
}

void Admission::check_upload_size(std::size_t bytes) const {
  if (bytes <= options_.limits.upload_bytes) return;
  throw wire::ProtocolError(v1::Error::TOO_LARGE, fmt::format("an upload of {} bytes is over the limit of {}",
                                                              bytes, options_.limits.upload_bytes));
}

void Admission::check_missions(const match::Request& uploaded) const {
  for (const sim::Mission* const mission : match::missions_of(uploaded)) {
    sim::Limits::fields([&](std::string_view name, int sim::Limits::* member, const auto& /*range*/) {
      const int asked = mission->limits.*member;
      const int most = options_.limits.mission.*member;
      if (most == 0 || asked <= most) return;
      throw wire::ProtocolError(
          v1::Error::TOO_LARGE,
          fmt::format("the mission's limits.{} is {}, and this server allows {}", name, asked, most));
    });
    // For the most seats and the costliest settings, since the match's host can change those later.
    if (options_.limits.tick_cost == 0) continue;
    if (const auto excess =
            mission::excess_cost(mission::worst_tick_cost(*mission), options_.limits.tick_cost)) {
      throw wire::ProtocolError(
          v1::Error::TOO_LARGE,
          fmt::format("this server cannot afford the mission {}: {}", text::quote(mission->name), *excess));
    }
  }
}

void Admission::count_join(const ClientInfo& client) {
  const int limit = limit_for(client, options_.limits.joins_per_address, kDefaultJoinsPerAddress);
  if (!joins_.wait_or_take(client.address, limit, now())) return;
  throw wire::ProtocolError(v1::Error::BUSY, fmt::format("one address may join {} times a minute", limit));
}

bool Admission::count_tls_handshake(const ClientInfo& client) {
  const int limit =
      limit_for(client, options_.limits.tls_handshakes_per_address, kDefaultTlsHandshakesPerAddress);
  if (!tls_handshakes_.wait_or_take(client.address, limit, now())) return true;
  ++options_.metrics->tls_handshakes_refused;
  return false;
}

std::optional<std::string> Admission::count_http_request(const ClientInfo& client) {
  const int limit =
      limit_for(client, options_.limits.http_requests_per_address, kDefaultHttpRequestsPerAddress);
  const std::optional<wire::Duration> wait = http_requests_.wait_or_take(client.address, limit, now());
  if (!wait) return std::nullopt;
  ++options_.metrics->http_requests_refused;
  return net::too_many_requests(fmt::format("one address may make {} HTTP requests a minute", limit), *wait);
}

void Admission::check_request_time(const ClientInfo& client) {
  if (request_nanoseconds_.allows(client.address, now())) return;
  const int limit = limit_for(client, options_.limits.request_milliseconds, kDefaultRequestMilliseconds);
  throw wire::ProtocolError(v1::Error::BUSY,
                            fmt::format("the requests of one address may take {} ms a minute", limit));
}

void Admission::record_request_time(const ClientInfo& client, wire::Duration spent) {
  const std::chrono::nanoseconds limit = std::chrono::milliseconds(
      limit_for(client, options_.limits.request_milliseconds, kDefaultRequestMilliseconds));
  request_nanoseconds_.charge(client.address, limit.count(), now(), std::chrono::nanoseconds(spent).count());
}

Permit Admission::count_match(const ClientInfo& client) {
  const int limit = limit_for(client, options_.limits.matches_per_address, kDefaultMatchesPerAddress);
  if (Permit permit = matches_.take(client.address, limit)) return permit;
  throw wire::ProtocolError(v1::Error::BUSY,
                            fmt::format("one address may have at most {} open matches", limit));
}

// Other refusals are only counted, or strangers could fill the log.
void Admission::record_refusal(const ClientInfo& client, const wire::ProtocolError& error) {
  ++options_.metrics->refusals[error.code()];
  if (error.code() != v1::Error::WRONG_PASSWORD && error.code() != v1::Error::FORBIDDEN) return;
  if (!failed_attempts_.allows(client.address, now())) return;
  failed_attempts_.charge(client.address, kMaxWrongSecrets, now());
  options_.log({.message = fmt::format("refused: {}", error.what()),
                .level = LogEntry::Level::Warning,
                .address = client.address});
}

}  // namespace sortie::host
