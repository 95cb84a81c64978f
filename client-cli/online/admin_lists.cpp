#include "client-cli/online/admin_lists.h"

#include <ostream>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "codec/json.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

std::string cell_or_dash(const std::string& text) { return text.empty() ? "-" : text::printable(text); }

std::string member_state(const v1::Member& member) {
  const std::string state = member.away()       ? "away"
                            : member.waiting()  ? "waiting"
                            : member.has_seat() ? "playing"
                                                : "watching";
  return member.muted() ? state + ",muted" : state;
}

}  // namespace

// Names come last, so that none can pass for another column.
void print_members(const std::vector<MatchMembers>& matches, bool json, std::ostream& out) {
  constexpr std::string_view kRow = "{:<20} {:>4} {:<16} {:<24} {:<14} {}\n";
  if (!json) out << fmt::format(kRow, "MATCH", "SEAT", "ID", "ADDRESS", "STATE", "NAME");
  for (const auto& [match, list] : matches) {
    for (const v1::Member& member : list.members()) {
      if (json) {
        out << codec::to_line({{"match", match},
                               {"name", member.name()},
                               {"id", member.id()},
                               {"address", member.address()},
                               {"seat", member.has_seat() ? codec::Json(member.seat()) : codec::Json()},
                               {"waiting", member.waiting()},
                               {"away", member.away()},
                               {"muted", member.muted()}})
            << '\n';
      } else {
        out << fmt::format(kRow, text::printable(match),
                           member.has_seat() ? std::to_string(member.seat()) : "-", cell_or_dash(member.id()),
                           cell_or_dash(member.address()), member_state(member),
                           text::printable(member.name()));
      }
    }
  }
}

void print_bans(const v1::OrderDone& list, bool json, std::ostream& out) {
  constexpr std::string_view kRow = "{:<16} {:<24} {:<19} {:<20} {}\n";
  if (!json) out << fmt::format(kRow, "ID", "ADDRESS", "UNTIL (UTC)", "NAME", "REASON");
  for (const v1::Ban& ban : list.bans()) {
    if (json) {
      out << codec::to_line({{"id", ban.id()},
                             {"address", ban.address()},
                             {"name", ban.name()},
                             {"reason", ban.reason()},
                             {"until", ban.until() == 0 ? codec::Json() : codec::Json(ban.until())}})
          << '\n';
    } else {
      out << fmt::format(kRow, cell_or_dash(ban.id()), cell_or_dash(ban.address()),
                         ban.until() == 0 ? "-" : fmt::format("{:%F %T}", fmt::gmtime(ban.until())),
                         cell_or_dash(ban.name()), cell_or_dash(ban.reason()));
    }
  }
}

}  // namespace sortie::cli
