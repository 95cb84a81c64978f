#include "match/peer.h"

namespace sortie::match {

void Peer::check_backlog(wire::Time now) {
  const std::size_t backlog = link->backlog();
  if (backlog == 0) keyframe_bytes = 0;
  if (flow == Flow::Behind || backlog <= kMaxBacklogBytes + keyframe_bytes) return;
  if (flow == Flow::Following) resume_from = next_tick;
  flow = Flow::Behind;
  behind_since = now;
}

bool Peer::send(const Frames& frames, wire::Time now) {
  check_backlog(now);
  if (flow == Flow::Behind) return false;
  link->send(frames);
  return true;
}

}  // namespace sortie::match
