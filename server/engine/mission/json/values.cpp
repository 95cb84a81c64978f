#include "mission/json/values.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "mission/named.h"
#include "text/text.h"

namespace sortie::mission {
namespace {

// The fields that hold the name of something else in the mission. Names are kept in lower case.
constexpr auto kReferenceKeys =
    sim::words("kind", "sprite", "wreck_sprite", "drops", "weapon", "explosions", "blast", "gun", "bomb",
               "missile", "flare", "plane", "group", "carrying", "zone", "counter");

std::string describe(const Json& json) {
  constexpr std::size_t kLongestNumber = 24;
  switch (json.type) {
    case Json::Type::Null:
      return "null";
    case Json::Type::Boolean:
      return json.number != 0 ? "true" : "false";
    case Json::Type::Integer:
      return std::to_string(json.number);
    case Json::Type::OtherNumber:
      return json.text.substr(0, kLongestNumber);
    case Json::Type::String:
      return "the string " + text::quote(json.text);
    case Json::Type::Array:
      return fmt::format("a list of {}", json.items.size());
    case Json::Type::Object:
      break;
  }
  return "an object";
}

// "like" can copy a definition a thousand times before the mission is validated, so its lists are held to
// their limits as they are read.
void expect_few_items(const Field& field, std::size_t limit) {
  if (field.json.items.size() > limit)
    field.draft.fail(field.json.line, fmt::format("\"{}\" has more than {} items", field.key, limit));
}

}  // namespace

std::optional<Field> Field::member(std::string_view name, sim::FieldInfo info) const {
  const Json* found = json.find(name);
  if (found == nullptr) return std::nullopt;
  return Field{draft, *found, name, info};
}

void Field::must_be(std::string_view wanted) const {
  draft.fail(json.line, fmt::format("{} must be {}, not {}", key.empty() ? "a mission" : text::quote(key),
                                    wanted, describe(json)));
}

bool Field::boolean() const {
  if (json.type != Json::Type::Boolean) must_be("true or false");
  return json.number != 0;
}

int Field::integer() const {
  const std::int64_t min = std::max<std::int64_t>(range.min, std::numeric_limits<int>::min());
  const std::int64_t max = std::min<std::int64_t>(range.max, std::numeric_limits<int>::max());
  if (json.type != Json::Type::Integer || json.number < min || json.number > max)
    must_be(fmt::format("a whole number from {} to {}", min, max));
  return static_cast<int>(json.number);
}

const std::string& Field::string(std::size_t max_bytes) const {
  if (json.type != Json::Type::String) must_be("a string");
  if (json.text.size() > max_bytes) must_be(fmt::format("at most {} bytes long", max_bytes));
  return json.text;
}

std::size_t Field::word(std::span<const std::string_view> words) const {
  if (json.type != Json::Type::String) must_be(fmt::format("one of \"{}\"", fmt::join(words, "\", \"")));
  const std::optional<std::size_t> index = find_word(words, json.text);
  if (!index) draft.fail(json.line, unknown_word(key, json.text, words));
  return *index;
}

const std::vector<Json>& Field::elements() const {
  if (json.type != Json::Type::Array) must_be("a list in [ ]");
  return json.items;
}

const std::vector<Json>& Field::members() const {
  if (json.type != Json::Type::Object) must_be("an object in { }");
  return json.items;
}

void Field::expect_keys(std::span<const std::string_view> known,
                        std::span<const std::string_view> required) const {
  for (const Json& item : members())
    if (!find_word(known, item.key)) draft.fail(item.line, unknown_word("key", item.key, known));
  for (const std::string_view name : required)
    if (json.find(name) == nullptr) draft.fail(json.line, fmt::format("the key \"{}\" is missing", name));
}

void Field::note_lines(const std::string& path) const {
  draft.note(path, json.line);
  for (const Json& item : json.items) {
    // The members of "rules" are keyed by symbol here, but by position in the mission.
    const bool by_key = json.type == Json::Type::Object && !path.ends_with("/rules");
    const std::string step = by_key ? text::lower_case(item.key) : std::to_string(&item - json.items.data());
    with(item).note_lines(fmt::format("{}/{}", path, step));
  }
}

void read_value(const Field& field, bool& value) { value = field.boolean(); }

void read_value(const Field& field, int& value) { value = field.integer(); }

// Rounds to the nearest 1/65536.
void read_value(const Field& field, sim::Fixed& value) {
  const Json& json = field.json;
  double number = json.type == Json::Type::Integer ? static_cast<double>(json.number) : std::nan("");
  if (json.type == Json::Type::OtherNumber) number = json.nearest;
  const bool in_range =
      number >= static_cast<double>(field.range.min) && number <= static_cast<double>(field.range.max);
  if (!in_range) field.must_be(fmt::format("a number from {} to {}", field.range.min, field.range.max));
  value.raw = static_cast<std::int32_t>(std::lround(number * sim::Fixed::kOne));
}

void read_value(const Field& field, std::string& value) {
  const bool is_name = find_word(kReferenceKeys, field.key).has_value();
  value = is_name ? text::lower_case(field.string(sim::kMaxNameLength)) : field.string();
}

void read_value(const Field& field, std::vector<std::string>& value) {
  expect_few_items(field, sim::kMaxExplosionsOfKind);
  value.clear();
  for (const Json& item : field.elements()) read_value(field.with(item), value.emplace_back());
}

void read_value(const Field& field, std::vector<sim::Action>& value) {
  expect_few_items(field, sim::kMaxActions);
  value.clear();
  for (const Json& item : field.elements()) read_value(field.with(item), value.emplace_back());
}

void read_value(const Field& field, std::vector<sim::Rewrite>& value) {
  expect_few_items(field, sim::kMaxRewrites);
  value.clear();
  for (const Json& rule : field.members()) {
    if (rule.key.size() != 1) {
      field.draft.fail(rule.line,
                       fmt::format("a rule's symbol is one character, not {}", text::quote(rule.key)));
    }
    const Field becomes{field.draft, rule, rule.key};
    value.push_back({.symbol = rule.key, .becomes = becomes.string(sim::kMaxRewriteLength)});
  }
}

void read_value(const Field& field, std::vector<sim::SwitchSetting>& value) {
  constexpr auto kNames = names(sim::Switch{});
  for (const Json& item : field.members()) {
    const std::optional<std::size_t> index = find_word(kNames, item.key);
    if (!index) field.draft.fail(item.line, unknown_word("switch", item.key, kNames));
    const auto name = static_cast<sim::Switch>(*index);
    std::erase_if(value, [&](const sim::SwitchSetting& earlier) { return earlier.name == name; });
    value.push_back({.name = name, .on = Field{field.draft, item, item.key}.boolean()});
  }
}

}  // namespace sortie::mission
