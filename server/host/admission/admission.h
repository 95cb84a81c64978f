// Decides what a client may have, by its address and the tokens that it shows. From any thread.
#pragma once

#include <optional>
#include <string>

#include <boost/asio/ip/address.hpp>

#include "host/admission/address_limiter.h"
#include "host/admission/ban_list.h"
#include "host/admission/quota.h"
#include "host/config/server_options.h"
#include "match/request.h"
#include "wire/framing.h"

namespace sortie::host {

// The other end of an accepted connection, and its share of the limits for as long as it is open.
struct ClientInfo {
  explicit ClientInfo(Metrics& server_metrics);
  ClientInfo(const ClientInfo&) = delete;
  ClientInfo& operator=(const ClientInfo&) = delete;
  ~ClientInfo();

  Metrics& metrics;
  std::string address;  // Its Network's text.
  bool loopback = false;
  Permit server_permit;
  Permit address_permit;
  // It is over a limit, and is read only to tell it so in its own protocol.
  std::optional<wire::ProtocolError> refusal;
};

// For one connection's messages.
wire::RateLimiter make_message_limiter(const ServerLimits& limits);
// Throws wire::ProtocolError if the message is one too many.
void count_message(wire::RateLimiter& limiter, const ServerLimits& limits, wire::Time now);

// Whether it, or a round of its playlist, brings a mission of its own.
bool has_upload(const v1::CreateMatch& request);

// What to tell the client if it is banned.
std::optional<wire::ProtocolError> ban_on(const BanList& bans, const ClientInfo& client,
                                          const v1::Hello& hello);

class Admission {
 public:
  // Throws std::exception if the file of bans cannot be read.
  explicit Admission(const ServerOptions& options) : options_(options), bans_(options.ban_file) {}

  // These two set the client's refusal if it is one too many. They return false if so many are being refused
  // that this one cannot be waited for.
  bool admit(ClientInfo& client);
  bool identify(ClientInfo& client, const boost::asio::ip::address& address);

  // The checks throw wire::ProtocolError. This one stops an address that has guessed wrong too often.
  void check_failed_attempts(const ClientInfo& client, const v1::Hello& hello);
  void check_not_banned(const ClientInfo& client, const v1::Hello& hello) const;
  // False if the hello has no admin token.
  [[nodiscard]] bool is_admin(const v1::Hello& hello) const;
  void check_may_create(const v1::Hello& hello) const;
  void check_upload_size(std::size_t bytes) const;
  // Its own and its playlist's.
  void check_missions(const match::Request& uploaded) const;
  // A join costs its match a keyframe, and the server a line of log.
  void count_join(const ClientInfo& client);
  // Visitors share one thread, and a request may take seconds.
  void check_request_time(const ClientInfo& client);
  // To be held for as long as the match is open.
  Permit count_match(const ClientInfo& client);

  // False if it is one too many. The client cannot be told so without that handshake.
  bool count_tls_handshake(const ClientInfo& client);
  // The response with which to refuse it, if it is one too many.
  std::optional<std::string> count_http_request(const ClientInfo& client);

  void record_request_time(const ClientInfo& client, wire::Duration spent);
  void record_refusal(const ClientInfo& client, const wire::ProtocolError& error);

  BanList& bans() { return bans_; }

 private:
  bool mark_refused(ClientInfo& client, const std::string& cause);

  const ServerOptions& options_;
  BanList bans_;
  Quota connections_;
  Quota matches_;
  Quota refused_;
  AddressLimiter failed_attempts_;
  AddressLimiter joins_;
  AddressLimiter tls_handshakes_;
  AddressLimiter http_requests_;
  AddressLimiter request_nanoseconds_;
};

}  // namespace sortie::host
