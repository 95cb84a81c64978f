// Lays JSON out for people: what fits goes on one line, numbers fill lines, and the rows of a
// picture stand one above the other.
#include <algorithm>
#include <cstddef>

#include "mission/syntax/json.h"

namespace sortie::mission {
namespace {

constexpr std::size_t kLineWidth = 100;
constexpr std::size_t kIndent = 2;

bool is_object(const Json& value) { return value.type == Json::Type::Object; }

std::string label(const Json& parent, const Json& item) {
  return is_object(parent) ? quote_json(item.key) + ": " : "";
}

bool is_picture(const Json& value) {
  return !is_object(value) && value.items.size() > 1 && std::ranges::all_of(value.items, [](const Json& row) {
    return row.type == Json::Type::String && row.text.find_first_not_of(" .*-#") == row.text.npos;
  });
}

bool holds_picture(const Json& value) {
  return is_picture(value) || std::ranges::any_of(value.items, holds_picture);
}

std::string on_one_line(const Json& value) {
  switch (value.type) {
    case Json::Type::Null:
      return "null";
    case Json::Type::Boolean:
      return value.number != 0 ? "true" : "false";
    case Json::Type::Integer:
      return std::to_string(value.number);
    case Json::Type::OtherNumber:
      return value.text;
    case Json::Type::String:
      return quote_json(value.text);
    case Json::Type::Array:
    case Json::Type::Object:
      break;
  }
  std::string out = is_object(value) ? "{" : "[";
  for (const Json& item : value.items) {
    if (&item != value.items.data()) out += ", ";
    out += label(value, item) + on_one_line(item);
  }
  return out + (is_object(value) ? "}" : "]");
}

// A number, or a point such as [120, 40].
bool is_numeric(const Json& value) {
  return value.type == Json::Type::Integer ||
         (!is_object(value) && !value.items.empty() && value.items.front().type == Json::Type::Integer);
}

std::size_t column(const std::string& out) { return out.size() - (out.rfind('\n') + 1); }

void lay_out(const Json& value, std::size_t indent, std::string& out) {
  if (const std::string line = on_one_line(value);
      value.items.empty() || (column(out) + line.size() < kLineWidth && !holds_picture(value))) {
    out += line;
    return;
  }
  out += is_object(value) ? '{' : '[';
  for (const Json& item : value.items) {
    const bool first = &item == value.items.data();
    if (!first) out += ',';
    const bool shares_line = !first && !is_object(value) && is_numeric(item) &&
                             column(out) + on_one_line(item).size() + 2 <= kLineWidth;
    out += shares_line ? " " : "\n" + std::string(indent + kIndent, ' ');
    out += label(value, item);
    lay_out(item, indent + kIndent, out);
  }
  out += "\n" + std::string(indent, ' ') + (is_object(value) ? '}' : ']');
}

}  // namespace

std::string print_json(const Json& value) {
  std::string out;
  lay_out(value, 0, out);
  return out + '\n';
}

}  // namespace sortie::mission
