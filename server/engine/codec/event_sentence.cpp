// An event in words: one template for each type, filled in with the things and seats that it names.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "codec/event.h"
#include "codec/phrases.h"
#include "codec/words.h"
#include "sortie/v1/event.pb.h"
#include "text/text.h"

namespace sortie::codec {
namespace {

using Names = std::span<const std::string>;

// "Ann's plane", "Ann's bomb 12", "barrel 7". A seat has one plane, so its id adds nothing.
std::string thing_phrase(std::uint32_t id, const std::string& kind, bool has_seat, int seat, Names names) {
  const std::string owner = has_seat ? seat_name(seat, names) + "'s " : "";
  const std::string noun = kind.empty() ? "thing" : text::printable(kind);
  return id == 0 || (has_seat && kind == "plane") ? owner + noun : fmt::format("{}{} {}", owner, noun, id);
}

std::string result_phrase(v1::Event::Result result) {
  static constexpr auto kPhrases =
      sim::words("is unharmed", "crashes", "takes a heavy hit", "takes a light hit", "passes through",
                 "stops", "bursts", "starts to drop", "is dented", "is hurt", "is destroyed", "is killed",
                 "turns away", "scatters", "is stopped");
  static_assert(kPhrases.size() == sim::kCountOf<sim::Result>);
  return std::string(static_cast<std::size_t>(result) < kPhrases.size() ? kPhrases[result] : "is hit");
}

// The parts of a sentence, each safe to print.
struct Parts {
  std::string thing;
  std::string other;      // Empty if there is none.
  std::string explosion;  // Likewise.
  std::string seat;
  std::vector<std::string> blamed;
};

Parts parts_of(const v1::Event& event, Names names) {
  const auto seat = static_cast<int>(event.seat());
  Parts parts{
      .thing = thing_phrase(event.plane() ? 0 : event.thing(), event.kind(), event.has_seat(), seat, names),
      .seat = seat_name(seat, names)};
  if (!event.other_kind().empty()) {
    parts.other = thing_phrase(event.other(), event.other_kind(), event.has_other_seat(),
                               static_cast<int>(event.other_seat()), names);
  }
  // An explosion has no seat, but a plane's names that plane as its source too.
  if (!event.has_seat() && event.has_other_seat() && event.thing() == event.other())
    parts.thing = parts.other;
  if (event.has_style()) {
    const std::string style = word_for<sim::Style>(event.style());
    parts.explosion = event.explosion() == style ? style : style + " " + text::quote(event.explosion());
  }
  for (const std::uint32_t blamed : event.blame())
    parts.blamed.push_back(seat_name(static_cast<int>(blamed), names));
  return parts;
}

bool is_about_a_plane(const v1::Event& event) { return event.plane() || event.kind() == "plane"; }

std::string spawn_sentence(const v1::Event& event, const Parts& parts) {
  if (is_about_a_plane(event)) return parts.thing + " is ready to fly";
  if (parts.other.empty()) return parts.thing + " appears";
  return fmt::format("{} leaves {}", parts.thing, parts.other);
}

// Fireballs that touch a plane together burn it once, so that event names none of them.
std::string damage_sentence(const v1::Event& event, const Parts& parts) {
  const std::string direct = parts.other.empty() ? "a fireball" : parts.other;
  return fmt::format("{} loses {} health to {}", parts.thing, event.amount(),
                     parts.explosion.empty() ? direct : "the " + parts.explosion);
}

std::string kill_sentence(const v1::Event& event, const Parts& parts) {
  const std::string by = parts.blamed.empty() ? "" : " by " + joined_with_and(parts.blamed);
  if (!is_about_a_plane(event)) return parts.thing + " is destroyed" + by;
  const bool own_fault =
      event.blame().empty() || (event.blame().size() == 1 && event.blame(0) == event.seat());
  return parts.thing + (own_fault ? " is lost" : " is shot down" + by);
}

// The event of this tick that did the most to kill a thing: one with somebody to blame, if there is one.
const sim::Event* fatal_event(const sim::Events& events, int kill) {
  const sim::Event* fatal = nullptr;
  for (const sim::EventId id : events.causes(kill)) {
    if (id.tick != events.tick() || id.index >= kill) continue;
    if (fatal == nullptr || (fatal->blame.empty() && !events[id.index].blame.empty()))
      fatal = &events[id.index];
  }
  return fatal;
}

// What comes after "Ann's plane".
std::string loss_phrase(const sim::Stage& stage, const sim::Events& events, const sim::Event& kill,
                        const sim::Event& fatal, Names names) {
  std::vector<std::string> others;
  for (const int seat : kill.blame - sim::SeatSet::of(kill.seat)) others.push_back(seat_name(seat, names));
  const std::string who = joined_with_and(others);
  const bool collision = fatal.type == sim::EventType::Collision;
  if (collision && fatal.other_kind == sim::kNone) return "flies into the terrain";
  if (!collision && (fatal.type != sim::EventType::Damage || fatal.explosion != sim::kNone ||
                     fatal.other_kind == sim::kNone)) {
    return who.empty() ? "is caught in an explosion" : "is blown up by " + who;
  }

  const sim::Kind& other = stage.kinds[fatal.other_kind];
  const std::string noun = text::printable(other.name);
  using enum sim::Category;
  switch (other.category) {
    case Plane: {
      // Of two planes that meet, both are lost, unless one was already.
      const bool both = std::ranges::any_of(events, [&](const sim::Event& event) {
        return event.type == sim::EventType::Kill && event.thing == fatal.other;
      });
      return fmt::format("{} {}'s plane", both ? "collides with" : "is hit by the wreck of",
                         seat_name(fatal.other_seat, names));
    }
    case Shot:
    case Missile:
    case Rocket:
    case Bomb:
      if (fatal.other_seat == kill.seat) return "is hit by its own " + noun;
      return (other.category == Bomb ? "is bombed" : "is shot down") + (who.empty() ? "" : " by " + who);
    case Debris:
      return who.empty() ? "is hit by debris" : "is hit by debris thrown up by " + who;
    default:
      return "flies into " + thing_phrase(fatal.other.value, other.name, false, 0, {});
  }
}

// An explosion names the plane that is its source, which for these is the one that launched them.
bool is_own_weapon_exploding(const sim::Stage& stage, const sim::Event& event) {
  if (event.type != sim::EventType::Explosion || event.kind == sim::kNone || event.other_seat == sim::kNone)
    return false;
  using enum sim::Category;
  const sim::Category category = stage.kinds[event.kind].category;
  return category == Bomb || category == Missile || category == Rocket;
}

// Who has won is not for an event to say: it knows only seats, and a seat that has been left cannot win.
std::string end_sentence(const v1::Event& event) {
  static constexpr auto kReasons = sim::words(
      "", ": the targets are destroyed", ": the score limit is reached", ": no rivals are left to fly",
      ": time is up", ": the objective is met", ": the mission is lost");
  static_assert(kReasons.size() == sim::kCountOf<sim::Ending>);
  const auto ending = static_cast<std::size_t>(event.number());
  return fmt::format("the game is over{}", ending < kReasons.size() ? kReasons[ending] : "");
}

// In a Score event the seat is the scorer's, and not the thing's.
std::string score_sentence(const v1::Event& event, const Parts& parts) {
  const std::int64_t points = event.amount();
  const std::string what = event.credit() == v1::Event::CREDIT_TRIGGER ? text::quote(event.name())
                           : is_about_a_plane(event)
                               ? "a plane"
                               : thing_phrase(event.thing(), event.kind(), false, 0, {});
  return fmt::format("{} {} {} points for {}", parts.seat, points < 0 ? "loses" : "scores",
                     points < 0 ? -points : points, what);
}

std::string who_or(const Parts& parts, std::string_view nobody) {
  return parts.blamed.empty() ? std::string(nobody) : joined_with_and(parts.blamed);
}

std::string trigger_sentence(const v1::Event& event, const Parts& parts) {
  return fmt::format("the trigger {} fires{}{}", text::quote(event.name()),
                     parts.blamed.empty() ? "" : " for " + joined_with_and(parts.blamed),
                     event.thing() == 0 || is_about_a_plane(event) ? "" : ", on " + parts.thing);
}

std::string message_sentence(const v1::Event& event, const Parts& parts) {
  constexpr std::string_view kMark = "{who}";
  const std::string who = who_or(parts, "nobody");
  std::string words = text::printable(event.text());
  for (std::size_t at = words.find(kMark); at != std::string::npos; at = words.find(kMark, at + who.size()))
    words.replace(at, kMark.size(), who);
  return words;
}

std::string refit_sentence(const v1::Event& event, const Parts& parts) {
  const bool all = event.number() == static_cast<int>(sim::Store::All);
  const std::string store = all ? "of each store" : word_for<sim::Store>(event.number());
  if (event.amount() != 0) return fmt::format("{} gains {} {}", parts.thing, event.amount(), store);
  return fmt::format("{} is refitted{}", parts.thing, all ? "" : " with " + store);
}

// The types whose wording does not depend on the event.
std::string_view template_of(v1::EventType type) {
  static constexpr auto kTemplates = std::to_array<std::pair<v1::EventType, std::string_view>>({
      {v1::EVENT_TYPE_CRATER, "{thing} digs a crater at column {x}"},
      {v1::EVENT_TYPE_STALL, "{thing} stalls"},
      {v1::EVENT_TYPE_WOUND, "{thing} is wounded"},
      {v1::EVENT_TYPE_CRASH, "{thing} crashes at ({x}, {y})"},
      {v1::EVENT_TYPE_LANDING, "{thing} lands"},
      {v1::EVENT_TYPE_ALERT, "{thing} is alerted"},
      {v1::EVENT_TYPE_DROP, "{thing} drops {other}"},
      {v1::EVENT_TYPE_BONUS, "{thing} was the last of its kind, and is worth {amount} points more"},
      {v1::EVENT_TYPE_SCORCH, "a fireball touches {thing}"},
      {v1::EVENT_TYPE_BURN, "a fireball burns at ({x}, {y}), {amount} ticks old"},
      {v1::EVENT_TYPE_DROPPED, "{explosion} finds no free slot"},
      {v1::EVENT_TYPE_PUFF, "puff {number} of a cascade starts at ({x}, {y})"},
      {v1::EVENT_TYPE_RESUME, "the outer blast goes on"},
      {v1::EVENT_TYPE_TRACER, "a tracer runs {amount} pixels from ({x}, {y})"},
      {v1::EVENT_TYPE_BREACH, "wall {number} breaks"},
      {v1::EVENT_TYPE_SPLASH, "the ground splashes at column {x}"},
      {v1::EVENT_TYPE_SPARKLE, "a sparkle shows at ({x}, {y})"},
      {v1::EVENT_TYPE_SMOKE, "smoke rises at ({x}, {y})"},
      {v1::EVENT_TYPE_SHARD, "a shard of {thing} tumbles away"},
      {v1::EVENT_TYPE_POPUP, "{amount} points float up from {thing}"},
      {v1::EVENT_TYPE_FLASH, "the sky flashes"},
      {v1::EVENT_TYPE_OUCH, "{thing} meets its first fireball"},
      {v1::EVENT_TYPE_JOIN, "{seat} joins"},
      {v1::EVENT_TYPE_LEAVE, "{seat} leaves"},
      {v1::EVENT_TYPE_OUT, "{seat} is out of the game"},
      {v1::EVENT_TYPE_COUNT, "{name} is now {amount} for {who}"},
      {v1::EVENT_TYPE_COLLECT, "{thing} is collected by {who}"},
      {v1::EVENT_TYPE_CARRY, "{who} picks up {thing}"},
      {v1::EVENT_TYPE_RELEASE, "{who} drops {thing}"},
      {v1::EVENT_TYPE_RECALL, "{thing} is back in its place"},
      {v1::EVENT_TYPE_REMOVE, "{thing} leaves the map"},
  });
  for (const auto& [each, words] : kTemplates)
    if (each == type) return words;
  return "something unknown happens at ({x}, {y})";
}

}  // namespace

std::string sentence(const v1::Event& event, std::span<const std::string> names) {
  const Parts parts = parts_of(event, names);
  switch (event.type()) {
    case v1::EVENT_TYPE_SPAWN:
      return spawn_sentence(event, parts);
    case v1::EVENT_TYPE_COLLISION:
      return fmt::format("{} meets {} at ({}, {}) and {}", parts.thing,
                         parts.other.empty() ? "the terrain" : parts.other, event.x(), event.y(),
                         result_phrase(event.result()));
    case v1::EVENT_TYPE_EXPLOSION:
      return fmt::format("{} at ({}, {}): {}",
                         event.kind().empty() ? "an explosion" : parts.thing + " explodes", event.x(),
                         event.y(), parts.explosion);
    case v1::EVENT_TYPE_DAMAGE:
      return damage_sentence(event, parts);
    case v1::EVENT_TYPE_KILL:
      return kill_sentence(event, parts);
    case v1::EVENT_TYPE_SCORE:
      return score_sentence(event, parts);
    case v1::EVENT_TYPE_LIMIT:
      return fmt::format("the limit on {} holds back {}", word_for<sim::LimitMet>(event.number()),
                         event.amount());
    case v1::EVENT_TYPE_END:
      return end_sentence(event);
    case v1::EVENT_TYPE_TRIGGER:
      return trigger_sentence(event, parts);
    case v1::EVENT_TYPE_MESSAGE:
      return message_sentence(event, parts);
    case v1::EVENT_TYPE_REFIT:
      return refit_sentence(event, parts);
    default:
      return fmt::format(fmt::runtime(template_of(event.type())), fmt::arg("thing", parts.thing),
                         fmt::arg("other", parts.other), fmt::arg("explosion", parts.explosion),
                         fmt::arg("seat", parts.seat), fmt::arg("x", event.x()), fmt::arg("y", event.y()),
                         fmt::arg("amount", event.amount()), fmt::arg("number", event.number()),
                         fmt::arg("name", text::quote(event.name())),
                         fmt::arg("who", who_or(parts, "nobody")));
  }
}

std::string sentence(const sim::Stage& stage, const sim::Events& events, int index, Names names) {
  const sim::Event& event = events[index];
  if (event.type == sim::EventType::Kill && event.kind != sim::kNone &&
      stage.kinds[event.kind].category == sim::Category::Plane) {
    if (const sim::Event* const fatal = fatal_event(events, index)) {
      return fmt::format("{}'s plane {}", seat_name(event.seat, names),
                         loss_phrase(stage, events, event, *fatal, names));
    }
  }
  v1::Event message;
  encode(stage, events, index, message);
  if (is_own_weapon_exploding(stage, event)) message.set_seat(event.other_seat);
  return sentence(message, names);
}

}  // namespace sortie::codec
