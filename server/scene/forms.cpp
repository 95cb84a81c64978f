#include "scene/forms.h"

#include <array>
#include <charconv>
#include <string>

#include <fmt/format.h>

namespace sortie::scene {
namespace {

constexpr auto kKeyWords =
    sim::words("throttle_up", "throttle_down", "pull_up", "push_down", "flip", "gun", "screen_pitch", "bomb",
               "home", "give_up", "missile", "flare", "join", "leave");
constexpr std::array<sim::Input, kKeyWords.size()> kKeyBits{
    sim::input::kThrottleUp, sim::input::kThrottleDown, sim::input::kPullUp,      sim::input::kPushDown,
    sim::input::kFlip,       sim::input::kGun,          sim::input::kScreenPitch, sim::input::kBomb,
    sim::input::kHome,       sim::input::kGiveUp,       sim::input::kMissile,     sim::input::kFlare,
    sim::input::kJoin,       sim::input::kLeave};

}  // namespace

std::uint64_t read_unsigned(const Field& value, std::uint64_t max) {
  const Json& json = value.json;
  const std::string digits = json.type == Json::Type::Integer       ? std::to_string(json.number)
                             : json.type == Json::Type::OtherNumber ? json.text
                                                                    : "";
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc{} || end != digits.data() + digits.size() || number > max)
    value.must_be(fmt::format("a whole number from 0 to {}", max));
  return number;
}

Json unsigned_json(std::uint64_t number) {
  return Json::other_number(std::to_string(number), static_cast<double>(number));
}

void PictureName::read(const Field& value, const sim::World& start, int& out) {
  value.expect_keys(sim::words("sprite", "frame", "transform"), sim::words("sprite"));
  const std::vector<sim::Sprite>& sprites = start.stage->mission().sprites;
  const int sprite = read_name(*value.member("sprite"), "sprite", sprites);
  int frame = 0;
  sim::Transform transform = sim::Transform::None;
  if (const auto given = value.member("frame", sim::between(0, std::ssize(sprites[sprite].frames) - 1)))
    frame = given->integer();
  if (const auto given = value.member("transform")) read_value(*given, transform);
  const auto& pictures = start.stage->pictures;
  const auto is_named = [&](const sim::Picture& picture) {
    return picture.sprite == sprite && picture.frame == frame && picture.transform == transform;
  };
  out = static_cast<int>(std::ranges::find_if(pictures, is_named) - pictures.begin());
}

Json PictureName::write(const sim::World& start, int index) {
  const sim::Picture& picture = start.stage->pictures[index];
  Json json = Json::object().add("sprite", Json::string(start.stage->mission().sprites[picture.sprite].name));
  if (picture.frame != 0) json.add("frame", Json::integer(picture.frame));
  if (picture.transform != sim::Transform::None) json.add("transform", mission::json_of(picture.transform));
  return json;
}

Json PictureName::schema() {
  return object_with(Json::object()
                         .add("sprite", typed("string"))
                         .add("frame", bounded("integer", sim::between(0, sim::kMaxFrames - 1)))
                         .add("transform", one_of(names(sim::Transform{}))))
      .add("required", strings(sim::words("sprite")));
}

void KeyNames::read(const Field& value, const sim::World& /*start*/, sim::Input& out) {
  out = 0;
  for (const Json& item : value.elements()) out |= kKeyBits[Field{value.draft, item, "key"}.word(kKeyWords)];
}

Json KeyNames::write(const sim::World& /*start*/, sim::Input keys) {
  Json list = Json::array();
  for (std::size_t index = 0; index < kKeyBits.size(); ++index)
    if (sim::pressed(keys, kKeyBits[index])) list.items.push_back(Json::string(kKeyWords[index]));
  return list;
}

Json KeyNames::schema() { return list_of(one_of(kKeyWords)); }

void GroundChanges::read(const Field& value, const sim::World& start, std::vector<std::int16_t>& out) {
  constexpr auto kStretchKeys = sim::words("x", "heights");
  for (const Json& item : value.elements()) {
    const Field stretch = value.with(item);
    stretch.expect_keys(kStretchKeys, kStretchKeys);
    int column = stretch.member("x", sim::between(0, start.stage->width - 1))->integer();
    const Field heights = *stretch.member("heights", mission::kHeightRange);
    if (column + std::ssize(heights.elements()) > start.stage->width)
      heights.must_be(fmt::format("a list that ends within the map's {} columns", start.stage->width));
    for (const Json& height : heights.elements())
      out[column++] = static_cast<std::int16_t>(heights.with(height).integer());
  }
}

Json GroundChanges::write(const sim::World& start, const std::vector<std::int16_t>& ground) {
  Json stretches = Json::array();
  for (int column = 0; column < std::ssize(ground); ++column) {
    const int first = column;
    Json heights = Json::array();
    for (; column < std::ssize(ground) && ground[column] != start.ground[column]; ++column)
      heights.items.push_back(Json::integer(ground[column]));
    if (column > first) {
      stretches.items.push_back(
          Json::object().add("x", Json::integer(first)).add("heights", std::move(heights)));
    }
  }
  return stretches;
}

Json GroundChanges::schema() {
  return list_of(object_with(Json::object()
                                 .add("x", bounded("integer", mission::kColumnRange))
                                 .add("heights", list_of(bounded("integer", mission::kHeightRange))))
                     .add("required", strings(sim::words("x", "heights"))));
}

}  // namespace sortie::scene
