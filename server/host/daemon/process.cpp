#include "host/daemon/process.h"

#include <fmt/format.h>

#include "host/transport/descriptors.h"

namespace sortie::host {

void raise_descriptor_limit(ServerOptions& options) {
  const rlim_t descriptors = net::raise_descriptor_limit();
  const rlim_t affordable = descriptors / 3 * 2;
  int& connections = options.limits.connections;
  if (static_cast<rlim_t>(connections) <= affordable) return;
  connections = static_cast<int>(affordable);
  options.log({fmt::format("with {} file descriptors, the limit is {} connections", descriptors, connections),
               LogEntry::Level::Warning});
}

}  // namespace sortie::host
