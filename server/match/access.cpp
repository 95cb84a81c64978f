#include "match/access.h"

#include <utility>

#include <fmt/format.h>

#include "text/text.h"

namespace sortie::match {

// A new secret costs nothing, so a ban also holds for newcomers from its address. Friends behind the same
// router who are known already are spared, and so are clients with a secret on the server's own machine.
void Access::check(const Applicant& applicant, wire::Time now) const {
  const bool held_to_address = !applicant.known && !applicant.address.text.empty() &&
                               !(applicant.address.loopback && applicant.has_secret);
  for (const v1::Ban& ban : bans_) {
    if (ban.id() != applicant.id && !(held_to_address && ban.address() == applicant.address.text)) continue;
    throw wire::ProtocolError(v1::Error::BANNED, fmt::format("this {} is banned from the match{}{}",
                                                             ban.id() == applicant.id ? "player" : "address",
                                                             ban.reason().empty() ? "" : ": ", ban.reason()));
  }
  if (const auto kicked = kicked_until_.find(applicant.id);
      kicked != kicked_until_.end() && now < kicked->second) {
    throw wire::ProtocolError(
        v1::Error::KICKED,
        fmt::format("this player was removed from the match, and may come back in {} s",
                    std::chrono::ceil<std::chrono::seconds>(kicked->second - now).count()));
  }
  if (locked_ && !applicant.known) {
    throw wire::ProtocolError(v1::Error::TAKEN,
                              "the match is locked: only those who have been in it may join");
  }
}

void Access::kick(const Member& member, wire::Time now) {
  std::erase_if(kicked_until_, [&](const auto& kicked) { return now >= kicked.second; });
  kicked_until_[member.id()] = now + kKickTime;
}

void Access::ban(v1::Ban ban) {
  std::erase_if(bans_, [&](const v1::Ban& old) { return old.id() == ban.id(); });
  if (bans_.size() >= kMaxBans) {
    throw wire::ProtocolError(v1::Error::BUSY,
                              fmt::format("a match may have {} bans: lock it instead", kMaxBans));
  }
  kicked_until_.erase(ban.id());
  bans_.push_back(std::move(ban));
}

std::size_t Access::unban(const v1::Order& order) {
  const std::string name = text::skeleton(order.name());
  return std::erase_if(bans_, [&](const v1::Ban& ban) {
    return ban.id() == order.id() || (!order.address().empty() && ban.address() == order.address()) ||
           (!name.empty() && text::skeleton(ban.name()) == name);
  });
}

}  // namespace sortie::match
