// sortied's log: one line on standard error for each entry. While that is full, entries are only counted.
#pragma once

#include <cstdint>

#include "host/metrics/log.h"

namespace sortie::host {

enum class LogFormat : std::uint8_t { Text, Json };

Log make_log(LogFormat format);

}  // namespace sortie::host
