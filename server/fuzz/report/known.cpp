#include "fuzz/report/known.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "text/text.h"

namespace sortie::fuzz {

std::set<std::string> parse_known(std::string_view contents, std::string_view name) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  constexpr std::string_view kBlanks = " \t";
  contents.remove_prefix(contents.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  std::set<std::string> signatures;
  for (int number = 1; !contents.empty(); ++number) {
    std::string_view line = contents.substr(0, contents.find_first_of("\r\n"));
    contents.remove_prefix(line.size());
    contents.remove_prefix(contents.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, contents.size()));

    line = line.substr(0, line.find('#'));
    line = line.substr(0, line.find_last_not_of(kBlanks) + 1);
    if (line.empty()) continue;
    line.remove_prefix(line.find_first_not_of(kBlanks));
    if (std::ranges::count(line, '/') != 3 || line.find_first_of(kBlanks) != std::string_view::npos) {
      throw std::invalid_argument(
          fmt::format("{}:{}: {} is not a signature, which looks like contacts/destroy/ox/score",
                      text::printable(name), number, text::quote(line)));
    }
    signatures.insert(text::lower_case(line));
  }
  return signatures;
}

std::string extend_known(std::string contents, std::string_view name, const Report& report) {
  const std::set<std::string> listed = parse_known(contents, name);
  const char* line_end = contents.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  for (const Finding& finding : report.findings) {
    if (!listed.contains(finding.signature.text())) {
      contents += contents.empty() || contents.ends_with('\n') ? "" : line_end;
      contents +=
          fmt::format("{}  # {}{}", finding.signature.text(), text::printable(finding.explanation), line_end);
    }
  }
  return contents;
}

}  // namespace sortie::fuzz
