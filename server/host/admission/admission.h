// Decides what a client may have, by its address and the tokens that it shows. From any thread.
#pragma once

#include <optional>
#include <string>

#include <boost/asio/ip/address.hpp>

#include "host/admission/quota.h"
#include "host/admission/tally.h"
#include "host/server.h"
#include "wire/framing.h"

namespace sortie::net {

class Guard;

// The other end of an accepted connection, and its share of the limits for as long as it is open.
struct Caller {
  Caller(Guard& its_guard, Metrics& its_vitals);
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;
  ~Caller();

  Guard& guard;
  Metrics& metrics;
  std::string address;  // For IPv6 its /64, since one subscriber has all of that.
  bool loopback = false;
  Ticket among_all;
  Ticket among_own;
  // It is over a limit, and is heard only to tell it so in its own language.
  std::optional<wire::ProtocolError> refusal;
};

class Guard {
 public:
  explicit Guard(const ServerOptions& options) : options_(options) {}

  // These two set the caller's refusal if it is one too many. They return false if so many are being refused
  // that this one cannot be waited for.
  bool admit(Caller& caller);
  bool identify(Caller& caller, boost::asio::ip::address address);

  // The checks throw wire::ProtocolError. This one stops an address that has guessed wrong too often.
  void check_guessing(const Caller& caller, const v1::Hello& hello);
  // False if the hello has no admin token.
  [[nodiscard]] bool is_admin(const v1::Hello& hello) const;
  void check_may_create(const v1::Hello& hello) const;
  void check_upload_size(std::size_t bytes) const;
  void check_upload(const sim::Limits& asked) const;
  // A join costs its match a keyframe, and the host a line of log.
  void count_join(const Caller& caller);
  // Visitors share one thread, and a request may take seconds.
  void check_request_time(const Caller& caller);
  // To be held for as long as the match is open.
  Ticket count_match(const Caller& caller);

  void note_request_time(const Caller& caller, wire::Duration spent);
  void note_refusal(const Caller& caller, const wire::ProtocolError& error);

 private:
  bool turn_down(Caller& caller, const std::string& cause);

  const ServerOptions& options_;
  Quota connections_;
  Quota matches_;
  Quota refused_;
  Tally wrong_guesses_;
  Tally joins_;
  Tally request_nanoseconds_;
};

}  // namespace sortie::net
