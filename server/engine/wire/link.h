// A client's connection as a match sees it, whether it is a socket or a test's fake network.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "wire/framing.h"

namespace sortie::wire {

// What may wait to be sent to one client, not counting its latest keyframe.
inline constexpr std::size_t kMaxBacklogBytes = std::size_t{256} << 10;

// Whole frames, encoded once and shared by all who get them. They stay the same for as long as they are held.
using Frames = std::shared_ptr<const std::string>;

inline Frames frames_of(const v1::Envelope& message) {
  return std::make_shared<const std::string>(encode(message));
}

// None of these waits, or calls back into the match.
class Link {
 public:
  Link() = default;
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link() = default;

  virtual void send(const Frames& frames) = 0;
  // The bytes that were sent and have not left yet.
  [[nodiscard]] virtual std::size_t backlog() const = 0;
  // Delivers the backlog if it can, and hangs up. Nothing more is received.
  virtual void close() = 0;

  virtual void refuse(const ProtocolError& error) {
    send(frames_of(error.envelope()));
    close();
  }
};

}  // namespace sortie::wire
