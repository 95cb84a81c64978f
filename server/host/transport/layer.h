// A protocol that lies between a socket and our frames, such as WebSocket. It only turns bytes into bytes, so
// a connection that has one meets the same code, checks and limits as any other.
#pragma once

#include <string>
#include <string_view>

#include "wire/link.h"

namespace sortie::net {

// Its calls may come from any thread, but never two at once.
class Layer {
 public:
  struct Decoded {
    std::string payload;    // What the bytes carried.
    std::string reply;      // What the layer itself has to send to the other end.
    bool finished = false;  // Hang up, once the reply is delivered.
    std::string cause = "it was closed";
  };

  Layer() = default;
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;
  virtual ~Layer() = default;

  // Takes bytes from the other end, however they were split.
  virtual Decoded decode(std::string_view bytes) = 0;
  // The bytes that carry `payload` to the other end; none if it cannot be carried yet, or any more.
  virtual std::string encode(const wire::Frames& payload) = 0;
  // The last bytes before hanging up.
  virtual std::string shutdown() = 0;
};

}  // namespace sortie::net
