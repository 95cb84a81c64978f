// An event as JSON. The general fields `amount` and `number` get the name of what they hold.
#include "codec/event.h"
#include "codec/json.h"
#include "codec/words.h"
#include "sim/world/state.h"
#include "sortie/v1/event.pb.h"

namespace sortie::codec {
namespace {

void add_explosion_details(const v1::Event& event, Json& json) {
  switch (event.style()) {
    case v1::STYLE_DEBRIS:
      json["pieces"] = event.amount();
      break;
    case v1::STYLE_BLAST:
      json["reach"] = event.amount();
      break;
    case v1::STYLE_FIREBALL:
      json["slot"] = event.number();
      break;
    case v1::STYLE_BURST:
      json["faces_left"] = event.amount() < 0;
      [[fallthrough]];
    default:
      json["seed"] = event.seed();
  }
}

void add_details(const v1::Event& event, Json& json) {
  switch (event.type()) {
    case v1::EVENT_TYPE_COLLISION:
      json["result"] = word_for<sim::Result>(event.result());
      break;
    case v1::EVENT_TYPE_EXPLOSION:
      add_explosion_details(event, json);
      break;
    case v1::EVENT_TYPE_DAMAGE:
      json["damage"] = event.amount();
      break;
    case v1::EVENT_TYPE_CRATER:
      json["columns"] = event.amount();
      break;
    case v1::EVENT_TYPE_SCORE:
      json["credit"] = word_for<sim::Credit>(event.credit());
      if (event.credit() == v1::Event::CREDIT_TRIGGER) json["trigger"] = event.name();
      [[fallthrough]];
    case v1::EVENT_TYPE_BONUS:
    case v1::EVENT_TYPE_POPUP:
      json["points"] = event.amount();
      break;
    case v1::EVENT_TYPE_ALERT:
      json["stepped"] = event.amount() != 0;
      break;
    case v1::EVENT_TYPE_BURN:
      json["age"] = event.amount();
      json["frame"] = event.frame();
      [[fallthrough]];
    case v1::EVENT_TYPE_SCORCH:
      json["slot"] = event.number();
      break;
    case v1::EVENT_TYPE_PUFF:
      json["node"] = event.number();
      json["radius"] = event.amount();
      break;
    case v1::EVENT_TYPE_TRACER:
      json["angle"] = event.number();
      json["length"] = event.amount();
      break;
    case v1::EVENT_TYPE_BREACH:
      json["wall"] = event.number();
      break;
    case v1::EVENT_TYPE_SPLASH:
      json["surface"] = word_for<sim::Surface>(event.number());
      break;
    case v1::EVENT_TYPE_SHARD:
      json["frame"] = event.frame();
      break;
    case v1::EVENT_TYPE_FLASH:
      json["colour"] = word_for<sim::FlashColour>(event.number());
      break;
    case v1::EVENT_TYPE_LIMIT:
      json["limit"] = word_for<sim::LimitMet>(event.number());
      json["count"] = event.amount();
      break;
    case v1::EVENT_TYPE_END:
      json["ending"] = word_for<sim::Ending>(event.number());
      break;
    case v1::EVENT_TYPE_MESSAGE:
      json["text"] = event.text();
      [[fallthrough]];
    case v1::EVENT_TYPE_TRIGGER:
      json["trigger"] = event.name();
      break;
    case v1::EVENT_TYPE_COUNT:
      json["counter"] = event.name();
      json["value"] = event.amount();
      break;
    case v1::EVENT_TYPE_REFIT:
      json["store"] = word_for<sim::Store>(event.number());
      json["amount"] = event.amount();
      break;
    default:
      break;
  }
}

bool has_a_place(const v1::Event& event) {
  const v1::EventType type = event.type();
  if (!event.name().empty()) return event.thing() != 0;
  return type != v1::EVENT_TYPE_JOIN && type != v1::EVENT_TYPE_LEAVE && type != v1::EVENT_TYPE_OUT &&
         type != v1::EVENT_TYPE_END && type != v1::EVENT_TYPE_LIMIT;
}

}  // namespace

std::string json_line(const v1::Event& event) {
  const auto type = decode_event_type(event.type());
  Json json;
  json["tick"] = event.tick();
  json["type"] = type ? sim::name_of(*type) : "unknown";
  json["id"] = to_string(sim::EventId{event.tick(), static_cast<int>(event.index())});
  if (has_a_place(event)) {
    json["x"] = event.x();
    json["y"] = event.y();
  }
  if (event.thing() != 0) json["thing"] = event.thing();
  if (!event.kind().empty()) json["kind"] = event.kind();
  if (event.has_seat()) json["seat"] = event.seat();
  if (event.other() != 0) json["other"] = event.other();
  if (!event.other_kind().empty()) json["other_kind"] = event.other_kind();
  if (event.has_other_seat()) json["other_seat"] = event.other_seat();
  if (event.has_style()) {
    json["explosion"] = event.explosion();
    json["style"] = word_for<sim::Style>(event.style());
  }
  add_details(event, json);

  const std::vector<std::uint32_t> seats(event.blame().begin(), event.blame().end());
  if (event.type() == v1::EVENT_TYPE_END)
    json["winners"] = seats;
  else if (!seats.empty() || event.type() == v1::EVENT_TYPE_KILL)
    json["blame"] = seats;
  Json& causes = json["causes"] = Json::array();
  for (const v1::EventId& cause : event.causes())
    causes.push_back(to_string(sim::EventId{cause.tick(), cause.index()}));
  return to_line(json);
}

}  // namespace sortie::codec
