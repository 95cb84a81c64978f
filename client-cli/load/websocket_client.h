// The client's end of a binary WebSocket, as the page opens one.
#pragma once

#include <memory>
#include <string>

#include "host/transport/address.h"
#include "host/transport/layer.h"

namespace sortie::cli {

// What is sent before the server has agreed to the upgrade waits until it has.
std::unique_ptr<net::Layer> make_websocket_client(const net::Address& server, const std::string& match);

}  // namespace sortie::cli
