// The people and programs that a match knows, whether they fly, watch or have gone: their names, and which of
// them is the host.
#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <string_view>

#include "match/identity.h"
#include "sim/core/ids.h"
#include "wire/protocol.h"

namespace sortie::match {

struct Member {
  std::string key;  // As player_key gives it.
  bool has_secret = false;
  bool easy = false;
  Address address;
  std::string name;  // These two are set by Members.
  std::string skeleton;

  int seat = sim::kNone;    // Set by Seating.
  std::optional<int> team;  // The last that it was on, which it keeps from round to round.
  bool flew = false;
  bool muted = false;
  bool removed = false;  // By a kick or a ban, and not let in since.

  int connections = 0;
  bool playing = false;       // One of its connections flies its seat, or waits for one.
  std::uint64_t arrival = 0;  // The lower, the longer it has been connected.
  wire::Time disconnected_at;
  wire::Time away_since;  // When it stopped playing, by the match's own clock.

  bool missed_result = false;
  std::uint64_t chat_seen = 0;

  [[nodiscard]] std::string id() const { return key.substr(0, kIdDigits); }
  // Not a bot, nor a client from before there were secrets: only a person can be the host.
  [[nodiscard]] bool is_person() const { return has_secret && !easy; }
  [[nodiscard]] bool seated() const { return seat != sim::kNone; }
  [[nodiscard]] bool waiting() const { return playing && !seated(); }
  // It is connected, or its seat is kept for it.
  [[nodiscard]] bool present() const { return connections > 0 || seated(); }
};

// A member stays where it is until `forget_absent`.
class Members {
 public:
  static constexpr wire::Duration kHostGrace = std::chrono::seconds(30);
  static constexpr int kMaxAbsent = 256;

  Member& add(std::string key, bool has_secret);
  // Null if there is none.
  Member* find(std::string_view key);
  void note_connected(Member& member);
  // Forgets those who cannot come back as themselves, and the oldest of too many. Until `round_over`, those
  // who flew in the round keep their names.
  void forget_absent(bool round_over);

  // Gives it the name, with a number if that looks like another's, or `fallback` for a blank one.
  void give_name(Member& member, std::string_view wanted, std::string_view fallback) const;
  // Throws wire::ProtocolError if the name is blank or looks like another's.
  void rename(Member& member, std::string_view wanted) const;

  // The owner is the host whenever it is connected.
  void set_owner(std::string key) { owner_ = std::move(key); }
  // It has left for good, and is neither the owner nor the host any more.
  void resign(const Member& member);
  // Replaces a host who has gone by the person who has played longest. Says when to call again.
  wire::Time elect_host(wire::Time now);
  void restore_host(std::string key) { host_ = std::move(key); }
  // Keys, or empty.
  [[nodiscard]] const std::string& owner() const { return owner_; }
  [[nodiscard]] const std::string& host() const { return host_; }

  auto begin() { return all_.begin(); }
  auto end() { return all_.end(); }
  [[nodiscard]] auto begin() const { return all_.begin(); }
  [[nodiscard]] auto end() const { return all_.end(); }

 private:
  [[nodiscard]] bool try_name(Member& member, std::string name) const;

  std::list<Member> all_;
  std::uint64_t arrivals_ = 0;
  std::string owner_;
  std::string host_;
};

}  // namespace sortie::match
