// A protocol that lies between a socket and our frames, such as WebSocket. It only turns bytes into bytes, so
// a connection that has one meets the same code, checks and limits as any other.
#pragma once

#include <string>
#include <string_view>

#include "match/link.h"

namespace sortie::net {

// Its calls may come from any thread, but never two at once.
class Layer {
 public:
  struct Heard {
    std::string inner;  // What the bytes carried.
    std::string reply;  // What the layer itself has to say to the other end.
    bool over = false;  // Hang up, once the reply is delivered.
    std::string cause = "it was closed";
  };

  Layer() = default;
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;
  virtual ~Layer() = default;

  // Takes bytes from the other end, however they were split.
  virtual Heard hear(std::string_view bytes) = 0;
  // The bytes that carry `inner` to the other end; none if it cannot be carried yet, or any more.
  virtual std::string say(const match::Frames& inner) = 0;
  // The last bytes before hanging up.
  virtual std::string farewell() = 0;
};

}  // namespace sortie::net
