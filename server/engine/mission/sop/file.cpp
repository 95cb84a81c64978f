#include "mission/sop/file.h"

#include <charconv>

#include <fmt/format.h>

#include "mission/named.h"
#include "text/text.h"

namespace sortie::mission {

std::optional<YoctonProperty> SopFile::next() {
  std::optional<YoctonProperty> property = reader_.next();
  if (property) property->name = text::lower_case(property->name);
  return property;
}

std::optional<YoctonProperty> SopFile::next_of(std::span<const std::string_view> known) {
  while (std::optional<YoctonProperty> property = next()) {
    if (find_word(known, property->name)) return property;
    skip_unknown(*property, known);
  }
  return std::nullopt;
}

void SopFile::skip_unknown(const YoctonProperty& property, std::span<const std::string_view> known) {
  if (draft_.takes_warnings()) {
    draft_.warn(property.line,
                fmt::format("skipped the unknown {} {}{}", property.value ? "field" : "block",
                            text::quote(property.name), text::did_you_mean(property.name, known)));
  }
  reader_.skip(property);
}

void SopFile::expect_block(const YoctonProperty& property) const {
  if (property.value)
    draft_.fail(property.line, fmt::format("{0} must be a block: {0} {{ ... }}", property.name));
}

const std::string& SopFile::value(const YoctonProperty& property) const {
  if (!property.value)
    draft_.fail(property.line, fmt::format("{} must have a value, not a block", text::quote(property.name)));
  return *property.value;
}

int SopFile::integer(const YoctonProperty& property) const {
  const std::optional<int> number = parse_sop_integer(value(property));
  if (!number) {
    draft_.fail(property.line, fmt::format("{} must be a whole number that fits in 32 bits, not {}",
                                           text::quote(property.name), text::quote(value(property))));
  }
  return *number;
}

std::size_t SopFile::word(const YoctonProperty& property, std::span<const std::string_view> words) const {
  const std::optional<std::size_t> index = find_word(words, value(property));
  if (!index) draft_.fail(property.line, unknown_word(property.name, value(property), words));
  return *index;
}

std::optional<int> parse_sop_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace sortie::mission
