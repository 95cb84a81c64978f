#include "mission/parse.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "mission/builtin.h"
#include "mission/draft.h"
#include "mission/json/reader.h"
#include "mission/limits.h"
#include "mission/named.h"
#include "mission/sop/reader.h"
#include "text/text.h"

namespace sortie::mission {
namespace {

// Of the two syntaxes only JSON can start with a brace or a block comment.
bool looks_like_json(std::string_view rest) {
  while (true) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n\xEF\xBB\xBF"), rest.size()));
    if (!rest.starts_with("//")) return rest.starts_with('{') || rest.starts_with("/*");
    rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
  }
}

bool is_json(std::string_view file, std::string_view contents) {
  const std::string name = text::lower_case(file);
  return name.ends_with(".json") || (!name.ends_with(".sop") && looks_like_json(contents));
}

// A carriage return by itself ends a line too, or the first comment would run to the end of the file.
std::string with_line_feeds(std::string contents) {
  for (std::size_t at = contents.find('\r'); at != std::string::npos; at = contents.find('\r', at + 1))
    if (contents[at + 1] != '\n') contents[at] = '\n';
  return contents;
}

void lay_over(Draft& draft, const MissionText& file, Reading reading) {
  draft.begin_file(file.name);
  const std::string contents = checked_text(file, "mission");
  if (is_json(file.name, contents))
    read_json_mission(draft, contents);
  else
    read_sop_mission(draft, contents, reading);
}

}  // namespace

std::string checked_text(const MissionText& file, std::string_view noun) {
  if (file.text.size() > kMaxFileBytes) {
    throw LoadError(
        {file.name, 0, fmt::format("larger than {} MiB, the limit for a {}", kMaxFileBytes >> 20U, noun)});
  }
  if (file.text.find('\0') != std::string::npos) {
    throw LoadError(
        {file.name, 0, fmt::format("not a text file, or saved as UTF-16: a {} is UTF-8 text", noun)});
  }
  return with_line_feeds(file.text);
}

Loaded load_texts(const std::vector<MissionText>& layers, Reading reading) {
  if (layers.empty()) return load_builtin(kDefaultMission);
  Draft draft(blank_mission());
  for (const MissionText& layer : layers) lay_over(draft, layer, reading);
  return std::move(draft).finish();
}

Loaded load_builtin(std::string_view name) {
  std::optional<MissionText> builtin = find_builtin(name);
  if (!builtin) throw LoadError({"mission", 0, unknown_word("built-in mission", name, builtin_names())});
  return load_texts({std::move(*builtin)});
}

}  // namespace sortie::mission
