// Events as protobuf, as JSON and as sentences. The last two are made from the first, so that a thin client
// prints what a replay does. They take a message from anywhere, and give one line that is safe to print.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/mission/stage.h"
#include "sim/world/event.h"

namespace sortie::v1 {
class Event;
enum EventType : int;
}  // namespace sortie::v1

namespace sortie::codec {

// Replaces all that `out` held.
void encode(const sim::Stage& stage, const sim::Events& events, int index, v1::Event& out);

v1::EventType encode(sim::EventType type);
// Empty for a number that is no type that we know.
std::optional<sim::EventType> decode_event_type(int number);

// {"tick":41,"type":"kill","id":"41:2",...}, with only the fields that mean something for its type.
std::string json_line(const v1::Event& event);
std::string json_line(const sim::Stage& stage, const sim::Events& events, int index);

// "Ann's plane meets Bob's bomb 12...". `names` is by seat, and may be short or have gaps.
std::string sentence(const v1::Event& event, std::span<const std::string> names = {});
// With the rest of its tick to go by, this also says how a plane was lost: shot down, in a collision, by a
// bomb.
std::string sentence(const sim::Stage& stage, const sim::Events& events, int index,
                     std::span<const std::string> names = {});

// Whether a feed tells the players of it.
bool is_news(const sim::Stage& stage, const sim::Events& events, int index);

// The event's id and its sentence, in two columns.
std::string text_line(const sim::Stage& stage, const sim::Events& events, int index,
                      std::span<const std::string> names = {});

// The seat's name, safe to print, or "seat 3" if it has none.
std::string seat_name(int seat, std::span<const std::string> names);

// "41:2", and back.
std::string to_string(sim::EventId id);
std::optional<sim::EventId> parse_event_id(std::string_view text);

}  // namespace sortie::codec
