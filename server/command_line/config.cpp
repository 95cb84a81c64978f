#include "command_line/config.h"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "disk/whole_file.h"
#include "text/text.h"

namespace sortie::command_line {
namespace {

constexpr std::size_t kMaxConfigMebibytes = 1;

std::string key_of(const Option& option) { return option.names.substr(2); }

void set_from_json(const Option& option, const nlohmann::json& value) {
  const bool many = value.is_array() && option.arity == Option::Arity::Many;
  for (const nlohmann::json& each : many ? value : nlohmann::json::array({value})) {
    if (each.is_structured() || each.is_null())
      throw std::invalid_argument(key_of(option) + " must be a single value");
    option.accept(each.is_string() ? each.get<std::string>() : each.dump());
  }
}

// The parser's own message is not used, because it repeats the text, which may be a token.
nlohmann::json parse_file(const std::filesystem::path& path) {
  const std::string text = disk::read_file(path, kMaxConfigMebibytes);
  const auto shallow = [](int depth, nlohmann::json::parse_event_t /*event*/, nlohmann::json& /*value*/) {
    if (depth > 2) throw std::invalid_argument("it must be one object of values, or lists of values");
    return true;
  };
  try {
    return nlohmann::json::parse(text, shallow, true, true);
  } catch (const nlohmann::json::parse_error& error) {
    const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, error.byte - 1), '\n');
    throw std::invalid_argument(fmt::format("line {} is not valid JSON", line));
  } catch (const nlohmann::json::out_of_range&) {
    throw std::invalid_argument("it has a number that is far too large");
  }
}

}  // namespace

void apply_config(const std::filesystem::path& file, const std::vector<Option>& options,
                  const std::function<bool(const Option&)>& is_set_already) try {
  const nlohmann::json values = parse_file(file);
  if (!values.is_object()) throw std::invalid_argument("it must be one JSON object");
  std::vector<std::string> keys;
  std::ranges::transform(options, std::back_inserter(keys), key_of);
  for (const auto& [written, value] : values.items()) {
    std::string key = text::lower_case(written);
    std::ranges::replace(key, '_', '-');
    const auto found = std::ranges::find(options, key, key_of);
    if (found == options.end())
      throw std::invalid_argument("unknown key " + text::quote(written) + text::did_you_mean(key, keys));
    if (!is_set_already(*found)) set_from_json(*found, value);
  }
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(disk::about_file(file, error.what()));
}

}  // namespace sortie::command_line
