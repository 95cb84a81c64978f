// The built-in missions, for the page to offer. The readers of missions are too large to send to every
// visitor, so this takes no more from each than its description.
#include "entries/entry.h"
#include "mission/builtin.h"

namespace sortie::web {

SORTIE_ENTRY(builtin_missions) {
  codec::Json descriptions = codec::Json::object();
  for (const std::string_view name : mission::builtin_names()) {
    const std::string source = mission::find_builtin(name)->text;
    descriptions[std::string(name)] = codec::Json::parse(source, nullptr, true, true).at("description");
  }
  reply.add("descriptions", descriptions);
}

}  // namespace sortie::web
