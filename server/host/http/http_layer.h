// HTTP and WebSocket as a layer of a connection. It answers one request and hangs up, unless that opens a
// WebSocket.
#pragma once

#include <memory>

#include "host/transport/layer.h"

namespace sortie::host {

class Site;

std::unique_ptr<net::Layer> make_http_layer(const Site& site);

}  // namespace sortie::host
