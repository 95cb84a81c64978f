// Watches the folder of recordings: deletes what is not to be kept, and says when it is full.
#pragma once

#include <chrono>

#include "host/config/server_options.h"
#include "host/storage/library.h"

namespace sortie::host {

// Deletes only finished recordings. Returns when to do it again, which is later for a folder that is slow to
// read.
wire::Duration sweep_recordings(const ServerOptions& options, Library& library);

}  // namespace sortie::host
