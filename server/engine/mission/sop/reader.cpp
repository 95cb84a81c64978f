#include "mission/sop/reader.h"

#include <fmt/format.h>

#include "mission/sop/file.h"
#include "mission/sop/level.h"
#include "mission/sop/symbols.h"

namespace sortie::mission {
namespace {

// A server plays no music, so they are only checked.
void read_sounds(SopFile& file) {
  while (const auto property = file.next_of(sim::words("title_tune")))
    static_cast<void>(file.value(*property));
}

}  // namespace

void read_sop_mission(Draft& draft, std::string_view text, Reading reading) {
  if (!YoctonReader(draft.file(), text).next()) draft.warn(0, "there is nothing in this file");

  SopFile file(draft, text);
  int level_line = 0;
  while (const auto block = file.next_of(sim::words("level", "symbols", "sounds", "title"))) {
    file.expect_block(*block);
    if (block->name == "symbols") {
      read_sop_symbols(file);
    } else if (block->name == "sounds") {
      read_sounds(file);
    } else if (block->name == "title") {
      file.skip(*block);  // Sopwith's own title screen, which is nothing to the game.
    } else if (level_line == 0) {
      level_line = block->line;
      read_sop_level(file, level_line, reading);
    } else {
      draft.fail(block->line, fmt::format("a file holds one level, and there is one on line {}", level_line));
    }
  }
}

}  // namespace sortie::mission
