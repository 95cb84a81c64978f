// JSON as people write it: values that know their line, read from text that may have comments, and
// printed in a layout that is fit to edit.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sortie::mission {

struct Json {
  // `OtherNumber` is one with a fraction, or too large for 64 bits.
  enum class Type : std::uint8_t { Null, Boolean, Integer, OtherNumber, String, Array, Object };

  Type type = Type::Null;
  int line = 0;
  std::int64_t number = 0;  // Of an Integer; 0 or 1 for a Boolean.
  double nearest = 0;       // To an OtherNumber.
  std::string text;         // Of a String; an OtherNumber as it was written.
  std::string key;          // Set on the members of an object.
  std::vector<Json> items;  // Elements or members, in the order written.

  static Json boolean(bool value);
  static Json integer(std::int64_t value);
  static Json other_number(std::string_view written, double nearest);
  static Json string(std::string_view value);
  static Json array(std::vector<Json> elements = {});
  static Json object();

  // Appends a member to an object.
  Json& add(std::string_view name, Json value) &;
  Json add(std::string_view name, Json value) &&;

  // The member of that name, in any letter case, or null.
  [[nodiscard]] const Json* find(std::string_view name) const;
};

// Throws LoadError for bad syntax, a key given twice in one object, or a passed limit.
Json parse_json(std::string_view file, std::string_view text);

std::string print_json(const Json& value);

// The JSON string that stands for `text`, quotation marks included.
std::string quote_json(std::string_view text);

}  // namespace sortie::mission
