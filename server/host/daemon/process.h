// sortied's share of the system's file descriptors.
#pragma once

#include "host/config/server_options.h"

namespace sortie::host {

// Takes all the descriptors that it may, and lowers the limit on connections to leave some for recordings.
void raise_descriptor_limit(ServerOptions& options);

}  // namespace sortie::host
