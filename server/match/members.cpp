#include "match/members.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "match/hello.h"
#include "pilot/pilot.h"
#include "text/text.h"

namespace sortie::match {
namespace {

// "veteran 3": one of the server's bots may be given it at any time.
bool is_bot_name(std::string_view skeleton) {
  const std::size_t space = skeleton.find(' ');
  return space != std::string_view::npos &&
         skeleton.find_first_not_of("0123456789", space + 1) == std::string_view::npos &&
         std::ranges::count(names(pilot::Skill{}), skeleton.substr(0, space)) > 0;
}

}  // namespace

Member& Members::add(std::string key, bool has_secret) {
  return all_.emplace_back(Member{.key = std::move(key), .has_secret = has_secret});
}

Member* Members::find(std::string_view key) {
  const auto found = std::ranges::find(all_, key, &Member::key);
  return found == all_.end() ? nullptr : &*found;
}

void Members::note_connected(Member& member) {
  if (member.connections++ == 0) member.arrival = ++arrivals_;
  member.removed = false;
}

void Members::forget_absent(bool round_over) {
  all_.remove_if([&](const Member& member) {
    return !member.present() && !member.has_secret && (round_over || !member.flew);
  });
  const auto is_absent = [](const Member& member) { return !member.present(); };
  std::ptrdiff_t excess = std::ranges::count_if(all_, is_absent) - kMaxAbsent;
  for (const bool flew : {false, true}) {
    all_.remove_if(
        [&](const Member& member) { return is_absent(member) && member.flew == flew && excess-- > 0; });
  }
}

bool Members::try_name(Member& member, std::string name) const {
  std::string skeleton = text::skeleton(name);
  const auto is_twin = [&](const Member& other) {
    return &other != &member && (other.present() || other.flew) && other.skeleton == skeleton;
  };
  if (skeleton.empty() || is_bot_name(skeleton) || std::ranges::any_of(all_, is_twin)) return false;
  member.name = std::move(name);
  member.skeleton = std::move(skeleton);
  return true;
}

void Members::give_name(Member& member, std::string_view wanted, std::string_view fallback) const {
  std::string name = sanitize(wanted, wire::kMaxPlayerNameBytes);
  if (text::skeleton(name).empty()) name = fallback;
  if (try_name(member, name)) return;
  // Past a few, numbers are skipped, so that a crowd of one name costs no more than a handful.
  constexpr std::uint64_t kNumbersInOrder = 9;
  for (std::uint64_t attempt = 2;; ++attempt) {
    const std::uint64_t number = attempt <= kNumbersInOrder ? attempt : attempt + arrivals_;
    const std::string suffix =
        is_bot_name(text::skeleton(name) + " 1") ? fmt::format(" #{}", number) : fmt::format(" {}", number);
    if (try_name(member,
                 std::string(text::truncate(name, wire::kMaxPlayerNameBytes - suffix.size())) + suffix)) {
      return;
    }
  }
}

void Members::rename(Member& member, std::string_view wanted) const {
  const std::string name = sanitize(wanted, wire::kMaxPlayerNameBytes);
  if (text::skeleton(name).empty()) throw wire::ProtocolError(v1::Error::INVALID, "a name cannot be blank");
  if (!try_name(member, name)) {
    throw wire::ProtocolError(
        v1::Error::TAKEN, fmt::format("the name {} looks like another's in this match", text::quote(name)));
  }
}

void Members::resign(const Member& member) {
  if (owner_ == member.key) owner_.clear();
  if (host_ == member.key) host_.clear();
}

// Spectators do not inherit a match, or whoever came to watch a script's could end it.
wire::Time Members::elect_host(wire::Time now) {
  const Member* const owner = owner_.empty() ? nullptr : find(owner_);
  if (owner != nullptr && owner->is_person() && owner->connections > 0) host_ = owner_;
  if (const Member* host = host_.empty() ? nullptr : find(host_); host != nullptr && !host->removed) {
    if (host->connections > 0) return wire::kNever;
    if (now < host->disconnected_at + kHostGrace) return host->disconnected_at + kHostGrace;
  }
  const Member* successor = nullptr;
  for (const Member& member : all_)
    if (member.is_person() && member.playing && (successor == nullptr || member.arrival < successor->arrival))
      successor = &member;
  host_ = successor == nullptr ? "" : successor->key;
  return wire::kNever;
}

}  // namespace sortie::match
