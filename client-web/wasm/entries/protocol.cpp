// The protocol's terms, and its messages for a visitor, who has no replica.
#include <vector>

#include "entries/entry.h"
#include "entries/message_json.h"
#include "sim/world/input.h"
#include "wire/framing.h"

namespace sortie::web {

SORTIE_ENTRY(terms) {
  namespace input = sim::input;
  reply.add("protocolVersion", wire::kProtocolVersion);
  reply.add("maxNameBytes", wire::kMaxPlayerNameBytes);
  reply.add("maxChatBytes", wire::kMaxChatBytes);
  reply.add("keys", {{"pullUp", input::kPullUp},
                     {"pushDown", input::kPushDown},
                     {"faster", input::kThrottleUp},
                     {"slower", input::kThrottleDown},
                     {"gun", input::kGun},
                     {"bomb", input::kBomb},
                     {"flip", input::kFlip},
                     {"missile", input::kMissile},
                     {"flare", input::kFlare},
                     {"home", input::kHome}});
  reply.add("emptyRoster", v1::Roster());
  reply.add("emptyScoreboard", v1::Scoreboard());
}

SORTIE_ENTRY(encode_message) {
  v1::Envelope message;
  read_json(call.args, message);
  reply.bytes = wire::encode(message);
}

// The server puts whole messages in each of a WebSocket's.
SORTIE_ENTRY(decode_messages) {
  wire::Decoder decoder(wire::kMaxDownloadBytes);
  decoder.feed(call.bytes);
  std::vector<v1::Envelope> messages;
  for (v1::Envelope message; decoder.next(message);) messages.push_back(std::move(message));
  reply.add("messages", messages);
}

}  // namespace sortie::web
