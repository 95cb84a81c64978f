#include "codec/event.h"

#include <charconv>

#include <fmt/format.h>

#include "sortie/v1/event.pb.h"
#include "text/text.h"

namespace sortie::codec {
namespace {

// So that the message can be read without the mission.
void encode_objective_names(const sim::Stage& stage, const sim::Event& event, v1::Event& out) {
  const sim::Objectives& objectives = stage.objectives;
  using enum sim::EventType;
  if (event.type == Count)
    out.set_name(text::utf8_or_latin1(objectives.counters[event.number].name));
  else if (event.type == Trigger || event.type == Message || event.credit == sim::Credit::Trigger)
    out.set_name(text::utf8_or_latin1(objectives.triggers[event.number].name));
  if (event.type == Message)
    out.set_text(text::utf8_or_latin1(objectives.triggers[event.number].then[event.amount].text));
  out.set_plane(event.kind != sim::kNone && event.kind != stage.standard.plane &&
                stage.kinds[event.kind].category == sim::Category::Plane);
}

}  // namespace

bool is_news(const sim::Stage& stage, const sim::Events& events, int index) {
  constexpr int kMaxWinnersNamed = 4;
  const sim::Event& event = events[index];
  switch (event.type) {
    case sim::EventType::Kill: {
      const sim::Category category = stage.kinds[event.kind].category;
      return category == sim::Category::Plane || sim::is_holding(category);
    }
    case sim::EventType::Join:
      return events.tick() > 0;
    case sim::EventType::End:
      return event.blame.size() <= kMaxWinnersNamed;
    case sim::EventType::Leave:
    case sim::EventType::Out:
    case sim::EventType::Message:
    case sim::EventType::Carry:
    case sim::EventType::Release:
    case sim::EventType::Collect:
      return true;
    default:
      return false;
  }
}

void encode(const sim::Stage& stage, const sim::Events& events, int index, v1::Event& out) {
  const sim::Event& event = events[index];
  out.Clear();
  out.set_tick(events.tick());
  out.set_index(index);
  out.set_type(encode(event.type));
  out.set_x(event.x);
  out.set_y(event.y);
  out.set_thing(event.thing.value);
  if (event.kind != sim::kNone) out.set_kind(stage.kinds[event.kind].name);
  if (event.seat != sim::kNone) out.set_seat(event.seat);
  out.set_other(event.other.value);
  if (event.other_kind != sim::kNone) out.set_other_kind(stage.kinds[event.other_kind].name);
  if (event.other_seat != sim::kNone) out.set_other_seat(event.other_seat);
  if (event.explosion != sim::kNone) {
    out.set_explosion(stage.explosions[event.explosion].name);
    out.set_style(static_cast<v1::Style>(stage.explosions[event.explosion].style));
  }
  out.set_result(static_cast<v1::Event::Result>(event.result));
  out.set_credit(static_cast<v1::Event::Credit>(event.credit));
  out.set_amount(event.amount);
  out.set_number(event.number);
  out.set_frame(event.frame);
  out.set_seed(event.seed);
  if (stage.rules_version() > sim::kFirstRulesVersion) encode_objective_names(stage, event, out);
  for (const int seat : event.blame) out.add_blame(seat);
  for (const sim::EventId cause : events.causes(index)) {
    v1::EventId& id = *out.add_causes();
    id.set_tick(cause.tick);
    id.set_index(cause.index);
  }
}

// Protobuf keeps 0 for "not set".
v1::EventType encode(sim::EventType type) { return static_cast<v1::EventType>(static_cast<int>(type) + 1); }

std::optional<sim::EventType> decode_event_type(int number) {
  if (number < 1 || static_cast<std::size_t>(number) > sim::kCountOf<sim::EventType>) return std::nullopt;
  return static_cast<sim::EventType>(number - 1);
}

std::string json_line(const sim::Stage& stage, const sim::Events& events, int index) {
  v1::Event message;
  encode(stage, events, index, message);
  return json_line(message);
}

std::string text_line(const sim::Stage& stage, const sim::Events& events, int index,
                      std::span<const std::string> names) {
  return fmt::format("{:>6}:{:<3} {}", events.tick(), index, sentence(stage, events, index, names));
}

std::string seat_name(int seat, std::span<const std::string> names) {
  const bool named = seat >= 0 && seat < std::ssize(names) && !names[seat].empty();
  return named ? text::printable(names[seat]) : fmt::format("seat {}", seat);
}

std::string to_string(sim::EventId id) { return std::to_string(id.tick) + ':' + std::to_string(id.index); }

std::optional<sim::EventId> parse_event_id(std::string_view text) {
  const auto read = [](std::string_view digits, auto& number) {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc{} && end == digits.data() + digits.size();
  };
  const std::size_t colon = text.find(':');
  sim::EventId id;
  const bool valid = colon != std::string_view::npos && read(text.substr(0, colon), id.tick) &&
                     read(text.substr(colon + 1), id.index) && id.index >= 0;
  return valid ? std::optional(id) : std::nullopt;
}

}  // namespace sortie::codec
