// sortie fuzz merge: makes one report of the reports of shards.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command fuzz_merge_command();

}  // namespace sortie::cli
