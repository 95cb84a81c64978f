// Who is kept out of a match: the banned, those just kicked, and strangers while it is locked.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "match/members.h"
#include "wire/framing.h"

namespace sortie::match {

class Access {
 public:
  static constexpr wire::Duration kKickTime = std::chrono::minutes(1);
  static constexpr std::size_t kMaxBans = 256;

  struct Applicant {
    std::string id;
    bool has_secret = false;
    bool known = false;  // It owns the match, or has been in it and was not removed.
    Address address;
  };

  // Throws wire::ProtocolError.
  void check(const Applicant& applicant, wire::Time now) const;

  void kick(const Member& member, wire::Time now);
  // Throws wire::ProtocolError if there are too many.
  void ban(v1::Ban ban);
  // Lifts those with the order's id, address or name, and says how many.
  std::size_t unban(const v1::Order& order);
  void set_locked(bool locked) { locked_ = locked; }

  [[nodiscard]] const std::vector<v1::Ban>& bans() const { return bans_; }
  [[nodiscard]] bool locked() const { return locked_; }

 private:
  std::vector<v1::Ban> bans_;
  std::map<std::string, wire::Time> kicked_until_;  // By id.
  bool locked_ = false;
};

}  // namespace sortie::match
